package agent

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/modctl/modctl/internal/sys/jsonl"
	"github.com/modctl/modctl/interp/protocol"
)

// SessionsIn makes a Client's PastSessions from the pattern of its transcripts.
// read fills a session in from one line of those, and reports whether the model has answered by then.
func SessionsIn(pattern string, read func(line gjson.Result, s *Session) bool) func(string, time.Time) iter.Seq[Session] {
	return func(configDir string, since time.Time) iter.Seq[Session] {
		var files []jsonl.File
		names, _ := fs.Glob(os.DirFS(configDir), pattern) // The pattern is valid.
		for _, name := range names {
			if info, err := os.Stat(filepath.Join(configDir, name)); err == nil && info.ModTime().After(since) {
				files = append(files, jsonl.File{Path: filepath.Join(configDir, name), Modified: info.ModTime()})
			}
		}
		slices.SortFunc(files, func(a, b jsonl.File) int { return b.Modified.Compare(a.Modified) })
		return func(yield func(Session) bool) {
			for _, file := range files {
				if s, isAnswered := readSession(file.Path, read); isAnswered && s.ID != "" && s.Began.After(since) && !yield(s) {
					return
				}
			}
		}
	}
}

func readSession(path string, read func(gjson.Result, *Session) bool) (s Session, isAnswered bool) {
	for line, err := range jsonl.Lines(path, protocol.MaxEventBytes) {
		if err == nil && read(gjson.ParseBytes(line), &s) {
			return s, true
		}
	}
	return s, false
}
