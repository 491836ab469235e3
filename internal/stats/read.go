package stats

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/text/prose"
)

// longestLine is as much as a mod can write to one file.
const longestLine = 4 << 20

// Read sums up the records under a configuration folder, one line at a time.
func Read(configDir string, q Query) *Report {
	t, lines := newTally(q), bufio.NewReaderSize(nil, longestLine)
	t.Folder = claude.RecordsDir(configDir)
	entries, err := os.ReadDir(t.Folder)
	t.noteUnread(err)
	// Hand-written mods keep their rows in one file beside the folder.
	t.noteUnread(t.readFile(t.Folder+".jsonl", lines))
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".jsonl" {
			t.noteUnread(t.readFile(filepath.Join(t.Folder, entry.Name()), lines))
		}
	}
	return t.report()
}

func (t *tally) noteUnread(err error) {
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Unread = append(t.Unread, prose.Plain(err.Error()))
	}
}

func (t *tally) readFile(path string, lines *bufio.Reader) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	// A file that an editor or PowerShell has saved may have a byte order mark, or be UTF-16.
	lines.Reset(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	for tooLong := false; ; {
		line, err := lines.ReadSlice('\n')
		line = bytes.TrimSpace(line)
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			tooLong = true
			continue
		case tooLong:
			t.Skipped++
			tooLong = false
		case len(line) > 0:
			t.take(line)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}
