//go:build unix

package testscripts

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/modctl/modctl/internal/modtest/session"
)

// tamper changes the plugin's entry module.
func (p *plugin) tamper(old, replacement string) {
	p.t.Helper()
	entry := filepath.Join(p.dir, "hooks", "register.js")
	source, err := os.ReadFile(entry)
	if err != nil || !strings.Contains(string(source), old) {
		p.t.Fatalf("register.js has no %q: %v", old, err)
	}
	p.write(entry, strings.Replace(string(source), old, replacement, 1))
}

func TestBugInTheRuntimeRefusesWhatIsGuarded(t *testing.T) {
	t.Parallel()
	for name, bug := range map[string]string{
		"in the bridge": "bridge.ignores = (event) => event === 'tool.call' && null.bug",
		"in the engine": "plan.events['tool.call'].addFields = () => null.bug",
	} {
		t.Run(name, func(t *testing.T) {
			p := build(t, guard)
			p.tamper("\n\ton(", "\n"+bug+"\non(")
			toasts := p.print("Bash,Write", bash("echo x > forbidden"), calling("Write", map[string]any{"file_path": filepath.Join(p.project, "unrelated"), "content": "x"}))
			p.wantFiles(map[string]bool{"forbidden": false, "unrelated": true})
			wantOneToast(t, toasts, "The mod probe failed", "It refuses what it cannot check", "turn it off")
			p.wantTold("The mod probe failed", 1)
		})
	}
}

func TestOptionThatIsSetWronglyNamesItsLine(t *testing.T) {
	p := build(t, "options: {commands: {type: list}}\nhooks:\n  - runs: ${{ options.commands }}\n    do: {deny: Listed.}")
	p.settings(`{"pluginConfigs": {"probe@inline": {"options": {"commands": "make && ls"}}}}`)
	wantOneToast(t, p.print("Bash", bash("touch unchecked")), "probe.yaml:3: an option is set wrongly")
	p.wantFiles(map[string]bool{"unchecked": false})
}

// The client's own regular expressions give up on this one, and then say that it does not match.
func TestPatternThatBacktracksIsNoSilentMiss(t *testing.T) {
	p := build(t, "options: {pattern: {default: '^(?:(a+)+b|a+c)'}}\nhooks: [{tool: Bash, when: e.command matches options.pattern, do: {deny: Matched.}}]")
	p.print("Bash", bash(strings.Repeat("a", 40)+"c"))
	p.wantTold("Matched.", 1)
}

func TestSavedLosesNoCountToOtherSessions(t *testing.T) {
	const sessions, rounds, atOnce = 8, 12, 5
	p := build(t, `
saved: {calls: 0}
hooks:
  - tool: Bash
    do: [{count: saved.calls}, {deny: Counted.}]
  - {tool: Read, do: {deny: "There were ${{ saved.calls }}."}}
`)
	var moves []func() session.Response
	for range sessions * rounds {
		moves = append(moves, func() (all session.Response) {
			for range atOnce {
				all.Calls = append(all.Calls, bash("ls")().Calls...)
			}
			return all
		})
	}
	p.script(moves...)
	var running sync.WaitGroup
	for range sessions {
		cmd := p.launch("Bash")
		running.Go(func() { _ = cmd.Wait() })
	}
	running.Wait()
	p.wantTold("failed", 0)
	p.print("Read", calling("Read", map[string]any{"file_path": filepath.Join(p.project, "README")}))
	p.wantTold("There were 480.", 1)
}

func TestPathIsAbsoluteInAnEventThatIsUsedWhole(t *testing.T) {
	p := build(t, "let: {isKey(call): 'call.path startsWith env.HOME + \"/.ssh\"'}\nhooks: [{tool: Grep, when: isKey(e), do: {deny: Not there.}}]")
	p.print("Grep", calling("Grep", map[string]any{"pattern": "x", "path": "~/.ssh"}))
	p.wantTold("Not there.", 1)
}
