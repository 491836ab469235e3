package stats

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/sys/jsonl"
	"github.com/modctl/modctl/internal/text/lazy"
)

// settledAfter is how long a file must have been left alone. A plugin starts a new one each day, but older plugins write theirs again and again.
const settledAfter = 7 * 24 * time.Hour

// The files pass through these two folders, so that a merge which is cut short neither loses nor repeats a row.
const (
	gathering = ".gathering"
	finishing = ".finishing"
)

// sessionFile matches the names that plugins and command hooks give, so that files of other makers stay as they are.
var sessionFile = lazy.Regexp(`^(?:\d{8}T\d{9}Z-.+-[0-9a-f]{8}|[a-z]+-[0-9a-f]{24})\.jsonl$`)

// Merge joins the settled files of records under a configuration folder into one for each month.
func Merge(configDir string, now time.Time) error {
	dir := claude.RecordsDir(configDir)
	files, err := jsonl.Files(dir)
	files = slices.DeleteFunc(files, func(f jsonl.File) bool {
		return now.Sub(f.Modified) < settledAfter || !sessionFile().MatchString(filepath.Base(f.Path))
	})
	if err != nil || len(files) == 0 && !disk.Exists(filepath.Join(dir, gathering)) && !disk.Exists(filepath.Join(dir, finishing)) {
		return err
	}
	lock := flock.New(dir + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }() // It ends with the process anyway.
	if err := finish(dir); err != nil {
		return err
	}
	if err := gather(dir, files); err != nil {
		return err
	}
	return finish(dir)
}

// gather moves files out of the way of their writers, and writes each month's new file beside them.
func gather(dir string, files []jsonl.File) error {
	work := filepath.Join(dir, gathering)
	if err := os.MkdirAll(work, 0o777); err != nil {
		return err
	}
	for _, file := range files {
		// One that is missing was merged while this waited for the lock. One whose name is taken waits for the next time.
		if moved := filepath.Join(work, filepath.Base(file.Path)); !disk.Exists(moved) && disk.Exists(file.Path) {
			_ = os.Rename(file.Path, moved) // What cannot be moved is still read where it is.
		}
	}
	gathered, err := jsonl.Files(work)
	months := map[string][]jsonl.File{}
	for _, file := range gathered {
		name := file.Modified.UTC().Format("2006-01") + ".jsonl"
		months[name] = append(months[name], file)
	}
	for name, parts := range months {
		if info, statErr := os.Stat(filepath.Join(dir, name)); statErr == nil {
			parts = slices.Insert(parts, 0, jsonl.File{Path: filepath.Join(dir, name), Modified: info.ModTime()})
		}
		err = cmp.Or(err, join(filepath.Join(work, name+".new"), parts))
	}
	if err != nil {
		return errors.Join(err, putBack(dir, gathered))
	}
	return os.Rename(work, filepath.Join(dir, finishing))
}

// putBack lets the rows count when they cannot be merged, as on a full disk.
func putBack(dir string, gathered []jsonl.File) (err error) {
	for _, file := range gathered {
		if home := filepath.Join(dir, filepath.Base(file.Path)); !disk.Exists(home) {
			err = errors.Join(err, os.Rename(file.Path, home))
		}
	}
	unfinished, _ := fs.Glob(os.DirFS(filepath.Join(dir, gathering)), "*.new") // The pattern is valid.
	for _, name := range unfinished {
		err = errors.Join(err, os.Remove(filepath.Join(dir, gathering, name)))
	}
	return err
}

// join writes all the lines of some files to one, which counts as last changed when the latest of them was.
func join(path string, parts []jsonl.File) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out, latest := bufio.NewWriter(file), time.Time{}
	for _, part := range parts {
		for line, readErr := range jsonl.Lines(part.Path, math.MaxInt) {
			err = errors.Join(err, readErr)
			fmt.Fprintf(out, "%s\n", line)
		}
		if part.Modified.After(latest) {
			latest = part.Modified
		}
	}
	return errors.Join(err, out.Flush(), file.Sync(), file.Close(), os.Chtimes(path, latest, latest))
}

// finish puts the new files in place, and only then removes their parts.
func finish(dir string) error {
	work := filepath.Join(dir, finishing)
	names, _ := fs.Glob(os.DirFS(work), "*.new") // The pattern is valid.
	for _, name := range names {
		if err := os.Rename(filepath.Join(work, name), filepath.Join(dir, strings.TrimSuffix(name, ".new"))); err != nil {
			return err
		}
	}
	return os.RemoveAll(work)
}
