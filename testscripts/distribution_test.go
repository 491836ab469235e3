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
)

// wantAllToWork uses a modctl that has no checkout, and no Go.
func wantAllToWork(t *testing.T, program string) {
	t.Helper()
	p := newHome(t)
	for _, command := range []string{
		"new mine --from use-pnpm", "validate --strict mine", "test mine", "build mine -o built", "publish mine --to team",
	} {
		runIn(t, p.project, []string{"HOME=" + t.TempDir()}, program, strings.Fields(command)...)
	}
	p.claude("plugin", "marketplace", "add", filepath.Join(p.project, "team"))
	p.claude("plugin", "install", "mine@team")
	p.print("Bash", bash("npm install"))
	p.wantTold("pnpm", 1)

}

func TestGoInstallFromACloneThatIsThenDeleted(t *testing.T) {
	skipIfShort(t)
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
	wantAllToWork(t, filepath.Join(dir, "modctl"))
}

func TestReleaseArchiveNeedsNoGo(t *testing.T) {
	skipIfShort(t)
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
	wantAllToWork(t, program)
}
