// Package decisions keeps the log of what mods have refused, asked and warned of.
//
// A plugin writes the same files by itself, in js/decisions.js of package plugin.
package decisions

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/sys/jsonl"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/protocol"
)

const (
	// DefaultDays is how long a decision is kept, which is as long as Claude Code keeps a transcript.
	DefaultDays = 30
	// daysFile, if it is there, has the number of days in place of DefaultDays. It is a file of its own, as plugins read it too.
	daysFile = "keep-days"
	version  = 1
	// longestLine is past any reason that fits in a manifest.
	longestLine = 4 << 20
)

// An Entry is one decision.
type Entry struct {
	Version int       `json:"v"`
	Time    time.Time `json:"t"`
	// Client is the name that --host takes, and Project the folder in which the session began.
	Client  string `json:"client"`
	Session string `json:"session"`
	Project string `json:"project"`
	protocol.Log
}

// A Query says which decisions count.
type Query struct {
	// Days counts back from the day of Now, which is one of them, in its time zone.
	Days int
	Now  time.Time
	// Mod and Folder are empty when all count. Folder takes the projects in it too.
	Mod, Folder string
}

// Since is the start of the first day.
func (q Query) Since() time.Time {
	year, month, day := q.Now.Date()
	return time.Date(year, month, day+1-q.Days, 0, 0, 0, 0, q.Now.Location())
}

// takes reports whether an entry is of the query's mod and folder. A mod that another uses is found by the start of its rule's name.
func (q Query) takes(e Entry) bool {
	return (q.Mod == "" || e.Mod == q.Mod || strings.HasPrefix(e.Rule, q.Mod+"/")) && (q.Folder == "" || disk.Within(q.Folder, e.Project))
}

// Dir is the log's folder, under Claude Code's own.
func Dir(configDir string) string { return filepath.Join(configDir, "mods", "decisions") }

// Append adds an entry to the file of its client and day. When it starts a new file, it removes the expired ones.
func Append(dir string, e Entry) error {
	e.Version, e.Time = version, e.Time.UTC().Truncate(time.Millisecond)
	path := filepath.Join(dir, e.Time.Format("20060102")+"-"+e.Client+".jsonl")
	if !disk.Exists(path) {
		Expire(dir, e.Time)
	}
	return disk.AppendLine(path, plainjson.Compact(e))
}

// Days returns how long decisions are kept.
func Days(dir string) int {
	data, _ := os.ReadFile(filepath.Join(dir, daysFile)) // Few people have one.
	if days, err := strconv.Atoi(strings.TrimSpace(string(data))); err == nil && days >= 1 {
		return days
	}
	return DefaultDays
}

// SetDays sets how long decisions are kept.
func SetDays(dir string, days int) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return disk.Replace(filepath.Join(dir, daysFile), fmt.Appendln(nil, days), 0o644)
}

// Expire removes the files whose last decision is too old.
func Expire(dir string, now time.Time) {
	oldest := now.AddDate(0, 0, -Days(dir))
	files, _ := jsonl.Files(dir) // What cannot be listed cannot be removed.
	for _, file := range files {
		if file.Modified.Before(oldest) {
			_ = os.Remove(file.Path) // Another session may be at it too.
		}
	}
}

// Read visits the entries that the query takes, in no order. It counts the damaged lines, and goes on after an error.
func Read(dir string, q Query, visit func(Entry)) (skipped int, err error) {
	since := q.Since()
	files, err := jsonl.Files(dir)
	for _, file := range files {
		if file.Modified.Before(since) {
			continue
		}
		for line, readErr := range jsonl.Lines(file.Path, longestLine) {
			var e Entry
			switch {
			case readErr != nil:
				err = errors.Join(err, readErr)
			case json.Unmarshal(line, &e) != nil || e.Time.IsZero() || e.Mod == "":
				skipped++
			case !e.Time.Before(since) && q.takes(e):
				visit(e)
			}
		}
	}
	return skipped, err
}
