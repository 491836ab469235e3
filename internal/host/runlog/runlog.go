// Package runlog keeps a note of each session in which a guard has run, as an empty file that is named after the session.
//
// A plugin writes the same files by itself, in js/runlog.js of package plugin.
package runlog

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/interp/lang/limits"
)

// Days is how long a note is kept.
const Days = limits.RunLogDays

// Plugin stands in the place of a client's name for a mod that is no command hook.
const Plugin = "plugin"

// Dir is the folder of a mod's notes, under Claude Code's own.
func Dir(configDir, client, mod string) string {
	return filepath.Join(configDir, "mods", "ran", client, mod)
}

// Has reports whether a session is noted.
func Has(dir, session string) bool { return disk.Exists(filepath.Join(dir, filepath.Base(session))) }

// Add notes a session, and with a new note has the old ones expire.
func Add(dir, session string) error {
	if Has(dir, session) {
		return nil
	}
	entries, _ := os.ReadDir(dir) // There may be none yet.
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > Days*24*time.Hour {
			_ = os.Remove(filepath.Join(dir, entry.Name())) // Another session may be at it too.
		}
	}
	return errors.Join(os.MkdirAll(dir, 0o777), os.WriteFile(filepath.Join(dir, filepath.Base(session)), nil, 0o666))
}
