package testscripts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// The folder released holds what commit 990f5c5 shipped and stored. It never changes.

func TestReleasedModsAndSessionsPass(t *testing.T) {
	t.Log(run(t, "test", "released/mods", "released/sessions"))
}

func TestWhatAReleaseStoredOpens(t *testing.T) { runScripts(t, "released") }

func TestTheExportedAPIIsCompatible(t *testing.T) {
	skipIfShort(t)
	const apidiff = "golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5"
	tools := t.TempDir()
	runIn(t, "", append(os.Environ(), "GOBIN="+tools), "go", "install", apidiff)
	for name, dir := range map[string]string{
		"root": "", "actions": "actions", "docs": "docs", "manifests": "manifests",
		"interp": "interp", "lang": "interp/lang", "protocol": "interp/protocol",
	} {
		if breaks := runIn(t, "", nil, filepath.Join(tools, "apidiff"), "-incompatible", "released/api/"+name+".export", "../"+dir); breaks != "" {
			t.Errorf("package %s has changed:\n%s", name, breaks)
		}
	}
}

// expand fills $WORK into files: expand FILE…
func expand(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(strings.ReplaceAll(ts.ReadFile(file), "$WORK", ts.Getenv("WORK"))), 0o600))
	}
}
