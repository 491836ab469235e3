package claude

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/mod/semver"
)

// desktopCopies are where the desktop app keeps each version of Claude Code, from the home folder. The third is for the app from the Microsoft Store.
var desktopCopies = []string{
	"Library/Application Support/Claude/claude-code/*/claude.app/Contents/MacOS/claude", "Library/Application Support/Claude/claude-code/*/claude",
	"AppData/Local/Packages/Claude_*/LocalCache/Roaming/Claude/claude-code/*/claude.exe", "AppData/Roaming/Claude/claude-code/*/claude.exe",
}

// Program names the person's Claude Code: the one on the PATH, or else the newest that the desktop app has.
func Program() string {
	program, newest := Client.Name, ""
	home, homeErr := os.UserHomeDir()
	if _, err := exec.LookPath(program); err == nil || homeErr != nil {
		return program
	}
	for _, pattern := range desktopCopies {
		paths, _ := fs.Glob(os.DirFS(home), pattern) // The patterns are valid.
		for _, path := range paths {
			_, rest, _ := strings.Cut(path, "claude-code/")
			if version, _, _ := strings.Cut("v"+rest, "/"); semver.Compare(version, newest) > 0 {
				program, newest = filepath.Join(home, path), version
			}
		}
	}
	return program
}
