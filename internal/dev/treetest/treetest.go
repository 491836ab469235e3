// Package treetest reads all that a restore must bring back of a folder, for tests to compare.
package treetest

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A Tree describes each file, link and folder, by its path within.
type Tree map[string]string

// Read follows no link.
func Read(t interface{ Fatal(...any) }, dir string) Tree {
	tree := Tree{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil {
			tree[path[len(dir):]], err = describe(path, entry)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func describe(path string, entry fs.DirEntry) (string, error) {
	info, err := entry.Info()
	switch {
	case err != nil:
		return "", err
	case info.IsDir():
		return info.Mode().String(), nil
	case info.Mode().IsRegular():
		content, err := os.ReadFile(path)
		return fmt.Sprintf("%v %d %.6x", info.Mode(), info.ModTime().UnixNano(), sha256.Sum256(content)), err
	}
	target, err := os.Readlink(path)
	return fmt.Sprintf("link of %d to %s", info.ModTime().UnixNano(), target), err
}
