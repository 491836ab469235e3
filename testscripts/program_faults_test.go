//go:build unix

package testscripts

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// stubborn ignores TERM, and has a child that does too.
const stubborn = `trap '' TERM; sleep 600 & echo $$ $! >> pids; wait`

func (p *plugin) wantAllGone(t *testing.T, file string, count int) {
	t.Helper()
	pids := strings.Fields(p.read(file))
	if len(pids) != count {
		t.Errorf("%s holds %q", file, pids)
	}
	for _, pid := range pids {
		wantGone(t, pid)
	}
}

func TestKilledClientLeavesNothingRunning(t *testing.T) {
	p := build(t, `
hooks:
  - on: session.start
    do:
      - spawn:
          shell: `+stubborn+`
          lines:
            relay: ${{ line }}
  - tool: Bash
    do:
      - spawn:
          shell: trap 'echo clean > ended; exit' TERM; sleep 600 & echo $$ $! >> pids; wait
          timeout: 10m
`)
	p.script(bash("true"))
	const count = 4
	cmd := p.launch("Bash")
	p.await("the programs", func() bool { return len(strings.Fields(p.read("pids"))) == count })
	time.Sleep(time.Second) // The bridge hears of a program a moment after it has started.
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	if p.wantAllGone(t, "pids", count); p.read("ended") != "clean\n" {
		t.Error("the program got no TERM")
	}
}

func TestInterruptEndsTheProgramsOfAWaitingHook(t *testing.T) {
	p := build(t, `
hooks:
  - runs: touch slow
    do:
      - spawn:
          shell: `+stubborn+`
          id: check
          timeout: 10m
  - runs: touch
    do:
      - toast: Saw ${{ e.command }}.
`)
	term := p.openTerminal(100)
	// The second round shows that the first has given up its id.
	for round := 1; round <= 2; round++ {
		p.script(bash("touch slow"))
		term.say("Go.")
		p.await("the program", func() bool { return len(strings.Fields(p.read("pids"))) == 2*round })
		term.press("Escape")
		p.wantAllGone(t, "pids", 2*round)
		term.want(slices.Repeat([]string{"Interrupted"}, round)...)
	}
	p.script(bash("touch quick"))
	term.say("Again.")
	term.want("Saw touch quick.")
	p.await("the next call", func() bool { _, err := os.Stat(filepath.Join(p.project, "quick")); return err == nil })
	if p.wantFiles(map[string]bool{"slow": false}); len(p.rows(filepath.Join(p.home, ".claude"))) > 0 {
		t.Error("an interrupt was recorded as a fault")
	}
}

func TestUnrulyPrograms(t *testing.T) {
	programs := []struct{ script, timeout, want string }{
		{`exec yes`, "1m", "1048576 sh printed more than its max_output"},
		{`exec yes >&2`, "1m", "0 sh printed more than its max_output"},
		{`tr '\0' x < /dev/zero`, "1m", "1048576 sh printed more than its max_output"},
		{`exec sleep 600`, "1s", "0 sh did not finish within 1s"},
		{stubborn, "1s", "0 sh did not finish within 1s"},
		{`(trap '' TERM; exec sleep 600) & echo $! >> pids; wait`, "1s", "0 sh did not finish within 1s"},
		{`sleep 600 & echo $! >> pids`, "1s", "0 "},
		{`printf 'a\377\376b\342\202'`, "1m", "5 a\uFFFD\uFFFDb\uFFFD"},
	}
	manifest := "hooks:\n  - runs: touch forbidden\n    do: {deny: Not that one.}\n  - runs: echo\n    do:\n"
	for _, program := range programs {
		manifest += fmt.Sprintf("      - {as: ran, spawn: {timeout: %s, shell: %q}}\n", program.timeout, "echo $$ >> pids; "+program.script) +
			"      - toast: '${{ len(ran.stdout) }} ${{ ran.ok ? ran.stdout : ran.error }}.'\n"
	}
	p := build(t, manifest)
	toasts := p.print("Bash", bash("echo x > fine"), bash("touch forbidden"),
		bash("sleep 2; for pid in $(cat pids); do ps -o stat=,args= -p $pid; done | grep -v ^Z > left"))
	for i, program := range programs {
		if len(toasts) != len(programs) || !strings.HasPrefix(toasts[i], program.want) {
			t.Errorf("%s: want %q among %q", program.script, program.want, toasts)
		}
	}
	if p.wantFiles(map[string]bool{"fine": true, "forbidden": false, "left": true}); p.read("left") != "" {
		t.Errorf("still running in the session:\n%s", p.read("left"))
	}
}

func TestFloodingStreamsDoNotHoldUpAGuard(t *testing.T) {
	p := build(t, `
state:
  lines: 0
hooks:
  - on: session.start
    do:
      - spawn:
          shell: echo $$ >> pids; exec yes
          lines:
            count: state.lines
      - spawn:
          shell: echo $$ >> pids; tr '\0' x < /dev/zero
          lines:
            toast: An endless line has ended.
  - runs: touch forbidden
    do:
      - deny: Flooded is ${{ state.lines > 0 }}.
`)
	if toasts := p.print("Bash", bash("sleep 3"), bash("touch forbidden"), bash("touch fine")); len(toasts) > 0 {
		t.Errorf("toasts: %q", toasts)
	}
	p.wantTold("Flooded is true.", 1)
	p.wantFiles(map[string]bool{"fine": true, "forbidden": false})
	p.wantAllGone(t, "pids", 2)
}
