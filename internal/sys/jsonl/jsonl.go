// Package jsonl reads files that have one value on each line, in bounded memory.
package jsonl

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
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

// Files lists those in a folder, by name. A folder that is not there has none.
func Files(dir string) (files []File, err error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".jsonl" {
			continue
		}
		// One that has gone since was merged or has expired.
		path := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(path); err == nil {
			files = append(files, File{path, info.Size(), info.ModTime()})
		}
	}
	return files, err
}

// A Reader keeps its buffer from one file to the next.
type Reader struct {
	lines   *bufio.Reader
	longest int
}

// NewReader returns one for lines of up to so many bytes.
func NewReader(longest int) *Reader { return &Reader{bufio.NewReaderSize(nil, 256<<10), longest} }

// Read passes on each line that is not blank, which is good only until visit returns. One that is too long comes as nil.
func (r *Reader) Read(path string, visit func(line []byte)) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	// A file that an editor or PowerShell has saved may have a byte order mark, or be UTF-16.
	r.lines.Reset(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	for {
		line, err := r.next()
		if line == nil || len(line) > 0 {
			visit(line)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (r *Reader) next() ([]byte, error) {
	line, err := r.lines.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		line = bytes.Clone(line)
	}
	for errors.Is(err, bufio.ErrBufferFull) {
		var more []byte
		if more, err = r.lines.ReadSlice('\n'); len(line) <= r.longest {
			line = append(line, more...)
		}
	}
	if len(line) > r.longest {
		return nil, err
	}
	if line = bytes.TrimSpace(line); line == nil {
		line = []byte{}
	}
	return line, err
}
