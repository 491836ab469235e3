package stats_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/modctl/modctl/internal/stats"
	"github.com/modctl/modctl/internal/sys/disk"
)

// writeAged makes a plugin's file of one row from so many days before the query.
func writeAged(t *testing.T, dir string, n, days int) {
	t.Helper()
	at, name := query.Now.AddDate(0, 0, -days), fmt.Sprintf("20300101T000000000Z-probe-%08x.jsonl", n)
	write(t, dir, name, fmt.Sprintf(`{"v":2,"t":%q,"mod":"probe","event":"seen"}`, at.Format(time.RFC3339)))
	if err := os.Chtimes(filepath.Join(dir, "mods", "metrics", name), at, at); err != nil {
		t.Fatal(err)
	}
}

func TestAYearOfRecordsBecomesAFewFiles(t *testing.T) {
	dir := t.TempDir()
	for n := range 730 {
		if writeAged(t, dir, n, n/2); n == 400 || n == 729 {
			if err := stats.Merge(dir, query.Now); err != nil {
				t.Fatal(err)
			}
		}
	}
	files, _ := os.ReadDir(filepath.Join(dir, "mods", "metrics"))
	year, day := stats.Read(dir, stats.Query{Days: 366, Now: query.Now}), stats.Read(dir, stats.Query{Days: 1, Now: query.Now})
	if len(files) != 14+13 || year.Rows != 730 || year.Skipped != 0 || day.Rows != 2 || day.OlderFiles != len(files)-2 {
		t.Errorf("%d files have %d rows; a day has %d, and leaves %d files unread", len(files), year.Rows, day.Rows, day.OlderFiles)
	}
}

func TestAMergeThatWasCutShortLosesAndRepeatsNothing(t *testing.T) {
	const part, merged = "20300101T000000000Z-probe-00000001.jsonl", "2030-02.jsonl"
	line := row("09T12:00:00", "probe", "seen", "")
	for name, files := range map[string][]string{
		"while gathering":    {".gathering/" + part},
		"while joining":      {".gathering/" + part, ".gathering/" + merged + ".new"},
		"before the renames": {".finishing/" + part, ".finishing/" + merged + ".new"},
		"before the removal": {".finishing/" + part, merged},
	} {
		dir := t.TempDir()
		for _, file := range files {
			path, at := filepath.Join(dir, "mods", "metrics", file), query.Now.AddDate(0, -1, 0)
			if err := errors.Join(disk.Create(path, []byte(line)), os.Chtimes(path, at, at)); err != nil {
				t.Fatal(err)
			}
		}
		err := stats.Merge(dir, query.Now)
		left, _ := os.ReadDir(filepath.Join(dir, "mods", "metrics"))
		if rows := stats.Read(dir, stats.Query{Days: 60, Now: query.Now}).Rows; err != nil || rows != 1 || len(left) != 1 {
			t.Errorf("%s: %d rows are in %v: %v", name, rows, left, err)
		}
	}
}

func TestOtherPeoplesFilesAreNotMerged(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "mine.jsonl", "")
	if err := stats.Merge(dir, query.Now.AddDate(1, 0, 0)); err != nil || !disk.Exists(filepath.Join(dir, "mods", "metrics", "mine.jsonl")) {
		t.Errorf("it is gone: %v", err)
	}
}
