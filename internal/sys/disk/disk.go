// Package disk reads and writes single files.
package disk

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/modctl/modctl/internal/text/textfile"
)

// Exists reports whether a path leads to something that may be looked at.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// ReplaceText replaces a file's text, atomically and with the file's own encoding, owner and mode.
func ReplaceText(path, text string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	original, err := textfile.ReadFile(path)
	if err != nil {
		return err
	}
	data, err := textfile.EncodeLike(original, text)
	if err != nil {
		return err
	}
	return replace(path, data, info.Mode().Perm(), (*os.File).Sync)
}

// Create writes a file that must not exist yet, whole or not at all, and the folders above it.
func Create(path string, data []byte) error {
	if err := MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	// The empty file claims the name, and shows which permissions a new one gets.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err = errors.Join(err, file.Close(), Inherit(path)); err == nil {
		err = replace(path, data, info.Mode().Perm(), (*os.File).Sync)
	}
	if err != nil {
		_ = os.Remove(path) // It is ours.
	}
	return err
}

// Replace writes a file atomically, without waiting for the disk.
func Replace(path string, data []byte, mode fs.FileMode) error {
	return replace(path, data, mode, func(*os.File) error { return nil })
}

// RemoveLeftovers removes the temporary files that a killed modctl has left in a folder. No other may be writing there.
func RemoveLeftovers(dir string) {
	names, _ := fs.Glob(os.DirFS(dir), tempPrefix+"[0-9]*") // The pattern is valid.
	for _, name := range names {
		_ = os.Remove(filepath.Join(dir, name)) // The next install tries again.
	}
}

const tempPrefix = ".modctl-"

func replace(path string, data []byte, mode fs.FileMode, flush func(*os.File) error) error {
	temp, err := os.CreateTemp(filepath.Dir(path), tempPrefix+"*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temp.Name()) }() // Gone already, unless something failed.
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Chmod(mode), flush(temp), temp.Close()); err != nil {
		return err
	}
	old, err := os.Lstat(path)
	if err != nil {
		return cmp.Or(Inherit(temp.Name()), os.Rename(temp.Name(), path))
	}
	if chownLike(temp.Name(), old) != nil && old.Mode().IsRegular() {
		// Only root can give a file away, so somebody else's is written where it lies.
		return os.WriteFile(path, data, mode)
	}
	return os.Rename(temp.Name(), path)
}

// AppendLine adds a line to a file in one write, so that it stays whole. It makes the file and its folders.
func AppendLine(path, line string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	n, err := file.WriteString(line + "\n")
	if info, statErr := file.Stat(); err != nil && statErr == nil {
		_ = file.Truncate(info.Size() - int64(n)) // A full disk may have taken half of it.
	}
	return errors.Join(err, file.Close())
}

// Repository returns the root of the git repository around a folder, or "".
func Repository(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if Exists(filepath.Join(dir, ".git")) {
			return dir
		}
	}
	return ""
}

// RealPath gives a full path, with its links followed if it is there.
func RealPath(path string) string {
	full, _ := filepath.Abs(path) // Without a working folder, nothing is found.
	if resolved, err := filepath.EvalSymlinks(full); err == nil {
		return resolved
	}
	return full
}

// Within reports whether path is dir or lies under it.
func Within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// Absolute resolves a path from the folder cwd, and takes ~/ for the home folder.
func Absolute(cwd, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, _ := os.UserHomeDir() // Without one, it is taken for a name.
		return filepath.Join(home, rest)
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(cwd, path)
}
