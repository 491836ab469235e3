package disk

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Inherit gives what root has made, and all that is in it, the owner of the folder around it.
// Under sudo, the person could otherwise not use what modctl writes into their folders.
func Inherit(path string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	folder, err := os.Stat(filepath.Dir(path))
	if err != nil {
		return err
	}
	return filepath.WalkDir(path, func(name string, _ fs.DirEntry, err error) error {
		if err == nil {
			_ = chownLike(name, folder) // Some disks have no owners.
		}
		return err
	})
}

// MkdirAll is os.MkdirAll, with Inherit applied to the folders that it makes.
func MkdirAll(dir string, mode fs.FileMode) error {
	first := ""
	for missing := dir; !Exists(missing) && missing != first; missing = filepath.Dir(missing) {
		first = missing
	}
	if err := os.MkdirAll(dir, mode); err != nil || first == "" {
		return err
	}
	return Inherit(first)
}
