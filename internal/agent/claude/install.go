package claude

import (
	"context"
	"fmt"
	"runtime"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/sys/disk"
)

// Version is the Claude Code that modctl is tested against.
const Version = "2.1.358"

// Install returns the path of the pinned Claude Code in cacheDir, and calls announce before any download.
func Install(ctx context.Context, cacheDir string, announce func()) (string, error) {
	p := agent.Package{Title: Client.Title, Folder: "claude-code", Name: npmPackage(), Version: Version, Program: npmPackage() + "/claude"}
	if runtime.GOOS == "windows" {
		p.Program += ".exe"
	}
	return p.Install(ctx, cacheDir, announce)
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
