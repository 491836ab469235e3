// Package transcript reads what Claude Code keeps of past sessions.
package transcript

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/sys/jsonl"
)

// longestLine has room for a prompt with pictures, and keeps a damaged file from filling the memory.
const longestLine = 16 << 20

// A Session has the transcripts of one session: the main conversation's, and then its subagents'.
type Session struct {
	ID    string
	Files []jsonl.File
}

// Sessions lists the sessions under a configuration folder that have changed since some time, the oldest first.
func Sessions(configDir string, since time.Time) (sessions []Session, err error) {
	projects, err := os.ReadDir(Dir(configDir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, project := range projects {
		if project.Type().IsRegular() {
			continue
		}
		files, listErr := jsonl.Files(filepath.Join(Dir(configDir), project.Name()))
		for _, file := range files {
			if !file.Modified.Before(since) {
				sessions = append(sessions, sessionOf(file))
			}
		}
		err = errors.Join(err, listErr)
	}
	slices.SortStableFunc(sessions, func(a, b Session) int { return a.Files[0].Modified.Compare(b.Files[0].Modified) })
	return sessions, err
}

// Dir is the folder of all the transcripts.
func Dir(configDir string) string { return filepath.Join(configDir, "projects") }

// Find returns the session with an ID, which has no files once Claude Code has removed them.
func Find(configDir, id string) Session {
	projects, _ := os.ReadDir(Dir(configDir)) // There may be none.
	for _, project := range projects {
		if path := filepath.Join(Dir(configDir), project.Name(), filepath.Base(id)+".jsonl"); disk.Exists(path) {
			return sessionOf(jsonl.File{Path: path})
		}
	}
	return Session{ID: id}
}

func sessionOf(main jsonl.File) Session {
	folder := strings.TrimSuffix(main.Path, ".jsonl")
	s := Session{ID: filepath.Base(folder), Files: []jsonl.File{main}}
	// Most sessions have no such folder.
	_ = filepath.WalkDir(filepath.Join(folder, "subagents"), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			files, _ := jsonl.Files(path)
			s.Files = append(s.Files, slices.DeleteFunc(files, func(f jsonl.File) bool { return !strings.HasPrefix(filepath.Base(f.Path), "agent-") })...)
		}
		return err
	})
	return s
}

// ErrDamaged stands for a line that cannot be read.
var ErrDamaged = errors.New("a line is damaged")

// Items gives what happened in all the files, in the order of time. It goes on after an error.
func (s Session) Items() iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		type stream struct {
			head Item
			next func() (Item, error, bool)
		}
		var streams []*stream
		goesOn, branch := true, &branchTracker{switching: map[string]string{}}
		// advance reports whether the stream has a new head.
		advance := func(st *stream) bool {
			for goesOn {
				item, err, ok := st.next()
				if err == nil {
					st.head = item
					return ok
				}
				goesOn = yield(item, err)
			}
			return false
		}
		for _, file := range s.Files {
			next, stop := iter.Pull2(itemsIn(file.Path))
			defer stop()
			if st := (&stream{next: next}); advance(st) {
				streams = append(streams, st)
			}
		}
		for goesOn && len(streams) > 0 {
			first := slices.MinFunc(streams, func(a, b *stream) int { return a.head.Time.Compare(b.head.Time) })
			goesOn = yield(branch.correct(first.head), nil)
			if !advance(first) {
				streams = slices.DeleteFunc(streams, func(st *stream) bool { return st == first })
			}
		}
	}
}

func itemsIn(path string) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		for line, err := range jsonl.Lines(path, longestLine) {
			var items []Item
			if err == nil {
				items, err = parse(line)
			}
			if err != nil && !yield(Item{}, err) {
				return
			}
			for _, item := range items {
				if !yield(item, nil) {
					return
				}
			}
		}
	}
}
