//go:build unix

package testscripts

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/modtest/session"
)

const guard = `
hooks:
  - tool: Bash
    when: e.command contains "forbidden"
    do:
      - record: stopped
      - deny: Défendu 🚫
`

func TestDeniedCommandDoesNotRun(t *testing.T) {
	p := build(t, guard)
	p.print("Bash", bash("echo x > forbidden"), bash("echo x > fine"))
	if p.read("forbidden") != "" || p.read("fine") != "x\n" {
		t.Errorf("forbidden holds %q and fine holds %q", p.read("forbidden"), p.read("fine"))
	}
	p.wantTold("Défendu 🚫", 1)
}

func TestUnmatchedCallMeetsThePermissionCheck(t *testing.T) {
	p := build(t, guard)
	p.print("Read", bash("echo x > fine"))
	if p.read("fine") != "" {
		t.Error("the command ran without approval")
	}
	p.wantTold("fine' needs approval", 1)
}

const advisor = `
hooks:
  - tool: Bash
    when: onlyRuns("touch")
    do:
      - allow: Touching is fine.
  - on: tool.check
    runs: mkdir
    do:
      - ask: Really make a folder?
`

func (p *plugin) wantFiles(want map[string]bool) {
	p.t.Helper()
	for name, exists := range want {
		if _, err := os.Stat(filepath.Join(p.project, name)); (err == nil) != exists {
			p.t.Errorf("%s: exists is not %t; the model was told %.200q", name, exists, p.told)
		}
	}
}

func TestAskAndAllowKeepThePersonsRules(t *testing.T) {
	p := build(t, advisor)
	p.settings(`{"permissions": {"deny": ["Bash(touch denied)", "Bash(mkdir denied-too)"], "ask": ["Bash(touch asked)"]}}`)
	p.print("Read", bash("touch allowed"), bash("touch denied"), bash("touch asked"), bash("mkdir denied-too"), bash("touch a; cp README copy"))
	p.wantFiles(map[string]bool{"allowed": true, "denied": false, "asked": false, "denied-too": false, "a": false, "copy": false})
	// Had the ask replaced the rule, its reason would be the refusal.
	p.wantTold("Really make a folder?", 0)
}

func TestAskIsARefusalWithNobodyThere(t *testing.T) {
	p := build(t, advisor)
	p.env["IS_SANDBOX"] = "1" // Without it, root may not bypass permissions.
	for _, p.mode = range []string{"default", "bypassPermissions"} {
		p.print("Bash", bash("mkdir folder"))
		p.wantFiles(map[string]bool{"folder": false})
		p.wantTold("Really make a folder?", 1)
	}
}

func TestListOptionAsTheClientStoresIt(t *testing.T) {
	p := build(t, "options: {commands: {type: list}}\nhooks:\n  - runs: ${{ options.commands }}\n    do: {deny: Listed.}")
	p.settings(`{"pluginConfigs": {"probe@inline": {"options": {"commands": "git push, make"}}}}`)
	p.print("Bash", bash("make all"), bash("git push"), bash("ls"))
	p.wantTold("Listed.", 2)
}

func TestVeryLargeEventIsJudged(t *testing.T) {
	p := build(t, "hooks: [{tool: Write, when: 'e.content contains \"secret\"', do: {deny: It has one.}}]")
	p.print("Write", calling("Write", map[string]any{"file_path": filepath.Join(p.project, "big"), "content": strings.Repeat("é", 17<<20) + "secret"}))
	p.wantTold("It has one.", 1)
}

func TestLongPromptWithoutAKeyGoesThrough(t *testing.T) {
	p := buildShipped(t, "no-pasted-keys")
	cmd := exec.CommandContext(t.Context(), pinnedClaude(t), append(p.loading(), "-p")...)
	cmd.Dir, cmd.Env, cmd.Stdin = p.project, claude.Environ(p.env), strings.NewReader(strings.Repeat("Fifteen letters\n", 20_000)+"The end.")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	p.wantTold("The end.", 1)
}

func TestRowIsOnDisk(t *testing.T) {
	p := build(t, guard)
	p.print("Bash", bash("forbidden"))
	rows := p.rows(filepath.Join(p.home, ".claude"))
	if len(rows) != 1 {
		t.Fatalf("the rows are %v", rows)
	}
	row := rows[0]
	if _, err := time.Parse("2006-01-02T15:04:05.000Z", fmt.Sprint(row["t"])); err != nil || len(fmt.Sprint(row["session"])) != 36 {
		t.Errorf("t is %v and session is %v", row["t"], row["session"])
	}
	want := map[string]any{"v": 2.0, "t": row["t"], "mod": "probe", "event": "stopped", "ver": "0.1.0", "session": row["session"], "project": "shop"}
	if diff := cmp.Diff(want, row); diff != "" {
		t.Error(diff)
	}
}

func TestManyRowsInAnotherConfigDir(t *testing.T) {
	p := build(t, `
hooks:
  - on: prompt.submit
    do:
      - spawn:
          run: seq 300
          lines:
            - record:
                event: line
                n: ${{ int(line) }}
            - when: line == "300"
              spawn: touch finished
`)
	p.env["CLAUDE_CONFIG_DIR"] = filepath.Join(p.home, "other config")
	p.print("Bash", bash("until [ -e finished ]; do sleep 0.1; done"))
	rows := p.rows(p.env["CLAUDE_CONFIG_DIR"])
	for i, row := range rows {
		if row["n"] != float64(i+1) {
			t.Fatalf("row %d is %v", i+1, row)
		}
	}
	if len(rows) != 300 {
		t.Errorf("there are %d rows", len(rows))
	}
}

func TestFailedRecordToastsOnce(t *testing.T) {
	p := build(t, guard)
	p.write(filepath.Join(p.home, ".claude", "mods"), "a file, where the folder should be")
	p.wantWritesToFail("ENOTDIR", bash("forbidden 1"), bash("forbidden 2"))
	p.wantTold("Défendu 🚫", 2)
}

// wantWritesToFail plays some moves, and checks for one toast about the records and one about the log.
// Both are written in the background, so the model holds its answer back until their toasts have shown.
func (p *plugin) wantWritesToFail(why string, moves ...move) {
	t := p.t
	t.Helper()
	answers := make(chan struct{})
	answer := sync.OnceFunc(func() { close(answers) })
	defer time.AfterFunc(time.Minute, answer).Stop()
	p.script(append(moves, func() session.Response { <-answers; return using(0)() })...)
	cmd := p.client(t.Context(), p.printing("Bash")...)
	out, err := cmd.StdoutPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	var toasts []string
	for rows := json.NewDecoder(out); rows.More(); {
		var row struct{ Subtype, Text string }
		if err := rows.Decode(&row); err != nil {
			t.Fatal(err)
		} else if row.Subtype == "ui_toast" {
			toasts = append(toasts, row.Text)
		}
		if len(toasts) == 2 {
			answer()
		}
	}
	if err := cmd.Wait(); err != nil {
		t.Fatal(err)
	}
	want := []string{"The mod probe cannot write its log of decisions: " + why, "The mod probe cannot write its records: " + why}
	if diff := cmp.Diff(want, slices.Sorted(slices.Values(toasts))); diff != "" {
		t.Error(diff)
	}
}

func TestLargeEvent(t *testing.T) {
	p := build(t, `
hooks:
  - tool: Write
    do:
      - spawn:
          run: wc -c
          stdin: ${{ e.content }}
        as: size
      - deny: ${{ trim(size.stdout) }} bytes, ${{ len(e.content) }} characters, ending in ${{ e.content[-2:] }}
`)
	// The odd length makes pieces end inside surrogate pairs.
	content := strings.Repeat("a🎉", 1_500_000) + "é!"
	p.print("Write", calling("Write", map[string]any{"file_path": filepath.Join(p.project, "big"), "content": content}))
	p.wantTold("7500003 bytes, 3000002 characters, ending in é!", 1)
}

func TestPrintWaitsForBackgroundWorkAndRelays(t *testing.T) {
	p := build(t, `
hooks:
  - on: turn.complete
    when: e.answer == "First."
    do:
      - relay: One more thing.
      - background: true
        spawn:
          shell: sleep 2; echo done > background
`)
	p.print("Bash", func() session.Response { return session.Response{Text: "First."} })
	p.wantTold("One more thing.", 1)
	if p.read("background") != "done\n" {
		t.Error("the client exited under the background step")
	}
}

func TestStreamAndItsChildrenEndWithTheClient(t *testing.T) {
	p := build(t, `
hooks:
  - on: session.start
    do:
      spawn:
        shell: |
          trap 'echo clean > ended; exit' TERM
          sleep 600 &
          echo $$ $! > pids
          wait
        restart: 1s
        lines:
          relay: ${{ line }}
`)
	if toasts := p.print("Bash", bash("until [ -s pids ]; do sleep 0.1; done")); len(toasts) > 0 {
		t.Errorf("toasts: %q", toasts)
	}
	pids := strings.Fields(p.read("pids"))
	if len(pids) != 2 || p.read("ended") != "clean\n" {
		t.Errorf("pids holds %q and ended holds %q", pids, p.read("ended"))
	}
	for _, pid := range pids {
		wantGone(t, pid)
	}
}

func wantGone(t *testing.T, pid string) {
	t.Helper()
	id, _ := strconv.Atoi(pid)
	for range 100 {
		stat, _ := os.ReadFile("/proc/" + pid + "/stat")
		if errors.Is(syscall.Kill(id, 0), syscall.ESRCH) || strings.Contains(string(stat), ") Z") {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Errorf("process %s is still running", pid)
}

func TestRunawayChildDoesNotOutlastTheTimeout(t *testing.T) {
	p := build(t, `
hooks:
  - tool: Bash
    do:
      - spawn:
          shell: setsid sh -c 'until [ -e over ] || [ ! -e README ]; do sleep 0.1; done' & sleep 600
          timeout: 1s
        as: slow
      - toast: ${{ slow.error }}
`)
	wantOneToast(t, p.print("Bash", bash("touch over")), "did not finish within 1s")
}

func TestAuditNamesOnlyWhatTheModUses(t *testing.T) {
	p := build(t, guard)
	audit := string(p.claude("plugin", "validate", p.dir))
	if hooks := regexp.MustCompile(`hooks: (.*tool\.call.*)`).FindStringSubmatch(audit); hooks == nil || hooks[1] != `session.end, session.start, turn.start, tool.call{tool=/"^(?:Bash|PowerShell)$"/isu}, tool.check{tool_use_id=/":preamble-"/}` {
		t.Errorf("the hooks are %q", hooks)
	}
	for _, unused := range []string{"$.prompt.submit", "$.process", "$.session.model", "without .catch", " may "} {
		if before, _, _ := strings.Cut(audit, "Plugin directory checks"); strings.Contains(before, unused) {
			t.Errorf("the audit has %q:\n%s", unused, before)
		}
	}
}
