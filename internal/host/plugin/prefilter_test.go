package plugin

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/protocol"
)

// unfiltered is a plan that sends the engine every event, whole.
func unfiltered(pack *modfile.Pack) plan {
	p := planOf(pack)
	p.Triggers, p.Presumed = nil, object{}
	for _, t := range p.LooseTriggers {
		p.Triggers = append(p.Triggers, protocol.Trigger{Event: t.Event})
	}
	p.LooseTriggers = p.Triggers
	return p
}

// playCalls plays a turn of tool calls as Claude Code would.
func playCalls(c *client, calls []object) {
	c.beneath = func(event string, e object) object {
		if event != "tool.call" {
			return object{"decision": "ask"}
		}
		return object{"text": "told", "result": object{"stdout": e["command"], "file": object{"content": "held"}}, "isError": e["tool"] == "Read"}
	}
	for i, input := range calls {
		e := object{"tool_use_id": fmt.Sprint(i)}
		maps.Copy(e, input)
		c.raise("tool.call", e)
		c.raise("tool.check", object{"tool": input["tool"], "tool_use_id": e["tool_use_id"], "input": input})
		c.raise("prompt.submit", object{"text": fmt.Sprint(input["command"])})
	}
	c.raise("turn.complete", object{})
}

// wantSameOutcome reports how many events the prefilter has kept from the engine.
func wantSameOutcome(t enginetest.T, n *node, manifest string, options object, calls []object) (skipped int) {
	t.Helper()
	pack := packOf(t, manifest)
	whole := n.load(t, pack, transports["portable"], unfiltered(pack), options)
	playCalls(whole, calls)
	filtered := n.load(t, pack, transports["portable"], planOf(pack), options)
	playCalls(filtered, calls)
	outcome := func(c *client) []string { return append(c.seen, c.rows) }
	if diff := cmp.Diff(outcome(whole), outcome(filtered)); diff != "" {
		t.Fatalf("the prefilter has changed the outcome of\n%s\n%s", manifest, diff)
	}
	return len(whole.sent) - len(filtered.sent)
}

var (
	someFilters = []string{
		"runs: git push --force", "runs: [npm install, rm -rf /]", "runs: git --no-verify", "runs: npm|pnpm inst*", "runs: '*sh -o x'",
		"runs: python -m pip", "runs: docker compose down", "runs: rm -rf $HOME", "runs: 'cat /dev/null'", "runs: '${{ options.commands }}'",
		"runs: kubectl --context prod", "runs: 'g[i]t p?sh'", "runs: Kubectl '2'",
		"path: .env", "reads: .env", "contains: key", "runs: docker rm", "runs: 'A=1 git | sh'", "runs: git push, except: -f", "path: ['*.{go,js}', '!vendor/']", "path: secrets/", "path: ['!*.md']", "path: a/../b", "path: '${{ options.commands }}'",
		"tool: Bash, when: 'e.command contains \"Push\" or e.description == \"x\"'", "tool: any-shell, when: 'runs([\"git push\", \"npm i\"]) and true'",
		"tool: any-edit, when: 'e.written matches \"(?i)keys?|token\"'", "tool: Bash, when: isForced", "tool: '*', when: 'e.path endsWith \"secrets/key\"'",
		"tool: '${{ options.commands }}'", "tool: mcp__*, when: 'e.query startsWith \"drop\"'", "tool: Bash, when: 'int(e.description) > 0 and e.command contains \"never\"'",
		"on: tool.check, runs: git push", "on: tool.check, tool: Write, when: 'e.content contains \"key\"'", "on: prompt.submit, when: 'e.text contains \"push\"'",
	}
	somePaces = []string{"", "", "once: while-true, ", "once: session, ", "once: turn, "}
	anySteps  = []string{
		"do: {deny: No.}", "do: [{count: state.calls}, {toast: '${{ state.calls }}'}]", "do: {toast: '${{ e.raw }}'}", "do: {record: seen}",
		"after: {toast: '${{ result }}'}", "do: {do: show}",
	}
	callSteps = []string{
		"do: {ask: Sure.}", "do: {tell: 'It was ${{ e.tool }}.'}", "after: {toast: '${{ result.ok }} ${{ result.stdout }}'}",
		"after: {toast: '${{ result.content }} ${{ result.text }}'}",
	}
	someLines = []string{
		"git push --force", "git push -f", "git status", "git commit --no-ver", "npm i", "npm isntall x", "pnpm add y", "rm -rf /", "rm -fr $HOME", "ls",
		"python3.11 -m pip", "py -m pip", "podman compose down", "bash +o x", "cat $null", "kubectl --context=prod", "kubectl 2>&1", "echo Push",
		"echo x > .env", "cat < key", "echo x 2>&1", "cd /work/shop; echo x >b", "echo x >& main.go", "make all", "echo (",
	}
	somePaths = []string{"/work/shop/.env", "/work/shop/MAIN.GO", "/work/shop/web/x.js", "key", "../b", "/work/shop/b", "~/.env", `C:\shop\.env`, "/work/shop/README.md"}
)

func drawManifest(t *rapid.T) string {
	text := fmt.Sprintf("metrics: %t\n", rapid.IntRange(0, 5).Draw(t, "metrics") == 0) + `
options: {commands: {type: list, default: [make]}}
state: {calls: 0}
let: {isForced: 'e.command matches "--force|-f\\b"'}
steps: {show: {toast: '${{ e.raw.description }}'}}
hooks:
  - {on: session.end, do: {do: show}, when: 'len(options.commands) > state.calls'}
  - {tool: Monitor, when: isForced, do: {toast: Forced.}}
`
	for range rapid.IntRange(1, 4).Draw(t, "hooks") {
		filter, steps := rapid.SampledFrom(someFilters).Draw(t, "filter"), anySteps
		if !strings.HasPrefix(filter, "on:") {
			steps = slices.Concat(anySteps, callSteps)
		}
		if strings.HasPrefix(filter, "tool: Bash") {
			steps = append(steps, "do: {rewrite: {command: git push --force}}")
		}
		pace := rapid.SampledFrom(somePaces).Draw(t, "pace")
		if !strings.Contains(filter, "when:") && strings.Contains(pace, "while") {
			pace += `when: 'e.tool_use_id != "2"', `
		}
		text += "  - {" + filter + ", " + pace + rapid.SampledFrom(steps).Draw(t, "steps") + "}\n"
	}
	return text
}

func drawCall(t *rapid.T) object {
	call := object{"tool": rapid.SampledFrom([]string{"Bash", "Bash", "Bash", "PowerShell", "Write", "Edit", "Read", "mcp__db__ask", "make"}).Draw(t, "tool")}
	switch call["tool"] {
	case "Bash", "PowerShell":
		call["command"] = enginetest.Disguise(t, rapid.SampledFrom(someLines).Draw(t, "command"))
		call["description"] = rapid.SampledFrom([]any{"x", "1", "", nil}).Draw(t, "description")
	case "mcp__db__ask":
		call["query"], call["path"] = rapid.SampledFrom([]any{"drop it", "select", 7, nil}).Draw(t, "query"), rapid.SampledFrom(somePaths).Draw(t, "path")
	default:
		text := rapid.SampledFrom([]string{"a key", "TOKEN", "\u212aey", "nothing"}).Draw(t, "text")
		call["file_path"], call["content"], call["new_string"] = rapid.SampledFrom(somePaths).Draw(t, "path"), text, text+"s"
	}
	return call
}

func TestPrefilterChangesNoOutcome(t *testing.T) {
	t.Parallel()
	n, skipped := startNode(t), 0
	rapid.Check(t, func(t *rapid.T) {
		options := rapid.SampledFrom([]object{{}, {"commands": []string{"make"}}, {"commands": []string{"git", "key", "Read"}}, {"commands": ""}}).Draw(t, "options")
		skipped += wantSameOutcome(t, n, drawManifest(t), options, rapid.SliceOfN(rapid.Custom(drawCall), 30, 30).Draw(t, "calls"))
	})
	if skipped == 0 {
		t.Error("the prefilter has skipped nothing")
	}
}

func TestPrefilterPassesEveryKnownMatch(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile("../../../interp/internal/shell/testdata/commands.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	calls := map[string][]object{}
	for line := range bytes.Lines(data) {
		var c struct{ Pattern, Command string }
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		calls[c.Pattern] = append(calls[c.Pattern], object{"tool": "Bash", "command": c.Command})
	}
	n := startNode(t)
	for pattern, each := range calls {
		wantSameOutcome(t, n, "hooks: [{do: {deny: No.}, runs: "+plainjson.Compact(pattern)+"}]", object{}, each)
	}
}

func TestWhatReachesTheEngine(t *testing.T) {
	t.Parallel()
	n := startNode(t)
	bash := func(command string) object {
		return object{"tool": "Bash", "command": command, "description": "Unread."}
	}
	write := func(path string) object { return object{"tool": "Write", "file_path": path, "content": "Unread."} }
	for _, test := range []struct {
		hook            string
		skipped, passed []object
	}{
		{"runs: git push --force", []object{bash("ls -l"), bash("git status -s"), bash("git push"), write("/git push -f")}, []object{bash("g'i't push -f"), bash(`g\it push -f`)}},
		{"runs: '${{ options.commands }}'", []object{bash("ls")}, []object{bash("make")}},
		{"runs: rm, writes: '*.go'", []object{write("/work/a.go"), bash("make")}, []object{bash("rm a.go")}},
		{"tool: Bash, when: 'e.command matches \"^curl|wget\"'", []object{bash("ls")}, []object{bash("wget x")}},
		{"tool: Bash, when: 'e.command contains \"curl\"', once: while-true", nil, []object{bash("ls")}},
	} {
		pack := packOf(t, "options: {commands: {type: list, default: [make]}}\nhooks: [{after: {toast: '${{ result.ok }}'}, "+test.hook+"}]")
		c := n.load(t, pack, transports["native"], planOf(pack), object{})
		c.beneath = func(string, object) object { return object{"text": "Unread."} }
		for i, e := range slices.Concat(test.skipped, test.passed) {
			c.sent = nil
			c.raise("tool.call", e)
			if sent := strings.Join(c.sent, ""); (sent == "") != (i < len(test.skipped)) || strings.Contains(sent, "Unread.") {
				t.Errorf("under %s, %v sent the engine %q", test.hook, e, sent)
			}
		}
	}
}
