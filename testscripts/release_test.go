//go:build linux && release

package testscripts

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/tools/txtar"
)

// These tests have a tag of their own, as each takes minutes. CI picks them by the word Release in their names.

// The snapshot is built for six platforms, by GoReleaser.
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

func TestTheSessionsOfAReleaseAtACompany(t *testing.T) {
	client := pinnedClaude(t)
	managed(t, "{}")
	wantOnlyNamedSkips(t, run(t, "test", "--company", "--live", "--client", client, "sessions", "../manifests"))
}

func TestClientAcceptsEveryModOfARelease(t *testing.T) {
	p := build(t, guard)
	mods, _ := filepath.Glob("../manifests/*/mod.yaml")
	scripts, _ := filepath.Glob("sessions/*.txtar")
	if len(mods) == 0 || len(scripts) == 0 {
		t.Fatal("found no mods")
	}
	for _, script := range scripts {
		data, _ := os.ReadFile(script)
		for _, file := range txtar.Parse(data).Files {
			path := filepath.Join(p.home, filepath.Base(script), file.Name)
			if p.write(path, string(file.Data)); file.Name == "mod.yaml" {
				mods = append(mods, path)
			}
		}
	}
	for _, mod := range mods {
		run(t, "build", mod, "-o", p.dir)
		if out := p.claude("plugin", "validate", p.dir); !strings.Contains(string(out), "Validation passed") {
			t.Errorf("%s: %s", mod, out)
		}
	}
}

func TestAReleaseInstallsFromACloneThatIsThenDeleted(t *testing.T) {
	skipIfShort(t)
	dir := t.TempDir()
	runIn(t, cloneInto(t, dir), append(os.Environ(), "GOBIN="+dir), "go", "install", "./cmd/modctl")
	runIn(t, dir, gitEnv, "rm", "-rf", "clone", "origin")
	wantAllToWork(t, filepath.Join(dir, "modctl"))
}

func TestTheModsOfAReleaseSuitTheDirectory(t *testing.T) {
	p := newPlugin(t)
	market := filepath.Join(p.project, "market")
	run(t, "publish", "../manifests", "--to", market)
	p.claude("plugin", "validate", "--strict", market)
	plugins, _ := filepath.Glob(filepath.Join(market, "plugins", "*"))
	if mods, _ := filepath.Glob("../manifests/*/mod.yaml"); len(plugins) != len(mods) {
		t.Errorf("for %d mods, there are %v", len(mods), plugins)
	}
	for _, dir := range plugins {
		p.claude("plugin", "validate", "--strict", "--profile", "directory", dir)
	}
	_ = filepath.WalkDir(market, func(path string, entry fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(path)
		isText := utf8.Valid(data) && !bytes.ContainsRune(data, 0)
		if len(data) > 256<<10 || !isText && entry.Name() != "icon.png" || entry.Name() == "plugin.json" && bytes.Contains(data, []byte(`"dependencies"`)) {
			t.Errorf("%s is too large, is no text or has a dependency", path)
		}
		return nil
	})
}
