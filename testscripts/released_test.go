package testscripts

import (
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// The folder released holds what commit 990f5c5 shipped and stored, and what commit 19b33c5 stored. None of that ever changes.

func TestReleasedModsAndSessionsPass(t *testing.T) {
	t.Log(run(t, "test", "released/mods", "released/sessions"))
}

func TestWhatAReleaseStoredOpens(t *testing.T) { runScripts(t, "released") }

// expand fills $WORK into files: expand FILE…
func expand(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(strings.ReplaceAll(ts.ReadFile(file), "$WORK", ts.Getenv("WORK"))), 0o600))
	}
}
