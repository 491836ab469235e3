//go:build unix

package testscripts

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestADamagedModRefusesAndUninstallLeavesNothingInEveryAgent(t *testing.T) {
	inEveryAgent(t, func(t *testing.T, a *agent) {
		a.write(filepath.Join(a.configDir(), "mine"), "")
		before := filesIn(t, a.configDir())
		a.install(shellGuard)
		a.modctl("uninstall", "--host", a.host, "probe")
		if diff := cmp.Diff(before, filesIn(t, a.configDir())); diff != "" {
			t.Errorf("uninstall has left:\n%s", diff)
		}

		a.install(shellGuard)
		a.write(filepath.Join(a.configDir(), "modctl", "mods", "probe", "mod", "probe.yaml"), "hooks: []")
		a.turn("Go.", a.shell("touch pushed; git push --force"), a.create("unrelated", "x"))
		a.wantFiles(map[string]bool{"pushed": false, "unrelated": true})
		a.wantTold("have been changed or removed", 1)
	})
}

// filesIn gives the text of each file under a folder, and none for a folder.
func filesIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(path)
		files[path] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestAHookWhoseProgramIsGoneRefusesInEveryAgent(t *testing.T) {
	inEveryAgent(t, func(_ *testing.T, a *agent) {
		a.install("hooks:\n  - {runs: touch refused, do: {deny: Not that file.}}")
		if err := os.Remove(filepath.Join(a.configDir(), "modctl", "modctl")); err != nil {
			a.t.Fatal(err)
		}
		a.turn("Go.", a.shell("touch refused"))
		a.wantFiles(map[string]bool{"refused": false})
		if a.timesTold("modctl update")+a.timesTold("modctl doctor") != 1 {
			a.t.Errorf("the model was not told once how to mend it: %.300q", a.told)
		}

		a.modctl("update")
		a.turn("Go.", a.shell("touch refused"), a.shell("touch fine"))
		a.wantFiles(map[string]bool{"refused": false, "fine": true})
		a.wantTold("Not that file.", 1)
	})
}

func TestAPromptGuardWhoseProgramIsGoneRefusesInEveryAgent(t *testing.T) {
	inEveryAgent(t, func(_ *testing.T, a *agent) {
		a.install("no-pasted-keys")
		a.write(filepath.Join(a.configDir(), "modctl", "modctl"), "")
		a.turn("Use " + madeUpKey)
		a.wantNeverTold(madeUpKey)
	})
}

func TestUnderSudoFilesStayThePersons(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a file to somebody else")
	}
	const person, group = 4321, 1234
	p := newHome(t)
	settings := filepath.Join(p.home, ".gemini", "settings.json")
	p.write(settings, "{}")
	p.shell(fmt.Sprintf(`chown -R %d:%d "$HOME"`, person, group))
	for _, args := range [][]string{{"install", "--host", "gemini", "use-pnpm"}, {"install", "--host", "codex", "use-pnpm"}, {"install", "use-pnpm"}} {
		runIn(t, p.project, []string{"HOME=" + p.home}, modctl(t), args...)
	}
	for path := range filesIn(t, p.home) {
		info, _ := os.Lstat(path)
		if owner := info.Sys().(*syscall.Stat_t); owner.Uid != person || owner.Gid != group {
			t.Errorf("%s belongs to %d:%d", path, owner.Uid, owner.Gid)
		}
	}
}
