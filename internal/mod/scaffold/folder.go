package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/modctl/modctl/internal/sys/outdir"
	"github.com/modctl/modctl/interp/spec"
)

// NameFor gives the name of a new mod in a folder.
func NameFor(dir string) (string, error) {
	full, err := filepath.Abs(dir)
	name := spec.Slug(filepath.Base(full))
	if err == nil && name == "" {
		err = errors.New("a mod's name needs some of the letters a to z")
	}
	return name, cmp.Or(err, spec.CheckPluginName(name))
}

// IsFree reports whether a new mod can go there. Hidden files, as of a new repository, are in nobody's way.
func IsFree(dir string) bool {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Name()[0] != '.' {
			return false
		}
	}
	return err == nil || errors.Is(err, os.ErrNotExist)
}

// Write makes the files of a new mod in a folder, all or none. It writes over nothing.
func Write(dir string, files []outdir.File) error {
	if !IsFree(dir) {
		return fmt.Errorf("there is already something named %s; choose another name", dir)
	}
	for _, file := range files {
		if _, err := os.Lstat(filepath.Join(dir, file.Path)); err == nil {
			return fmt.Errorf("%s is there already; choose another folder", filepath.Join(dir, file.Path))
		}
	}
	batch, err := outdir.Begin(dir)
	if err != nil {
		return err
	}
	defer batch.Close()
	for _, file := range files {
		if err := batch.File(file.Path, file.Data); err != nil {
			return err
		}
	}
	err = batch.Commit()
	for _, file := range files {
		if file.Executable && err == nil {
			err = os.Chmod(filepath.Join(dir, file.Path), 0o755)
		}
	}
	return err
}
