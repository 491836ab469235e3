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

	"github.com/modctl/modctl/internal/sys/disk"
)

// Version is the Claude Code that modctl is tested against.
const Version = "2.1.358"

// ErrNoNPM means that the client is not in the cache and cannot be fetched.
var ErrNoNPM = errors.New("npm is needed to download Claude Code " + Version + " for live tests; install Node.js, which includes it")

// Install returns the path of the pinned Claude Code in cacheDir.
// If it has to download it, it calls announce first.
func Install(ctx context.Context, cacheDir string, announce func()) (string, error) {
	program := npmPackage() + "/claude"
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	return Package{Folder: "claude-code", Name: npmPackage(), Version: Version, Program: program}.Install(ctx, cacheDir, announce)
}

// A Package is a client on npm.
type Package struct {
	// Folder names it in the cache. Program is from node_modules.
	Folder, Name, Version, Program string
}

// The other clients that modctl is tested against.
var (
	Codex  = Package{"codex", "@openai/codex", "0.177.3", ".bin/codex"}
	Gemini = Package{"gemini-cli", "@google/gemini-cli", "0.72.0", ".bin/gemini"}
)

// Install returns the path of its program in cacheDir.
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

func npmPackage() string {
	system, cpu := runtime.GOOS, runtime.GOARCH
	if system == "windows" {
		system = "win32"
	}
	if cpu == "amd64" {
		cpu = "x64"
	}
	name := fmt.Sprintf("@anthropic-ai/claude-code-%s-%s", system, cpu)
	if disk.Exists("/etc/alpine-release") {
		name += "-musl"
	}
	return name
}
