//go:build unix

package testscripts

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/host/plugin/portable"
)

// wantAllToWork uses a modctl that has no checkout, and returns what it printed.
func wantAllToWork(t *testing.T, program string, env []string) (output string) {
	t.Helper()
	p := newHome(t)
	for _, command := range []string{
		"new mine --from use-pnpm", "validate --strict mine", "test mine", "build mine -o native", "build mine -o portable --portable", "publish mine --to team",
	} {
		output += runIn(t, p.project, env, program, strings.Fields(command)...)
	}
	p.claude("plugin", "marketplace", "add", filepath.Join(p.project, "team"))
	p.claude("plugin", "install", "mine@team")
	p.print("Bash", bash("npm install"))
	p.wantTold("pnpm", 1)

	if module, err := portable.Engine(t.Context(), cacheDir(), func() {}); err != nil || p.read("portable/hooks/engine.wasm") != string(module) {
		t.Errorf("its engine is not the same as that of the checkout (%v)", err)
	}
	return output
}

func TestGoInstallFromACloneThatIsThenDeleted(t *testing.T) {
	needPortable(t)
	dir := t.TempDir()
	// The clone is of the files as they are now, committed or not.
	const script = `set -e
git init --quiet "$1/origin"
git ls-files --cached --others --exclude-standard | while read -r file; do [ ! -f "$file" ] || echo "$file"; done | tar -cf - -T - | tar -xf - -C "$1/origin"
cd "$1/origin"; git add .; git commit --quiet --message All
git clone --quiet "file://$1/origin" "$1/clone"`
	runIn(t, "..", append(gitEnv, "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=safe.directory", "GIT_CONFIG_VALUE_0=*"), "sh", "-c", script, "sh", dir)
	runIn(t, filepath.Join(dir, "clone"), append(os.Environ(), "GOBIN="+dir), "go", "install", "./cmd/modctl")
	runIn(t, dir, gitEnv, "rm", "-rf", "clone", "origin")

	// It gets Go's own settings, and no other of the caller's.
	env := append(bareEnv(t), "MODCTL_CACHE_DIR="+t.TempDir())
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GOSUMDB"} {
		env = append(env, name+"="+strings.TrimSpace(runIn(t, "", nil, "go", "env", name)))
	}
	if output := wantAllToWork(t, filepath.Join(dir, "modctl"), env); strings.Count(output, "Compiling the portable engine") != 1 {
		t.Errorf("it should say once that it compiles:\n%s", output)
	}
}

func TestReleaseArchiveNeedsNoGo(t *testing.T) {
	needPortable(t)
	dir := t.TempDir()
	runIn(t, "..", nil, "go", "run", "./internal/dev/release", "-o", dir, "-only", runtime.GOOS+"/"+runtime.GOARCH, "v1.2.3")
	name := "modctl_1.2.3_" + runtime.GOOS + "_" + runtime.GOARCH + ".tar.gz"
	archive, _ := os.ReadFile(filepath.Join(dir, name))
	if sums, err := os.ReadFile(filepath.Join(dir, "checksums.txt")); err != nil || string(sums) != fmt.Sprintf("%x  %s\n", sha256.Sum256(archive), name) {
		t.Errorf("the checksums are %q (%v)", sums, err)
	}
	runIn(t, dir, gitEnv, "tar", "-xzf", name)
	program, env := filepath.Join(dir, "modctl"), []string{"PATH=" + dir, "HOME=" + t.TempDir()}
	wantIn(t, runIn(t, dir, env, program, "--version"), "v1.2.3")
	if output := wantAllToWork(t, program, env); strings.Contains(output, "Compiling") {
		t.Errorf("it compiles:\n%s", output)
	}
}
