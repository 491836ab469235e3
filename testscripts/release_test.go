//go:build linux && release

package testscripts

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// It has a tag of its own, as it builds for six platforms, and needs GoReleaser.
func TestSnapshotRelease(t *testing.T) {
	dir := t.TempDir()
	release := exec.CommandContext(t.Context(), "sh", "-c", "git remote remove origin; goreleaser release --snapshot && mv dist ..")
	release.Dir = cloneInto(t, dir)
	if out, err := release.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	runIn(t, dir, gitEnv, "sh", "-ec", `rm -rf clone origin; (cd dist; sha256sum --check checksums.txt)
		tar -xzf dist/modctl_*_linux_`+runtime.GOARCH+`.tar.gz; unzip -q dist/modctl-mods_*.zip; grep -q expr-lang THIRD-PARTY-LICENSES`)
	for _, pattern := range []string{"*_windows_amd64.zip", "*_darwin_arm64.tar.gz", "homebrew/Casks/modctl.rb", "scoop/modctl.json", "winget/*/*/*/*/*/*.installer.yaml"} {
		if found, _ := filepath.Glob(filepath.Join(dir, "dist", pattern)); found == nil {
			t.Errorf("there is no %s", pattern)
		}
	}
	program := filepath.Join(dir, "modctl")
	wantIn(t, runIn(t, dir, []string{"PATH=" + dir, "HOME=" + t.TempDir()}, program, "--version"), "SNAPSHOT")
	wantAllToWork(t, program)

	p := newHome(t)
	p.claude("plugin", "marketplace", "add", filepath.Join(dir, "modctl-mods"))
	p.claude("plugin", "install", "essentials@modctl-mods")
	p.print("Bash", bash("cat .env"))
	p.wantTold("That file holds secrets", 1)
}
