package stats_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/stats"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// It is 01:00 on the 10th, two hours east of Greenwich.
var query = stats.Query{Days: 3, Now: time.Date(2030, time.March, 10, 1, 0, 0, 0, time.FixedZone("", 2*3600))}

func row(at, mod, event, more string) string {
	name, _ := json.Marshal(mod)
	kind, _ := json.Marshal(event)
	return fmt.Sprintf(`{"v":2,"t":"2030-03-%sZ","mod":%s,"event":%s,"ver":"0.1.0","session":"ef92069b-a288-4157-bfcb-b213b02c2cb0","project":"shop"%s}`+"\n", at, name, kind, more)
}

func write(tb testing.TB, dir, name, text string) {
	tb.Helper()
	folder := filepath.Join(dir, "mods", "metrics")
	if err := os.MkdirAll(folder, 0o777); err != nil {
		tb.Fatal(err)
	}
	path := filepath.Join(folder, name)
	if err := errors.Join(os.WriteFile(path, []byte(text), 0o666), os.Chtimes(path, query.Now, query.Now)); err != nil {
		tb.Fatal(err)
	}
}

func read(t *testing.T, text string) *stats.Report {
	dir := t.TempDir()
	write(t, dir, "a.jsonl", text)
	return stats.Read(dir, query)
}

func TestDaysAreLocal(t *testing.T) {
	r := read(t, row("07T21:59:59", "m", "x", "")+row("07T22:00:00", "m", "x", "")+row("09T21:59:59", "m", "x", "")+strings.Repeat(row("09T22:00:00", "m", "x", ""), 2))
	if r.From != "2030-03-08" || r.Older != 1 || !slices.Equal(r.Mods[0].Trend, []int{1, 1, 2}) {
		t.Errorf("from %s, %d older, trend %v", r.From, r.Older, r.Mods[0].Trend)
	}
}

func TestAFaultThatTwoModsRecordCountsOnce(t *testing.T) {
	r := read(t, row("09T12:00:00", "inner", "fault", `,"plugin":"inner"`)+row("09T12:00:00", "watch", "fault", `,"plugin":"inner"`))
	if len(r.Mods) != 1 || r.Mods[0].Name != "inner" || r.Mods[0].Faults != 1 {
		t.Errorf("got %+v", r.Mods[0])
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	clean := strings.Repeat(row("09T12:00:00", "café", "x", ""), 2)
	utf16, _ := utf.UTF16(utf.LittleEndian, utf.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{clean, "\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.TrimSpace(clean), utf16} {
		if r := read(t, text); r.Rows != 2 || r.Skipped != 0 || r.Mods[0].Name != "café" {
			t.Errorf("%.30q gives %+v", text, r)
		}
	}
}

func TestAnEndlessLineIsOneTornLine(t *testing.T) {
	if r := read(t, strings.Repeat("x", 20<<20)+"\n"+row("09T12:00:00", "m", "x", "")); r.Rows != 1 || r.Skipped != 1 {
		t.Errorf("got %+v", r)
	}
}

// Every line is either counted or skipped, and nothing in it reaches the terminal as a command.
func TestAnyLineIsAccountedFor(t *testing.T) {
	dir := t.TempDir()
	name := rapid.OneOf(rapid.StringN(1, 20, -1), rapid.SampledFrom([]string{"\x1b[2Jm", "\u009b31m", "a\x1b]0;title\x07", "a\nb", "loaded", "fault"}))
	rapid.Check(t, func(rt *rapid.T) {
		var text strings.Builder
		whole, torn := 0, 0
		for range rapid.IntRange(0, 20).Draw(rt, "lines") {
			line := row("09T12:00:00", name.Draw(rt, "mod"), name.Draw(rt, "event"), "")
			if rapid.Bool().Draw(rt, "is torn") {
				line, torn = line[:rapid.IntRange(1, len(line)-2).Draw(rt, "at")]+"\n", torn+1
			} else {
				whole++
			}
			text.WriteString(line)
		}
		write(t, dir, "a.jsonl", text.String())
		r := stats.Read(dir, query)
		asJSON, _ := json.Marshal(r)
		if shown := r.Format(false) + string(asJSON); strings.ContainsFunc(shown, func(r rune) bool { return unicode.IsControl(r) && r != '\n' }) {
			rt.Fatalf("it prints %q", shown)
		}
		if r.Rows != whole || r.Skipped != torn {
			rt.Fatalf("%d rows and %d skipped, not %d and %d", r.Rows, r.Skipped, whole, torn)
		}
	})
}

func BenchmarkAMillionRows(b *testing.B) {
	dir := b.TempDir()
	kinds := row("09T12:00:00", "safe-git", "turn", `,"hooks":{"tool.call":5,"prompt.submit":1}`) + row("09T12:00:00", "safe-git", "force-push", "")
	for i := range 5000 {
		write(b, dir, fmt.Sprint(i, ".jsonl"), strings.Repeat(kinds, 100))
	}
	for b.Loop() {
		if r := stats.Read(dir, query); r.Rows != 1_000_000 {
			b.Fatalf("read %d rows", r.Rows)
		}
	}
}
