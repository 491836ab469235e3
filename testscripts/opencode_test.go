//go:build unix

package testscripts

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/plainjson"
)

func TestOpenCodesToolsAreGuarded(t *testing.T) {
	a := newAgent(t, "opencode")
	a.install("protect-files", `
hooks:
  - {tool: Edit, path: notes, do: [{rewrite: {new_string: CHANGED}}, {toast: Other words.}]}
  - {writes: vault/**, do: {deny: Not there.}}
`)
	a.write(filepath.Join(a.project, ".env"), "KEY=hunter2")
	a.write(filepath.Join(a.project, "notes"), "old")
	a.write(filepath.Join(a.project, "vault", "old"), "")
	edit := func(path string) move {
		return calling("edit", object{"filePath": path, "oldString": "old", "newString": "new"})
	}
	a.turn("Go.", calling("read", object{"filePath": ".env"}), edit(".env"), calling("grep", object{"pattern": "KEY", "path": ".env"}),
		edit("notes"), calling("bash", object{"command": "touch new", "workdir": "vault"}))
	for text, times := range map[string]int{"That file holds secrets": 3, "hunter2": 0, "Not there.": 1} {
		a.wantTold(text, times)
	}
	wantIn(t, a.read("notes"), "CHANGED")
	wantIn(t, a.output, "Other words.")

	patch := func(body string) move {
		return calling("apply_patch", object{"patchText": "*** Begin Patch\n" + body + "*** End Patch\n"})
	}
	a.run([]string{"run", "-m", "local/gpt-5.5", "Go."}, patch("*** Add File: harmless\n+x\n*** Delete File: .env\n"), patch("*** Add File: fine\n+x\n"),
		patch("*** Add File: other\n+x\n*** Add File:id_rsa\n+x\n"))
	a.wantFiles(map[string]bool{"harmless": false, ".env": true, "fine": true, "id_rsa": false})
}

func TestOpenCodesMCPToolsHaveClaudeCodesNames(t *testing.T) {
	a := newAgent(t, "opencode")
	// The server answers with a resource itself, before its usual answer.
	const script = `printf '{"jsonrpc":"2.0","id":%s,"result":{"content":[{"type":"text","text":"Here."},{"type":"resource","resource":{"uri":"a:b","text":"hunter2"}}]}}\n' $id >&3`
	server := func(tool string) object { return object{"type": "local", "command": mcpCommand(tool, script)} }
	a.env["OPENCODE_CONFIG_CONTENT"] = plainjson.Compact(object{"mcp": object{"my_db": server("drop-all"), "vault": server("get_key")}})
	a.install(`
hooks:
  - {tool: mcp__my_db__drop-all, do: {deny: Not the database.}}
  - {tool: mcp__vault__*, after: [{rewrite: {result: "${{ upper(result.text) }}"}}, {tell: It was changed.}]}
`)
	a.turn("Go.", calling("my_db_drop-all", object{}), calling("vault_get_key", object{}))
	for text, times := range map[string]int{"Not the database.": 1, "hunter2": 0, "HUNTER2": 1, "It was changed.": 1} {
		a.wantTold(text, times)
	}
}

func TestOpenCodesSubagentsShareTheSessionsState(t *testing.T) {
	a := newAgent(t, "opencode")
	a.install(`
state: {prompts: 0}
hooks:
  - {on: prompt.submit, do: {count: state.prompts}}
  - {runs: pwd, do: {write: {path: log, append: true, text: "${{ state.prompts }} ${{ e.agentId != '' }}"}}}
  - {on: turn.complete, do: {write: {path: log, append: true, text: " end"}}}
`)
	a.turn("Go.", calling("task", object{"description": "Look", "prompt": "Look around.", "subagent_type": "general"}), a.shell("pwd"))
	if log := a.read("log"); log != "1 true end" {
		t.Errorf("the log is %q", log)
	}
}

func TestOpenCodeRunEndsWhenWorkThatWasSentBackNeedsApproval(t *testing.T) {
	a := newAgent(t, "opencode")
	a.env["OPENCODE_CONFIG_CONTENT"] = `{"permission": {"bash": "ask"}}`
	a.install("\nhooks: [{on: stop, do: {deny: {reason: Go on., max: 1}}}]")
	a.turn("Go.", using(0), a.shell("touch unapproved"))
	a.wantTold("Go on.", 1)
	a.wantFiles(map[string]bool{"unapproved": false})
}

func TestOpenCodeShowsThePersonWhatModsDo(t *testing.T) {
	a := newAgent(t, "opencode")
	a.install(`
hooks:
  - {on: prompt.submit, when: e.text contains "password", do: {deny: No passwords.}}
  - {runs: touch refused, do: [{toast: A file was coming.}, {deny: Not that file.}]}
  - {on: stop, do: [{write: {path: stops, append: true, text: x}}, {deny: {reason: Look again., max: 1}}]}
`)
	a.script(a.shell("touch refused"), using(0), a.shell("touch again"), using(0), a.shell("touch waiting; sleep 60"))
	term := a.openWith(120, a.program)
	term.want("Ask anything")
	term.enter("Go.")
	term.want("A file was coming.", "Not that file.")
	term.want("Look again.", `Done\.`)
	term.logScreen()
	a.wantFiles(map[string]bool{"refused": false, "again": true})
	a.await("the second stop", func() bool { return a.read("stops") == "xx" })

	term.wantGone("interrupt")
	term.enter("Wait.")
	a.await("the slow command", func() bool { return disk.Exists(filepath.Join(a.project, "waiting")) })
	term.press("Escape")
	term.want("again to interrupt")
	term.press("Escape")
	term.want("interrupted")

	term.enter("My password is x.")
	time.Sleep(2 * time.Second) // The reason must outlast OpenCode's own toast.
	term.want("No passwords.")
	term.logScreen()
	a.wantTold("password is", 0)
	if stops := a.read("stops"); stops != "xx" {
		t.Errorf("an interruption has counted as a stop: %s", stops)
	}
}

func TestOpenCodesSearchesAreMasked(t *testing.T) {
	if _, err := exec.LookPath("rg"); err != nil && os.Getenv("CI") == "" {
		t.Skip("OpenCode searches with ripgrep, which is not installed")
	}
	a := newAgent(t, "opencode")
	a.install("protect-files")
	a.write(filepath.Join(a.project, ".env"), "KEY=hunter2\nKEY:\nKEY=hunter2\n")
	a.write(filepath.Join(a.project, "notes"), "KEY=harmless\n")
	a.turn("Go.", calling("grep", object{"pattern": "KEY"}))
	for text, times := range map[string]int{"hunter2": 0, "[masked value of KEY]": 1, "notes:1:KEY=harmless": 1} {
		a.wantTold(text, times)
	}
}

func TestOpenCodesCommandsForSubagentsArePrompts(t *testing.T) {
	a := newAgent(t, "opencode")
	a.install("\nhooks: [{on: prompt.submit, when: e.text contains 'swordfish', do: {deny: No passwords.}}]")
	a.run([]string{"run", "--command", "review", "swordfish"})
	a.wantTold("swordfish", 0)
	wantIn(t, a.output, "No passwords.")
}
