package agent

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/modctl/modctl/internal/sys/disk"
)

// ErrNoNPM means that a client is not in the cache and cannot be fetched.
var ErrNoNPM = errors.New("npm is needed")

// A Package is a client on npm.
type Package struct {
	// Folder is its name in the cache, and Program a path from node_modules.
	Title, Folder, Name, Version, Program string
}

// Install returns the path of the package's program in cacheDir, and calls announce before any download.
func (p Package) Install(ctx context.Context, cacheDir string, announce func()) (string, error) {
	cacheDir, err := CacheDir(cacheDir)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cacheDir, p.Folder+"-"+p.Version)
	program := filepath.Join(dir, "node_modules", filepath.FromSlash(p.Program))
	if disk.Exists(program) {
		return program, nil
	}
	if _, err := exec.LookPath("npm"); err != nil {
		return "", fmt.Errorf("%w to download %s %s for live tests; install Node.js, which includes it", ErrNoNPM, p.Title, p.Version)
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return "", err
	}
	lock := flock.New(dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 200*time.Millisecond); err != nil {
		return "", err
	}
	defer func() { _ = lock.Unlock() }()
	if !disk.Exists(program) {
		announce()
		err = p.download(ctx, dir)
	}
	return program, err
}

// download fills dir completely or not at all.
func (p Package) download(ctx context.Context, dir string) error {
	partial := dir + ".partial"
	if err := errors.Join(os.RemoveAll(dir), os.RemoveAll(partial), os.MkdirAll(partial, 0o777)); err != nil {
		return err
	}
	npm := exec.CommandContext(ctx, "npm", "install", "--prefix", partial,
		"--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error", p.Name+"@"+p.Version)
	if output, err := npm.CombinedOutput(); err != nil {
		return fmt.Errorf("npm could not download %s %s: %w\n%s", p.Name, p.Version, err, output)
	}
	return os.Rename(partial, dir)
}

// CacheDir returns modctl's cache folder: the one given, or else one in the person's cache.
func CacheDir(given string) (string, error) {
	if given != "" {
		return filepath.Abs(given)
	}
	userCache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder; name one with --cache-dir: %w", err)
	}
	return filepath.Join(userCache, "modctl"), nil
}
