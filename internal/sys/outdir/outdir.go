// Package outdir writes a generated folder without ever touching a file that
// modctl did not write.
package outdir

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
)

// Ledger is the file in which a folder lists what modctl wrote there.
const Ledger = ".modctl-build.json"

// Receipt is the file in which an installed or published plugin lists what modctl wrote there.
const Receipt = "modctl.json"

// A File is one file of a generated folder.
type File struct {
	// Path is from the folder, with forward slashes.
	Path       string
	Data       []byte
	Executable bool
}

// writeAs writes the file under a name in root, and makes the folders above it.
func (f File) writeAs(root *os.Root, name string) error {
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	if f.Executable {
		return root.WriteFile(name, f.Data, 0o777)
	}
	return root.WriteFile(name, f.Data, 0o666)
}

type ledger struct {
	Format int      `json:"format"`
	Files  []string `json:"files"`
}

// Write makes dir hold files, and removes those of an earlier Write that are
// no longer among them. All the data is on disk before the first file is
// replaced, and files are replaced atomically, in order.
func Write(dir string, files []File) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()

	old, err := readLedger(root)
	if err != nil {
		return err
	}
	var paths []string
	for _, file := range files {
		if _, err := root.Lstat(file.Path); err == nil && !slices.Contains(old, file.Path) {
			return fmt.Errorf("%s in %s was not written by modctl; move it away, or choose another folder", file.Path, dir)
		}
		paths = append(paths, file.Path)
	}
	stale := slices.DeleteFunc(old, func(p string) bool { return slices.Contains(paths, p) })

	// The ledger claims both old and new, so that a write cut short can be repeated.
	if err := replace(root, []File{ledgerOf(slices.Concat(paths, stale))}); err != nil {
		return err
	}
	if err := replace(root, files); err != nil {
		return err
	}
	for _, name := range stale {
		if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for parent := path.Dir(name); parent != "." && root.Remove(parent) == nil; {
			parent = path.Dir(parent)
		}
	}
	return replace(root, []File{ledgerOf(paths)})
}

func readLedger(root *os.Root) ([]string, error) {
	data, err := root.ReadFile(Ledger)
	if errors.Is(err, fs.ErrNotExist) {
		entries, err := fs.ReadDir(root.FS(), ".")
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name()[0] != '.' }) {
			err = fmt.Errorf("%s already holds files that modctl did not write; choose a new or empty folder", root.Name())
		}
		return nil, err
	}
	var l ledger
	if err == nil {
		err = json.Unmarshal(data, &l)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot tell which files in %s are modctl's, as %s is damaged; choose another folder: %w", root.Name(), Ledger, err)
	}
	return l.Files, nil
}

func ledgerOf(paths []string) File {
	data, _ := json.MarshalIndent(ledger{Format: 1, Files: paths}, "", "  ") // It is only text.
	return File{Path: Ledger, Data: append(data, '\n')}
}

// replace leaves unchanged files alone, so that a client which watches the
// folder, or runs a program in it, is not disturbed.
func replace(root *os.Root, files []File) error {
	var changed []File
	suffix := "." + rand.Text()[:8] + ".tmp"
	defer func() {
		for _, file := range changed {
			_ = root.Remove(file.Path + suffix) // Gone already, unless something failed.
		}
	}()
	for _, file := range files {
		if isCurrent(root, file) {
			continue
		}
		changed = append(changed, file)
		if err := file.writeAs(root, file.Path+suffix); err != nil {
			return err
		}
	}
	for _, file := range changed {
		if err := root.Rename(file.Path+suffix, file.Path); err != nil {
			return err
		}
	}
	return nil
}

func isCurrent(root *os.Root, file File) bool {
	info, err := root.Lstat(file.Path)
	if err != nil || info.Size() != int64(len(file.Data)) {
		return false
	}
	if runtime.GOOS != "windows" && (info.Mode()&0o100 != 0) != file.Executable {
		return false
	}
	data, err := root.ReadFile(file.Path)
	return err == nil && bytes.Equal(data, file.Data)
}
