package disk_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/modctl/modctl/internal/dev/filetree"
	"github.com/modctl/modctl/internal/sys/disk"
)

func TestReplaceTextKeepsTheLinkTheModeAndTheEncoding(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(file, []byte("\uFEFFa\r\nb\r\n"), 0o600), os.Symlink(file, link), disk.ReplaceText(link, "a\nc\n")); err != nil {
		t.Fatal(err)
	}
	filetree.Want(t, dir, map[string]string{"file": "\uFEFFa\r\nc\r\n"}, "link")
	if target, _ := os.Readlink(link); target != file {
		t.Errorf("the link leads to %q", target)
	}
	if info, _ := os.Stat(file); info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestCreateNeverReplaces(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "new", "file")
	if err := disk.Create(path, []byte("first")); err != nil {
		t.Fatal(err)
	}
	if err := disk.Create(path, []byte("second")); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
	filetree.Want(t, dir, map[string]string{"new/file": "first"})
}

func TestAFailedReplaceLeavesNothingBehind(t *testing.T) {
	dir, before := t.TempDir(), map[string]string{"folder/file": "mine"}
	filetree.Write(t, dir, before)
	if disk.Replace(filepath.Join(dir, "folder"), nil, 0o666) == nil {
		t.Error("it has replaced a folder")
	}
	filetree.Want(t, dir, before)
}

func TestWithin(t *testing.T) {
	for path, want := range map[string]bool{"/a/b": true, "/a/b/c": true, "/a/bc": false, "/a/b/../c": false, "/a": false} {
		if disk.Within("/a/b", path) != want {
			t.Errorf("%s: want %t", path, want)
		}
	}
}
