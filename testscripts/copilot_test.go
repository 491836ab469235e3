//go:build unix

package testscripts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/text/plainjson"
)

func TestCopilotsFileToolsAreGuarded(t *testing.T) {
	a := newAgent(t, "copilot")
	a.install("protect-files", "\nhooks: [{writes: old.txt, tool: Write, do: [{rewrite: {path: \"${{ session.root }}/new.txt\"}}, {toast: Sent elsewhere.}]}]")
	secret := filepath.Join(a.project, ".env")
	a.write(secret, "KEY=hunter2")
	a.write(filepath.Join(a.project, "notes"), "KEY=harmless\nKEY="+madeUpKey)
	search := func(paths any) func() session.Response {
		return calling("grep", object{"pattern": "KEY", "paths": paths, "output_mode": "content"})
	}
	a.turn("Go.", calling("view", object{"path": ".env"}), calling("edit", object{"path": secret, "old_str": "KEY", "new_str": "X"}),
		search(".env"), search([]string{"notes", secret}), search([]string{"notes"}), a.create("old.txt", "A"))
	for text, times := range map[string]int{"That file holds secrets": 4, "hunter2": 0, madeUpKey: 0, "KEY=harmless": 1} {
		a.wantTold(text, times)
	}
	a.wantFiles(map[string]bool{"old.txt": false, "new.txt": true})
	if !strings.Contains(a.output, "Sent elsewhere.") {
		t.Error("the toast was not shown")
	}

	a.env["COPILOT_MODEL"] = "gpt-5.5" // This one edits with patches.
	a.turn("Go.", patch("*** Add File: harmless\n+x\n*** Delete File: .env\n"), patch("*** Add File: fine\n+x\n"),
		patch("*** Add File: other\n+x\n*** Add File:id_rsa\n+x\n"))
	a.wantFiles(map[string]bool{"harmless": false, ".env": true, "fine": true, "id_rsa": false})
}

func TestCopilotsSubagentsShareTheSessionsState(t *testing.T) {
	a := newAgent(t, "copilot")
	a.install(`
state: {prompts: 0}
hooks:
  - {on: prompt.submit, do: {count: state.prompts}}
  - {runs: pwd, do: {write: {path: log, text: "${{ state.prompts }} ${{ e.agentId != '' }}"}}}
`)
	task := calling("task", object{"description": "Look", "prompt": "Look around.", "agent_type": "general-purpose", "name": "looker", "mode": "sync"})
	a.turn("Go.", task, task, a.shell("pwd"))
	if log := a.read("log"); log != "1 true" {
		t.Errorf("the subagent of a subagent saw %q", log)
	}
}

func TestCopilotRunsNoToolWithoutModctl(t *testing.T) {
	a := newAgent(t, "copilot")
	a.install("safe-git")
	a.wantDoctor("hook copilot")
	if err := os.Remove(filepath.Join(a.home, ".copilot", "modctl", "modctl")); err != nil {
		t.Fatal(err)
	}
	a.wantDoctor("is missing")
	a.turn("Go.", a.shell("touch pushed; git push --force"))
	a.modctl("uninstall", "--host", "copilot", "safe-git")
	for _, name := range []string{"hooks", "modctl"} {
		if _, err := os.Stat(filepath.Join(a.home, ".copilot", name)); err == nil {
			t.Errorf("uninstall has left %s", name)
		}
	}
	a.turn("Go.", a.shell("touch after"))
	a.wantFiles(map[string]bool{"pushed": false, "after": true})
}

func TestAProjectsHookForClaudeHoldsInCopilot(t *testing.T) {
	a := newAgent(t, "copilot")
	a.env["COPILOT_ALLOW_ALL"] = "true" // It trusts the folder.
	a.write(filepath.Join(a.project, "guard.yaml"), "hooks: [{runs: touch refused, do: {deny: Not that file.}}]")
	entry := []object{{"hooks": []object{{"type": "command", "command": modctl(t) + " hook --host claude guard.yaml"}}}}
	a.write(filepath.Join(a.project, ".claude", "settings.json"), plainjson.Compact(object{"hooks": object{"SessionStart": entry, "PreToolUse": entry}}))
	a.turn("Go.", a.shell("touch refused"), a.shell("touch fine"))
	a.wantFiles(map[string]bool{"refused": false, "fine": true})
	a.wantTold("Not that file.", 1)
	if !strings.Contains(a.output, "was set up for Claude Code") {
		t.Error("the person was not told")
	}
}

func TestCopilotAsksThePerson(t *testing.T) {
	a := newAgent(t, "copilot")
	a.env["COPILOT_ALLOW_ALL"] = "true"
	a.install("\nhooks: [{runs: touch asked, do: [{toast: A file is coming.}, {ask: Is that wise.}]}]")
	a.script(a.shell("touch asked"))
	term := a.openWith(120, a.program, "-i", "Go.")
	term.want("A file is coming.", "Is that wise.")
	term.logScreen()
	a.wantFiles(map[string]bool{"asked": false})
	term.press("Enter")
	term.want(`Done\.`)
	a.wantFiles(map[string]bool{"asked": true})

	// A signal would end only npm's launcher, and leave the program writing into a home that is being removed.
	term.press("-l", "/exit")
	term.want("❯ /exit")
	for deadline := time.Now().Add(time.Minute); term.command("send-keys", "Enter").Run() == nil; time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("Copilot does not exit")
		}
	}
}
