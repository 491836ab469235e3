package outdir_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/dev/filetree"
	"github.com/modctl/modctl/internal/sys/outdir"
)

type tree = map[string]string

func files(texts tree) (all []outdir.File) {
	for name, text := range texts {
		all = append(all, outdir.File{Path: name, Data: []byte(text)})
	}
	return all
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v, want an error with %q", err, part)
	}
}

func TestWriteRemovesOnlyItsOwnFiles(t *testing.T) {
	dir := t.TempDir()
	if err := outdir.Write(dir, files(tree{"a": "1", "old/b": "2"})); err != nil {
		t.Fatal(err)
	}
	filetree.Write(t, dir, tree{"notes": "mine"})
	if err := outdir.Write(dir, files(tree{"a": "3"})); err != nil {
		t.Fatal(err)
	}
	wantError(t, outdir.Write(dir, files(tree{"a": "4", "notes": "theirs"})), "was not written by modctl")
	filetree.Want(t, dir, tree{"a": "3", "notes": "mine"}, outdir.Ledger)
}

func TestWriteLeavesAFolderThatItDoesNotKnow(t *testing.T) {
	for problem, before := range map[string]tree{
		"already holds files": {"a": "mine"},
		"is damaged":          {"a": "mine", outdir.Ledger: "{"},
	} {
		dir := t.TempDir()
		filetree.Write(t, dir, before)
		wantError(t, outdir.Write(dir, files(tree{"a": "theirs"})), problem)
		filetree.Want(t, dir, before)
	}
}

func begin(t *testing.T, dir string) *outdir.Batch {
	t.Helper()
	b, err := outdir.Begin(dir)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestBatchChangesAllOrNothing(t *testing.T) {
	before := tree{"index": "old", "mod/ours": "old", "mod/gone": "old", "mod/notes": "mine"}
	for commits, want := range map[bool]tree{false: before, true: {"index": "new", "mod/ours": "new", "mod/notes": "mine"}} {
		dir := t.TempDir()
		filetree.Write(t, dir, before)
		b := begin(t, dir)
		err := errors.Join(b.File("index", []byte("new")), b.Folder("mod", files(tree{"ours": "new"}), []string{"ours", "gone"}))
		if commits {
			err = errors.Join(err, b.Commit())
		}
		b.Close()
		if err != nil {
			t.Fatal(err)
		}
		filetree.Want(t, dir, want)
	}
}

func TestBatchRefusesWhatIsNotItsToWrite(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	filetree.Write(t, dir, tree{"mod/notes": "mine"})
	if err := os.Symlink(outside, filepath.Join(dir, "link")); err != nil {
		t.Fatal(err)
	}
	b := begin(t, dir)
	_, err := outdir.Begin(dir)
	wantError(t, err, "another modctl is writing")
	wantError(t, b.File("link/file", nil), "is a link")
	wantError(t, b.Folder("new", files(tree{"../up": ""}), nil), "outside the plugin")
	wantError(t, b.Folder("mod", files(tree{"notes": "theirs"}), nil), "was not written by modctl")
	b.Close()
	filetree.Want(t, dir, tree{"mod/notes": "mine"}, "link")
	filetree.Want(t, outside, tree{})
}
