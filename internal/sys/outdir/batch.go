package outdir

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/gofrs/flock"

	"github.com/modctl/modctl/internal/sys/disk"
)

// staging holds what a Batch is about to put in place, and then what that has replaced.
const staging = ".modctl-staging"

// A Batch changes several files and folders under one root, all or none.
//
// Each is made whole out of sight and then takes the place of the old one in
// one step, so whatever is there when the program is killed can be used.
type Batch struct {
	dir  string
	root *os.Root
	lock *flock.Flock
	// targets are the paths to replace. Each is staged under its index in this list, and one with nothing staged is removed.
	targets []string
	// made lists the folders that were not there before, deepest first.
	made []string
}

// Begin starts a batch in dir, which it makes if need be, and must be followed by Close.
func Begin(dir string) (b *Batch, err error) {
	b = new(Batch)
	if b.dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	for missing := b.dir; !exists(missing); missing = filepath.Dir(missing) {
		b.made = append(b.made, missing)
	}
	if err := disk.MkdirAll(b.dir, 0o777); err != nil {
		return nil, err
	}
	if b.dir, err = filepath.EvalSymlinks(b.dir); err != nil {
		return nil, err
	}
	// The lock lies elsewhere, so that it never ends up in a repository.
	sum := sha256.Sum256([]byte(b.dir))
	b.lock = flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("modctl-%d-%x.lock", os.Getuid(), sum[:8])))
	if locked, err := b.lock.TryLock(); err == nil && !locked {
		return nil, fmt.Errorf("another modctl is writing to %s; try again when it is done", dir)
	}
	if b.root, err = os.OpenRoot(b.dir); err == nil {
		err = b.root.RemoveAll(staging) // It is left when the program is killed.
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// Close throws away whatever has not been put in place.
func (b *Batch) Close() {
	if b.root != nil {
		_ = b.root.RemoveAll(staging) // The next batch tries again.
		_ = b.root.Close()
	}
	for _, dir := range b.made {
		_ = os.Remove(dir) // Only an empty one goes.
	}
	_ = b.lock.Unlock() // It ends with the program anyway.
}

// Path returns the full path of a target, or an error when there is a link on the way to it.
func (b *Batch) Path(target string) (string, error) {
	for part := target; part != "."; part = path.Dir(part) {
		if info, err := b.root.Lstat(part); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return "", fmt.Errorf("%s is a link, and modctl writes through none; put the real thing in its place", filepath.Join(b.dir, part))
		}
	}
	return filepath.Join(b.dir, target), nil
}

// Read returns what a file holds now, and nil when there is none.
func (b *Batch) Read(target string) ([]byte, error) {
	full, err := b.Path(target)
	if err != nil {
		return nil, err
	}
	if info, err := b.root.Lstat(target); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is no plain file; move it away", full)
	}
	return b.root.ReadFile(target)
}

// add notes a target, and returns where to stage it.
func (b *Batch) add(target string) (string, error) {
	if _, err := b.Path(target); err != nil {
		return "", err
	}
	b.targets = append(b.targets, target)
	return stagedAt(len(b.targets) - 1), b.root.MkdirAll(staging, 0o777)
}

func stagedAt(i int) string { return path.Join(staging, strconv.Itoa(i)) }

// File stages one file, unless it holds this already.
func (b *Batch) File(target string, data []byte) error {
	if old, err := b.Read(target); err != nil || old != nil && bytes.Equal(old, data) {
		return err
	}
	staged, err := b.add(target)
	if err != nil {
		return err
	}
	return File{Data: data}.writeAs(b.root, staged)
}

// Folder stages a folder of these files. Of what is there now, all but the
// files named in ours stays. A folder that ends up with nothing is removed.
func (b *Batch) Folder(target string, files []File, ours []string) error {
	staged, err := b.add(target)
	if err != nil {
		return err
	}
	for _, file := range files {
		if !filepath.IsLocal(file.Path) {
			return fmt.Errorf("%s would lie outside the plugin", file.Path)
		}
		if err := file.writeAs(b.root, path.Join(staged, file.Path)); err != nil {
			return err
		}
	}
	return fs.WalkDir(b.root.FS(), target, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == target && errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil || entry.IsDir():
			return err
		case name == target:
			return fmt.Errorf("%s is in the way; move it away", filepath.Join(b.dir, name))
		}
		relative := name[len(target)+1:]
		if slices.Contains(ours, relative) {
			return nil
		}
		kept := path.Join(staged, relative)
		if _, err := b.root.Lstat(kept); err == nil {
			return fmt.Errorf("%s was not written by modctl; move it away", filepath.Join(b.dir, name))
		}
		return b.carryOver(name, kept, entry)
	})
}

func (b *Batch) carryOver(from, to string, entry fs.DirEntry) error {
	info, err := entry.Info()
	if err := errors.Join(err, b.root.MkdirAll(path.Dir(to), 0o777)); err != nil {
		return err
	}
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		link, err := b.root.Readlink(from)
		return errors.Join(err, b.root.Symlink(link, to))
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is no plain file; move it away", filepath.Join(b.dir, from))
	}
	data, err := b.root.ReadFile(from)
	return errors.Join(err, b.root.WriteFile(to, data, info.Mode().Perm()))
}

// Commit puts everything in place in the order of staging, and after a failure puts the old back.
func (b *Batch) Commit() error {
	if len(b.targets) > 0 {
		if err := disk.Inherit(filepath.Join(b.dir, staging)); err != nil {
			return err
		}
	}
	for i, target := range b.targets {
		if err := errors.Join(disk.MkdirAll(filepath.Join(b.dir, path.Dir(target)), 0o777), b.swap(i)); err != nil {
			for done := i - 1; done >= 0; done-- {
				err = errors.Join(err, b.swap(done))
			}
			return err
		}
	}
	return nil
}

// swap exchanges a target and what is staged for it, either of which may be absent.
func (b *Batch) swap(i int) error {
	staged, target := filepath.Join(b.dir, stagedAt(i)), filepath.Join(b.dir, b.targets[i])
	switch {
	case !exists(staged) && !exists(target):
		return nil
	case !exists(staged):
		return os.Rename(target, staged)
	case !exists(target):
		return os.Rename(staged, target)
	case exchange(staged, target) == nil:
		return nil
	}
	// Some systems and disks cannot exchange two paths, and there the target is missing for an instant.
	aside := staged + ".old"
	if err := os.Rename(target, aside); err != nil {
		return err
	}
	if err := os.Rename(staged, target); err != nil {
		return errors.Join(err, os.Rename(aside, target))
	}
	return os.Rename(aside, staged)
}
