package agent

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/modctl/modctl/internal/sys/jsonl"
	"github.com/modctl/modctl/interp/protocol"
)

// SessionsIn makes a Client's PastSessions from the glob pattern of its transcripts.
// read fills a session in from one row of a transcript, and reports whether the model has answered by then.
func SessionsIn(pattern string, read func(row gjson.Result, s *Session) bool) func(string, time.Time) iter.Seq[Session] {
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
				if s := answeredSession(file.Path, read); s.ID != "" && s.Began.After(since) && !yield(s) {
					return
				}
			}
		}
	}
}

// answeredSession reads a transcript up to the model's first answer, and gives an empty Session when there is none.
func answeredSession(path string, read func(gjson.Result, *Session) bool) Session {
	var s Session
	for line, err := range jsonl.Lines(path, protocol.MaxEventBytes) {
		if err == nil && read(gjson.ParseBytes(line), &s) {
			return s
		}
	}
	return Session{}
}

// A CallVisitor is told of a past tool call, with its arguments as JSON.
type CallVisitor func(id, input string)

// CallsIn makes a Client's PastCalls from the glob pattern of its transcripts, whose names end in separator and the session's ID.
// read visits the calls in one row of a transcript.
func CallsIn(pattern, separator string, read func(row gjson.Result, visit CallVisitor)) func(string, string, CallVisitor) {
	return func(configDir, session string, visit CallVisitor) {
		names, _ := fs.Glob(os.DirFS(configDir), pattern) // The pattern is valid.
		for _, name := range names {
			if strings.HasSuffix(name, separator+session+".jsonl") {
				for line, err := range jsonl.Lines(filepath.Join(configDir, name), protocol.MaxEventBytes) {
					if err == nil {
						read(gjson.ParseBytes(line), visit)
					}
				}
			}
		}
	}
}
