// Package jsonl reads files that have one value on each line, in bounded memory.
package jsonl

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A File is one that ends in .jsonl.
type File struct {
	Path     string
	Size     int64
	Modified time.Time
}

// Files lists the .jsonl files in a folder, by name. A folder that is not there has none.
func Files(dir string) (files []File, err error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".jsonl" {
			continue
		}
		// A file that has gone since the listing was merged or has expired.
		path := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(path); err == nil {
			files = append(files, File{path, info.Size(), info.ModTime()})
		}
	}
	return files, err
}

// Lines gives each line of a file that is not blank. A line is valid only until the next one is read.
// One that is longer than longest comes as nil, which is no JSON, so that its reader counts it as damaged.
// An error ends the lines. A file that is not there has none.
func Lines(path string, longest int) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			if !errors.Is(err, fs.ErrNotExist) {
				yield(nil, err)
			}
			return
		}
		defer func() { _ = file.Close() }()
		// A file that an editor or PowerShell has saved may have a byte order mark, or be UTF-16.
		r := bufio.NewReaderSize(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), 64<<10)
		for goesOn := true; goesOn && err == nil; {
			var line []byte
			line, err = readLine(r, longest)
			switch text := bytes.TrimSpace(line); {
			case err != nil && !errors.Is(err, io.EOF):
				goesOn = yield(nil, err)
			case len(line) > longest:
				goesOn = yield(nil, nil)
			case len(text) > 0:
				goesOn = yield(text, nil)
			}
		}
	}
}

// readLine keeps no more of a line than it takes to see that it is too long.
func readLine(r *bufio.Reader, longest int) ([]byte, error) {
	line, err := r.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		line = bytes.Clone(line)
	}
	for errors.Is(err, bufio.ErrBufferFull) {
		var more []byte
		if more, err = r.ReadSlice('\n'); len(line) <= longest {
			line = append(line, more...)
		}
	}
	return line, err
}
