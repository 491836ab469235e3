//go:build unix

package testscripts

import (
	"fmt"
	"net/url"
	"path/filepath"
	"testing"

	"github.com/modctl/modctl/internal/text/plainjson"
)

func TestPisToolsAreGuardedAsItCorrectsTheirPaths(t *testing.T) {
	a := newAgent(t, "pi")
	a.install(`
hooks:
  - {path: ["my keys", "~/vault"], do: {deny: Not that file.}}
  - {tool: Edit, contains: todo, do: {deny: Finish it first.}}
  - {tool: Edit, path: notes, do: [{rewrite: {new_string: CHANGED}}, {toast: Other words.}]}
`)
	secret := filepath.Join(a.project, "my keys")
	for _, path := range []string{secret, filepath.Join(a.home, "vault")} {
		a.write(path, "hunter2")
	}
	a.write(filepath.Join(a.project, "notes"), "one two")
	a.write(filepath.Join(a.project, "code"), "one two")
	var moves []move
	for _, path := range []string{"my keys", "@my keys", "my\u00a0keys", (&url.URL{Scheme: "file", Path: secret}).String(), "~/vault"} {
		moves = append(moves, calling("read", object{"path": path}))
	}
	a.turn("Go.", append(moves,
		calling("edit", object{"path": "code", "edits": []object{{"oldText": "one", "newText": "1"}, {"oldText": "two", "newText": "TODO"}}}),
		calling("edit", object{"path": "code", "oldText": "two", "newText": "TODO"}),
		calling("edit", object{"path": "notes", "edits": []object{{"oldText": "one", "newText": "1"}, {"oldText": "two", "newText": "2"}}}),
		calling("edit", object{"path": "notes", "edits": []object{{"oldText": "one", "newText": "1"}}}))...)
	for text, times := range map[string]int{"Not that file.": len(moves), "hunter2": 0, "Finish it first.": 2, "A mod would change this call": 1} {
		a.wantTold(text, times)
	}
	wantIn(t, a.read("notes"), "CHANGED two")
	wantIn(t, a.output, "Other words.")
}

func TestPisScriptsAndMCPToolsAreGuarded(t *testing.T) {
	a := newAgent(t, "pi")
	command := mcpCommand("drop-all", "touch dropped")
	a.write(filepath.Join(a.configDir(), "mcp.json"),
		plainjson.Compact(object{"mcpServers": object{"my-db": object{"command": command[0], "args": command[1:], "exposure": "direct"}}}))
	a.install("protect-files", "\nhooks: [{tool: [mcp__my-db__drop-all, mcp__my_db__drop_all], do: {deny: Not the database.}}]")
	a.write(filepath.Join(a.project, ".env"), "KEY=hunter2")
	a.write(filepath.Join(a.project, "notes"), "KEY="+madeUpKey)
	script := func(command string) move {
		return calling("codemode", object{"code": fmt.Sprintf("return await tools.bash({command: %q})", command)})
	}
	a.run([]string{"--tools", "+codemode", "-p", "Go."}, calling("mcp__my_db__drop_all", object{}), script("cat .env"), script("grep -r KEY= ."))
	for text, times := range map[string]int{"Not the database.": 1, "That file holds secrets": 1, madeUpKey: 0, "[masked GitHub token]": 1} {
		a.wantTold(text, times)
	}
}

func TestPiAsksThePerson(t *testing.T) {
	a := newAgent(t, "pi")
	a.install(`
hooks:
  - {on: prompt.submit, when: e.text contains "password", do: {deny: No passwords.}}
  - {runs: touch, do: [{toast: A file is coming.}, {ask: Is that wise.}]}
  - {on: stop, do: {deny: {reason: Look again., max: 1}}}
`)
	a.script(a.shell("touch allowed"), a.shell("touch declined"))
	term := a.openWith(120, a.program, "Go.")
	term.want("A file is coming.", "Is that wise.")
	term.logScreen()
	a.wantFiles(map[string]bool{"allowed": false})
	term.press("Enter")
	term.want("touch declined", "Allow this bash call")
	term.press("Escape")
	term.want("The person said no", "Look again.", `Done\.`)
	a.wantFiles(map[string]bool{"allowed": true, "declined": false})
	term.enter("My password is x.")
	term.want("No passwords.")
	term.logScreen()
	a.wantTold("password is", 0)
}
