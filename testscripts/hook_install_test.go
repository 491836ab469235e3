//go:build unix

package testscripts

import (
	"io/fs"
	"os"
	"path/filepath"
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
