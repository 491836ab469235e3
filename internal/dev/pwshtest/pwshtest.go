// Package pwshtest runs the real PowerShell for tests.
package pwshtest

import (
	"os"
	"os/exec"
	"testing"
)

// Command gives one that runs a script, with a scratch home.
func Command(t *testing.T, script string) *exec.Cmd {
	t.Helper()
	program, err := exec.LookPath("pwsh")
	if testing.Short() || err != nil && os.Getenv("CI") == "" {
		t.Skip("it needs PowerShell")
	} else if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), program, "-NoProfile", "-NonInteractive", "-Command", script)
	cmd.Env = []string{"PATH=/usr/bin:/bin", "HOME=" + t.TempDir(), "LANG=C.UTF-8", "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off"}
	return cmd
}
