package client

import (
	"fmt"
	"os"
	"path/filepath"
)

// ConfigDir is the person's own configuration folder for Claude Code.
func ConfigDir() (string, error) {
	if dir := os.Getenv("CLAUDE_CONFIG_DIR"); dir != "" {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("set CLAUDE_CONFIG_DIR to Claude Code's configuration folder: %w", err)
	}
	return filepath.Join(home, ".claude"), nil
}

// RecordsDir is where mods keep their rows.
func RecordsDir(configDir string) string { return filepath.Join(configDir, "mods", "metrics") }

// CacheDir returns modctl's cache folder: the one given, or else that in the person's.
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
