package install_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/dev/filetree"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/sys/outdir"
)

type tree = map[string]string

const manifest = "name: guard\nhooks: [{runs: git push, do: {deny: No.}}]\n"

func put(t *testing.T, place install.Place, source string) error {
	t.Helper()
	filetree.Write(t, source, tree{"mod.yaml": manifest})
	mod, err := modfile.Load(filepath.Join(source, "mod.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	_, _, err = place.Put(mod, []outdir.File{{Path: "ours", Data: []byte("new")}})
	return err
}

func TestUninstallLeavesThePersonsFiles(t *testing.T) {
	place := install.Place{Dir: t.TempDir()}
	if err := put(t, place, t.TempDir()); err != nil {
		t.Fatal(err)
	}
	filetree.Write(t, place.Dir, tree{"guard/notes": "mine"})
	if othersLeft, err := place.Uninstall("guard"); !othersLeft || err != nil {
		t.Errorf("got %t, %v", othersLeft, err)
	}
	filetree.Want(t, place.Dir, tree{"guard/notes": "mine"})
}

func TestAFolderOfThePersonsIsNeitherReplacedNorRemoved(t *testing.T) {
	place, skill := install.Place{Dir: t.TempDir()}, tree{"guard/SKILL.md": "mine"}
	filetree.Write(t, place.Dir, skill)
	_, uninstalled := place.Uninstall("guard")
	if installed := put(t, place, t.TempDir()); !errors.Is(installed, receipt.ErrForeign) || !errors.Is(uninstalled, receipt.ErrForeign) {
		t.Errorf("got %v and %v", installed, uninstalled)
	}
	if _, err := place.Uninstall("../guard"); !errors.Is(err, install.ErrNotInstalled) {
		t.Errorf("a path as a name gives %v", err)
	}
	filetree.Want(t, place.Dir, skill)
}

func TestAProjectsLinkIsNotFollowed(t *testing.T) {
	project, outside := t.TempDir(), t.TempDir()
	if err := os.Symlink(outside, filepath.Join(project, ".claude")); err != nil {
		t.Fatal(err)
	}
	if put(t, install.Place{Dir: filepath.Join(project, ".claude", "skills"), Project: project}, t.TempDir()) == nil {
		t.Error("it has installed")
	}
	filetree.Want(t, outside, tree{})
}

func TestListFollowsTheSource(t *testing.T) {
	place, source := install.Place{Dir: t.TempDir()}, t.TempDir()
	want := func(err error, state install.SourceState) {
		t.Helper()
		if mods := place.List(); err != nil || len(mods) != 1 || mods[0].SourceState != state {
			t.Errorf("got %+v, %v; want %s", mods, err, state)
		}
	}
	want(put(t, place, source), install.Unchanged)
	want(os.WriteFile(filepath.Join(source, "mod.yaml"), []byte(manifest+"version: 1.0.0\n"), 0o666), install.Changed)
	want(os.RemoveAll(source), install.Missing)
}
