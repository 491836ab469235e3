package replay_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/mod/report"
	"github.com/modctl/modctl/internal/replay"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/internal/text/prose"
)

type fields = map[string]any

func TestMain(m *testing.M) { enginetest.Main(m) }

var began = time.Date(2026, time.March, 2, 9, 0, 0, 0, time.UTC)

// A past is a transcript as it is being made up.
type past struct {
	strings.Builder
	name, cwd, branch string
	rows              int
}

func (p *past) row(kind string, content any, more fields) {
	p.rows++
	row := fields{
		"type": kind, "uuid": fmt.Sprint(p.name, p.rows), "timestamp": began.Add(time.Duration(p.rows) * time.Second), "cwd": cmp.Or(p.cwd, "/none/shop"), "gitBranch": p.branch,
		"message": fields{"content": content, "stop_reason": more["stop_reason"]},
	}
	maps.Copy(row, more)
	p.WriteString(plainjson.Compact(row) + "\n")
}

func (p *past) say(text string) *past {
	p.row("user", text, nil)
	return p
}

func (p *past) answer() *past {
	p.row("assistant", []fields{{"type": "text", "text": "Done."}}, fields{"stop_reason": "end_turn"})
	return p
}

func (p *past) call(tool string, input fields, output string) *past {
	id := fmt.Sprint("call", p.rows)
	p.row("assistant", []fields{{"type": "tool_use", "id": id, "name": tool, "input": input}}, nil)
	p.row("user", []fields{{"type": "tool_result", "tool_use_id": id, "content": output}}, fields{"toolUseResult": fields{"stdout": output}})
	return p
}

func (p *past) run(commands ...string) *past {
	for _, command := range commands {
		p.call("Bash", fields{"command": command}, "")
	}
	return p
}

func request(tb testing.TB, manifest string, transcripts ...string) replay.Request {
	tb.Helper()
	dir := tb.TempDir()
	for i, text := range transcripts {
		if err := disk.Create(filepath.Join(dir, "projects", "shop", fmt.Sprintf("s%d.jsonl", i)), []byte(text)); err != nil {
			tb.Fatal(err)
		}
	}
	mod := modfile.FromText("probe.yaml", []byte(manifest))
	if mod.Manifest == nil {
		tb.Fatal(report.Problems(mod, false))
	}
	return replay.Request{Mods: []*modfile.Mod{mod}, ConfigDir: dir, Since: began, Examples: 3}
}

func play(t *testing.T, r replay.Request) (*replay.Report, map[string]string) {
	t.Helper()
	result, err := replay.Run(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	outcomes := map[string]string{}
	for _, rule := range result.Rules {
		outcomes[rule.Rule] = cmp.Or(rule.Unjudged, plainjson.Compact(rule.Outcomes))
	}
	return result, outcomes
}

func wantOutcomes(t *testing.T, r replay.Request, want map[string]string) *replay.Report {
	t.Helper()
	result, got := play(t, r)
	if diff := gocmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	return result
}

func TestEachKindOfOutcomeIsCounted(t *testing.T) {
	session := new(past).say("Go on").run("rm a", "rm b", "rm b", "push", "ls", "npm test", "make").call("Bash", fields{"command": "cat a"}, "a secret").
		call("Bash", fields{"command": "cat b"}, "plain").answer().say("<command-name>/clear</command-name>").say("[Request interrupted by user]")
	result := wantOutcomes(t, request(t, `
hooks:
  - {id: removal, runs: rm, do: {deny: No.}}
  - {id: hidden, runs: rm, do: {deny: No.}}
  - {id: question, runs: push, do: {ask: Sure.}}
  - {id: note, runs: ls, do: {toast: Seen.}}
  - {id: gentle, mode: warn, runs: npm test, do: {deny: No.}}
  - {id: faulty, runs: make, when: int(e.command) > 0, do: {deny: No.}}
  - {id: mask, runs: cat, after: {rewrite: {stdout: '${{ replace(result.stdout, "secret", "x") }}'}}}
  - {id: prompt, on: prompt.submit, do: {deny: No.}}
  - {id: stop, on: stop, do: {deny: No.}}
`, session.String()), map[string]string{
		"removal": `{"deny":3}`, "hidden": `{}`, "question": `{"ask":1}`, "note": `{"ran":1}`, "gentle": `{"warn":1}`, "faulty": `{"deny":1}`,
		"mask": `{"rewrite":1}`, "prompt": `{"deny":1}`, "stop": `{"deny":1}`,
	})
	if first := result.Rules[0]; result.Calls != 9 || result.Prompts != 1 || len(first.Examples) != 2 || first.Examples[0].Text != "rm b" || first.Projects["/none/shop"] != 3 {
		t.Errorf("the report is %s", plainjson.Compact(result))
	}
}

func TestNothingIsRunOrWritten(t *testing.T) {
	dir := t.TempDir()
	r := request(t, strings.ReplaceAll(`
state: {ok: true}
hooks:
  - {id: program, runs: ls, do: [{spawn: touch DIR/spawned, as: it}, {set: {state.ok: "${{ it.ok }}"}}]}
  - {id: reader, runs: ls, unless: state.ok, do: {deny: No.}}
  - {id: web, runs: ls, do: {fetch: "http://127.0.0.1:1/"}}
  - {id: file, runs: ls, do: [{write: {path: DIR/written, text: x}}, {record: seen}]}
  - {id: elsewhere, on: agent.spawn, do: {deny: No.}}
  - {id: last, runs: ls, do: {deny: No.}}
`, "DIR", dir), new(past).run("ls").String())
	wantOutcomes(t, r, map[string]string{
		"program": "it runs a program on line 4", "reader": "it reads state.ok, which line 4 would have set", "web": "it fetches an address on line 6",
		"file": `{"ran":1}`, "elsewhere": "it is on agent.spawn, of which a transcript does not tell", "last": `{"deny":1}`,
	})
	if made, _ := os.ReadDir(dir); len(made) > 0 || disk.Exists(filepath.Join(r.ConfigDir, "mods")) {
		t.Errorf("it has made %v, or the folder mods", made)
	}
}

func TestTheBranchIsTheOneOfThatMoment(t *testing.T) {
	session := (&past{branch: "main"}).run("git commit -m 1", "git switch -c topic", "git commit -m 2").
		call("Bash", fields{"command": "git checkout main"}, "Switched to branch 'main'").run("git commit -m 3", "git checkout -- file", "git commit -m 4")
	session.branch = "other"
	wantOutcomes(t, request(t, "hooks: [{id: main, runs: git commit, branch: main, do: {deny: No.}}]", session.run("git commit -m 5").String()), map[string]string{"main": `{"deny":3}`})
}

const refusesAll = "hooks: [{id: all, on: [tool.call, prompt.submit], do: {deny: No.}}]"

func TestAResumedSessionCountsOnce(t *testing.T) {
	first := new(past).run("a", "b")
	wantOutcomes(t, request(t, refusesAll, first.String(), first.run("c").String()), map[string]string{"all": `{"deny":3}`})
}

func TestOnlyTheDaysAndTheFolderAskedFor(t *testing.T) {
	r := request(t, refusesAll, (&past{name: "a", cwd: "/none/shop/web"}).run("old", "new").String(), (&past{name: "b", cwd: "/none/shopping"}).run("old", "new").String())
	r.Since, r.Folder = began.Add(3*time.Second), "/none/shop"
	wantOutcomes(t, r, map[string]string{"all": `{"deny":1}`})
}

func TestNoKeyOrTerminalCommandIsShown(t *testing.T) {
	key := "ghp_" + strings.Repeat("aB3x", 9)
	split := key[:9] + "\x1b[0m" + key[9:]
	session := (&past{cwd: "/none/\x1b]0;title\ashop\u009b2J"}).say("Use "+split).run("export A="+key+" \x1b[2J\u202e").call("mcp__a\x1b[2J__b", fields{"token": []string{"a\n" + split}}, "")
	result, _ := play(t, request(t, refusesAll, session.String()))
	text := result.Format(false, time.UTC)
	if text != prose.Plain(text) || strings.Contains(text+plainjson.Compact(result), key[12:]) || len(result.Rules[0].Examples) != 3 {
		t.Errorf("it shows %q", text)
	}
}

func TestDamagedLinesAreSkippedAndCounted(t *testing.T) {
	whole := new(past).run("a").String()
	r := request(t, refusesAll, "")
	rapid.Check(t, func(rt *rapid.T) {
		call, _, _ := strings.Cut(whole, "\n")
		damaged := rapid.SliceOfN(rapid.OneOf(
			rapid.Map(rapid.IntRange(1, len(call)-1), func(n int) string { return call[:n] }),
			rapid.SampledFrom([]string{"[]", "7", "\x00\x00", `{"type":"assistant"}`, `{"type":"user","message":{"content":"no time"}}`}),
		), 0, 5).Draw(rt, "damaged")
		text := whole + strings.Join(append(damaged, `{"type":"unknown"}`, whole), rapid.SampledFrom([]string{"\n", "\r\n", "\n\n"}).Draw(rt, "break"))
		if err := os.WriteFile(filepath.Join(r.ConfigDir, "projects", "shop", "s0.jsonl"), []byte(text), 0o666); err != nil {
			rt.Fatal(err)
		}
		if result, _ := play(t, r); result.Skipped != len(damaged) || result.Rules[0].Fired != 2 {
			rt.Fatalf("it skipped %d lines, and fired %d times", result.Skipped, result.Rules[0].Fired)
		}
	})
}

// BenchmarkAGigabyte plays 1,000 sessions of a megabyte through three shipped guards, and reports the most memory taken from the system.
func BenchmarkAGigabyte(b *testing.B) {
	r := request(b, "use: [safe-git, protect-files, safe-shell]")
	commands := []string{"git status && git diff --stat", "npm test -- --watch=false | tail -n 40", "grep -rn TODO src", "git push --force origin topic", "cat package.json"}
	for i := range 1000 {
		session := &past{name: fmt.Sprint(i, "-"), branch: "main", cwd: r.ConfigDir}
		for n := 0; session.Len() < 1<<20; n++ {
			session.say("Go on.").run(commands[n%len(commands)]).answer()
			session.call("Read", fields{"file_path": fmt.Sprintf("%s/src/file%d.ts", r.ConfigDir, n)}, strings.Repeat("const line = 'of code'\n", 150))
		}
		if err := disk.Create(filepath.Join(r.ConfigDir, "projects", "shop", fmt.Sprint(i, ".jsonl")), []byte(session.String())); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		result, err := replay.Run(b.Context(), r)
		if err != nil || result.Rules[0].Fired == 0 {
			b.Fatalf("%v, %v", result, err)
		}
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.Sys>>20), "MB")
		b.ReportMetric(float64(result.Calls), "calls")
	}
}
