//go:build unix

package testscripts

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modctl/modctl/internal/modtest/session"
)

func TestHostileEventsAreAnswered(t *testing.T) {
	const tenMB = 10 << 20
	p := build(t, `
hooks:
  - runs: git push --force
    do: {deny: No force.}
  - tool: Write
    path: ends
    do: {deny: 'It has ${{ len(e.content) }} characters.'}
  - tool: Bash
    when: e.command == "spin" and any(1..999, any(1..999, any(1..999, false)))
    do: {deny: Spun.}
  - runs: loop
    do:
      - for: n in 1..90000
        when: 'let xs = 1..100; any(xs, any(xs, n < 0))'
        deny: Looped.
  - tool: Write
    path: backtracks
    when: e.content matches "^(a+)+$"
    do: {deny: Matched.}
  - tool: Write
    path: costly
    when: e.content matches "(a|aa)+(b*a*){1,20}c$"
    do: {deny: Matched.}
  - tool: Write
    do: {deny: No rule has matched.}
  - tool: Bash
    do: {deny: No rule has matched.}
`)
	// Each is refused, so Claude Code itself never has to cope with it.
	write := func(name, content string) func() session.Response {
		return calling("Write", map[string]any{"file_path": filepath.Join(p.project, name), "content": content})
	}
	for _, test := range []struct {
		move func() session.Response
		want string
	}{
		{write("ends", strings.Repeat("Fifteen letters\n", tenMB/16)), "It has 10485760 characters."},
		{bash(strings.Repeat("git a ", tenMB/6)), "this command is longer than the limit of"},
		{bash(strings.Repeat("a;", 50_000) + "git push -f"), "No force."},
		{bash(strings.Repeat("$(", 10_000) + "git push -f" + strings.Repeat(")", 10_000)), "No force."},
		{bash("spin"), "past the limit of"},
		{bash("loop"), "this loop is past the limit"},
		{write("backtracks", strings.Repeat("a", 100_000)+"!"), "No rule has matched."},
		{write("costly", strings.Repeat("a", tenMB/4)+"c!"), "No rule has matched."},
	} {
		p.print("Bash,Write", test.move, bash("git push -f"))
		// On a busy computer, Claude Code's limit on a hook's time comes before modctl's on a loop's work. That refuses too.
		if strings.Contains(test.want, "loop") && slices.ContainsFunc(p.told, func(text string) bool { return strings.Contains(text, "The mod probe failed:") }) {
			p.wantTold("It refuses what it cannot check", 1)
			continue
		}
		p.wantTold("The mod probe failed:", 0)
		if p.wantTold(test.want, map[bool]int{true: 2, false: 1}[test.want == "No force."]); test.want != "No force." {
			p.wantTold("No force.", 1)
		}
	}
}

func TestNewFieldsAndValuesDoNotUpsetAGuard(t *testing.T) {
	p := build(t, `
hooks:
  - runs: touch forbidden
    do: {deny: 'Refused, with ${{ e.raw.novelty.list[1] }}.'}
  - on: tool.check
    runs: touch checked
    when: e.ceiling != "deny"
    do: {deny: 'Refused under ${{ e.ceiling }}.'}
  - on: prompt.submit
    do: {tell: 'It came by ${{ e.origin.kind }}.'}
  - on: turn.complete
    when: e.reason != "answer"
    do: {toast: 'It ended by ${{ e.reason }}.'}
`)
	// Claude Code lets no plugin change most of these, so they are added as the events enter this one.
	p.tamper("const forward = ($, e, next) => ", `
const future = { novelty: { list: [null, 1e30, '\ud83d'] }, ceiling: 'review', reason: 'paused', origin: { kind: 'telepathy', depth: [] }, agentId: null }
const forward = ($, e, next) => current($, { ...e, ...future }, Object.assign((_) => next(e), { event: next.event, signal: next.signal, trace: [] }))
const current = ($, e, next) => `)
	toasts := p.print("Bash", bash("touch forbidden"), bash("touch checked"), bash("touch fine"))
	p.wantFiles(map[string]bool{"forbidden": false, "checked": false, "fine": true})
	p.wantTold("Refused, with 1000000000000000000000000000000.", 1)
	p.wantTold("Refused under review.", 1)
	wantOneToast(t, toasts, "It ended by paused.")
}

func TestEightSessionsRecordAtOnce(t *testing.T) {
	const rows = 150
	p := build(t, fmt.Sprintf(`
hooks:
  - on: prompt.submit
    do:
      - for: n in 1..%d
        record: {event: row, include_text: true, n: "${{ n }}", by: "${{ int(env.WRITER) }}", filler: "${{ repeat('é', 300) }}"}
`, rows))
	config := filepath.Join(p.home, ".claude")
	written := func(writer int) (n int) {
		files, _ := filepath.Glob(filepath.Join(config, "mods", "metrics", "*.jsonl"))
		for _, file := range files {
			data, _ := os.ReadFile(file)
			n += bytes.Count(data, fmt.Appendf(nil, `"by":%d,`, writer))
		}
		return n
	}
	var sessions sync.WaitGroup
	for writer := range 8 {
		p.env["WRITER"] = fmt.Sprint(writer)
		cmd := p.launch("Bash")
		sessions.Go(func() { _ = cmd.Wait() })
		if writer%2 == 1 {
			sessions.Go(func() {
				for deadline := time.Now().Add(2 * time.Minute); written(writer) < 10*writer && time.Now().Before(deadline); {
					time.Sleep(20 * time.Millisecond)
				}
				_ = cmd.Process.Kill()
			})
		}
	}
	sessions.Wait()

	// A killed session may leave the file that it was about to rename.
	halfWritten, _ := filepath.Glob(filepath.Join(config, "mods", "metrics", "*.tmp"))
	stats := p.modctl("stats", "--json")
	for _, file := range halfWritten {
		_ = os.Remove(file)
	}
	all, counts := p.rows(config), map[int]int{}
	for _, row := range all {
		writer := int(row["by"].(float64))
		if counts[writer]++; row["n"] != float64(counts[writer]) || row["filler"] != strings.Repeat("é", 300) {
			t.Fatalf("row %d of writer %d is %v", counts[writer], writer, row)
		}
	}
	for writer := range 8 {
		if least := []int{rows, 10 * writer}[writer%2]; counts[writer] < least {
			t.Errorf("writer %d has %d rows, not %d", writer, counts[writer], least)
		}
	}
	if stats != p.modctl("stats", "--json") || !strings.Contains(stats, fmt.Sprint(len(all))) {
		t.Errorf("stats has not counted just the %d rows:\n%s", len(all), stats)
	}
}

func TestDiskThatTakesNothing(t *testing.T) {
	t.Parallel()
	// Only root can make such a disk, so a neighbour fails each write in the words that Claude Code has for one.
	for name, code := range map[string]string{"full": "ENOSPC", "read-only": "EROFS"} {
		t.Run(name, func(t *testing.T) {
			p := build(t, guard)
			p.neighbour(fmt.Sprintf("on('fs.write', () => ({ deny: '%s' }))", code))
			p.wantWritesToFail("the disk is "+name, bash("forbidden 1"), bash("forbidden 2"), bash("touch fine"))
			p.wantTold("Défendu 🚫", 2)
			p.wantFiles(map[string]bool{"fine": true})
		})
	}
}

func TestSavedOnAReadOnlyDiskFailsAtOnce(t *testing.T) {
	p := build(t, "saved: {calls: 0}\nhooks: [{tool: Bash, do: {count: saved.calls}}]")
	p.print("Bash", bash("true"))
	p.neighbour("on('store.set', ($, e, next) => ($.ui.toast('A write.'), next(e)))")
	const readOnly = `mount --bind "$0" "$0" && mount -o remount,bind,ro "$0" && exec "$@"`
	p.company = append(managed(t, "{}"), "/bin/sh", "-c", readOnly, filepath.Join(p.home, ".claude", "plugins", "store"))
	toasts := p.print("Bash", bash("true"))
	// A lock that is held is tried 40 times.
	if len(toasts) < 2 || len(toasts) > 3 || toasts[0] != "A write." || !strings.Contains(toasts[len(toasts)-1], "the disk is read-only") {
		t.Errorf("want a write or two and one fault, got %q", toasts)
	}
}
