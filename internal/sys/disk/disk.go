// Package disk reads and writes single files, for modctl and for the hosts that are written in Go.
package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/modctl/modctl/internal/text/textfile"
	"github.com/modctl/modctl/interp/protocol"
)

var errTooLarge = errors.New("the file is past the limit of 4 MiB")

// Exists reports whether a path leads to something that may be looked at.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Stat returns nil for what is not there, or may not be looked at.
func Stat(path string) *protocol.FileInfo {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	realPath, _ := filepath.EvalSymlinks(path) // It is empty when the way there cannot be read.
	return &protocol.FileInfo{RealPath: realPath, ModifiedMillis: float64(info.ModTime().UnixMilli()), Kind: kindOf(info.Mode())}
}

// List returns nil for what cannot be listed.
func List(dir string) (entries []protocol.Entry) {
	found, _ := os.ReadDir(dir)
	for _, entry := range found {
		entries = append(entries, protocol.Entry{Name: entry.Name(), Kind: kindOf(entry.Type()), IsLink: entry.Type()&fs.ModeSymlink != 0})
	}
	return entries
}

func kindOf(mode fs.FileMode) string {
	if mode.IsDir() {
		return protocol.Folder
	}
	return ""
}

// Read returns nil when there is no such file.
func Read(path string) (*string, error) {
	info, _ := os.Stat(path)
	switch {
	case info == nil || !info.Mode().IsRegular():
		return nil, nil
	case info.Size() > protocol.MaxFileBytes:
		return nil, errTooLarge
	}
	data, err := os.ReadFile(path)
	return new(string(data)), err
}

// Write writes or appends.
func Write(op protocol.WriteFile) error {
	if err := os.MkdirAll(filepath.Dir(op.Path), 0o777); err != nil {
		return err
	}
	mode := os.O_TRUNC
	if op.Append {
		if info, err := os.Stat(op.Path); err == nil && info.Size()+int64(len(op.Text)) > protocol.MaxFileBytes {
			return errTooLarge
		}
		mode = os.O_APPEND
	}
	file, err := os.OpenFile(op.Path, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(op.Text)
	return errors.Join(err, file.Close())
}

// ReplaceText replaces a file's text, atomically and in the file's own encoding.
func ReplaceText(path, text string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	original, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	data, err := textfile.EncodeLike(original, text)
	if err != nil {
		return err
	}
	return replace(path, data, info.Mode().Perm(), (*os.File).Sync)
}

// Create writes a new file, whole or not at all, and the folders above it. It fails if there is one.
func Create(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	// The empty file claims the name, and shows which permissions a new one gets.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err = errors.Join(err, file.Close()); err == nil {
		err = replace(path, data, info.Mode().Perm(), (*os.File).Sync)
	}
	if err != nil {
		_ = os.Remove(path) // It is ours.
	}
	return err
}

// Replace writes a file atomically. It does not wait for the disk.
func Replace(path string, data []byte, mode fs.FileMode) error {
	return replace(path, data, mode, func(*os.File) error { return nil })
}

func replace(path string, data []byte, mode fs.FileMode, flush func(*os.File) error) error {
	temp, err := os.CreateTemp(filepath.Dir(path), ".modctl-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temp.Name()) }() // Gone already, unless something failed.
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Chmod(mode), flush(temp), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}

// Repository returns the root of the git repository around a folder, or "".
func Repository(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return ""
}

// Within reports whether path is dir or lies under it.
func Within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
