// Package client installs the pinned Claude Code, and starts it where it can
// reach no account and no service.
package client

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// Version is the Claude Code that modctl is tested against.
const Version = "2.1.358"

// ErrNoNPM means that the client is not in the cache and cannot be fetched.
var ErrNoNPM = errors.New("npm is needed to download Claude Code " + Version + " for live tests; install Node.js, which includes it")

// Install returns the path of the pinned Claude Code in cacheDir.
// If it has to download it, it calls announce first.
func Install(ctx context.Context, cacheDir string, announce func()) (string, error) {
	dir, err := installDir(cacheDir)
	if err != nil {
		return "", err
	}
	program := filepath.Join(dir, "node_modules", filepath.FromSlash(npmPackage()), "claude")
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	if exists(program) {
		return program, nil
	}
	if _, err := exec.LookPath("npm"); err != nil {
		return "", ErrNoNPM
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return "", err
	}
	lock := flock.New(dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 200*time.Millisecond); err != nil {
		return "", err
	}
	defer func() { _ = lock.Unlock() }()
	if !exists(program) {
		announce()
		err = download(ctx, dir)
	}
	return program, err
}

func installDir(cacheDir string) (string, error) {
	cacheDir, err := CacheDir(cacheDir)
	return filepath.Join(cacheDir, "claude-code-"+Version), err
}

// download fills dir completely or not at all.
func download(ctx context.Context, dir string) error {
	partial := dir + ".partial"
	if err := errors.Join(os.RemoveAll(dir), os.RemoveAll(partial), os.MkdirAll(partial, 0o777)); err != nil {
		return err
	}
	npm := exec.CommandContext(ctx, "npm", "install", "--prefix", partial,
		"--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error", npmPackage()+"@"+Version)
	if output, err := npm.CombinedOutput(); err != nil {
		return fmt.Errorf("npm could not download Claude Code %s: %w\n%s", Version, err, output)
	}
	return os.Rename(partial, dir)
}

func npmPackage() string {
	system, cpu := runtime.GOOS, runtime.GOARCH
	if system == "windows" {
		system = "win32"
	}
	if cpu == "amd64" {
		cpu = "x64"
	}
	name := fmt.Sprintf("@anthropic-ai/claude-code-%s-%s", system, cpu)
	if exists("/etc/alpine-release") {
		name += "-musl"
	}
	return name
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
