//go:build unix

package testscripts

import (
	"path/filepath"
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

// cloneInto makes the folder clone, with the files as they are now, committed or not.
func cloneInto(t *testing.T, dir string) string {
	t.Helper()
	const script = `set -e
git init --quiet "$1/origin"
git ls-files --cached --others --exclude-standard | while read -r file; do [ ! -f "$file" ] || echo "$file"; done | tar -cf - -T - | tar -xf - -C "$1/origin"
cd "$1/origin"; git add .; git commit --quiet --message All
git clone --quiet "file://$1/origin" "$1/clone"`
	runIn(t, "..", append(gitEnv, "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=safe.directory", "GIT_CONFIG_VALUE_0=*"), "sh", "-c", script, "sh", dir)
	return filepath.Join(dir, "clone")
}
