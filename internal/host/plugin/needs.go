package plugin

import (
	"fmt"
	"regexp"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A need is what the bridge uses of Claude Code for one purpose. Claude Code
// audits a plugin by reading its calls on $, so only the needed ones are written.
type need struct {
	// calls are entries of the Host type in js/types.d.ts.
	calls     []string
	events    []string
	variables []string
}

func calling(calls ...string) need { return need{calls: calls} }

const (
	statCall  = "stat: (path) => $.fs.stat(path, { resolve: true })"
	readCall  = "readFile: (path, as) => $.fs.read(path, { as })"
	writeCall = "write: (path, data, condition) => $.fs.write(path, data, condition)"
	usageCall = "usage: (args) => $.session.usage(args)"
)

var (
	processCalls = []string{
		"open: ({ argv, cwd, env }) => $.process.open({ argv, cwd, env })",
		"run: ({ argv, cwd, env, stdin, timeoutMs }) => $.process.run(argv, { cwd, env, stdin, timeoutMs })",
		"send: (args) => $.process.send(args)",
		"read: (args) => $.process.read(args)",
		"signal: (args) => $.process.signal(args)",
	}
	configVariables = []string{"CLAUDE_CONFIG_DIR", "HOME", "USERPROFILE"}
)

// engineNeeds is what it takes to watch the engine and to say when it fails.
var engineNeeds = need{
	calls: []string{
		"log: (text) => $.ui.log(text)",
		"pluginRoot: () => $.plugin.root",
		"sleep: (ms, signal) => $.clock.sleep(ms, { signal })",
		"toast: (text, timeoutMs) => $.ui.toast(text, { timeoutMs })",
	},
	events: []string{lang.SessionStart.Name},
}

// needs is keyed by the names in a manifest's Ops and Reads.
var needs = map[string]need{
	protocol.Hold{}.Op(): {
		calls:  []string{"waitUntil: (work) => $.session.waitUntil(work)"},
		events: []string{lang.SessionEnd.Name},
	},
	protocol.Idle{}.Op():   {events: []string{lang.TurnStart.Name, lang.TurnComplete.Name, lang.SessionEnd.Name}},
	protocol.Submit{}.Op(): calling("submit: (prompt) => $.prompt.submit(prompt)"),
	protocol.Record{}.Op(): {
		calls: []string{
			writeCall,
			"rename: (from, to) => $.fs.rename(from, to)",
			"sessionId: () => $.session.id()",
			"sessionRoot: () => $.session.root()",
		},
		variables: configVariables,
	},
	protocol.Start{}.Op(): {
		calls: append([]string{
			"hookEnv: () => $.process.hookEnv()",
			"end: (args) => $.process.end(args)",
			"exists: (path) => $.fs.exists(path)",
		}, processCalls...),
		events: []string{lang.SessionEnd.Name},
	},
	protocol.Open{}.Op():    calling("openPane: (pane) => $.ui.open(pane)"),
	protocol.Close{}.Op():   calling("closePane: (id) => $.ui.close({ id })"),
	protocol.Redraw{}.Op():  calling(`redraw: () => $.ui.invalidate("ui.render")`, "elements: (e) => $.ui.resolve(e)"),
	protocol.Command{}.Op(): calling("addCommand: (command) => $.command.register(command)"),
	protocol.Tool{}.Op():    calling("addTool: (tool) => $.tool.register(tool)"),
	protocol.Fetch{}.Op():   calling("fetch: (url, init) => $.http.fetch(url, init)"),
	protocol.Model{}.Op(): calling(
		"complete: (request, signal) => $.model.complete(request, { signal })",
		"classify: (text, labels) => $.model.classify(text, labels)",
	),
	protocol.Stat{}.Op():      calling(statCall),
	protocol.List{}.Op():      calling("list: (path) => $.fs.list(path)"),
	protocol.ReadFile{}.Op():  calling(readCall),
	protocol.WriteFile{}.Op(): calling(statCall, readCall, writeCall),
	protocol.Which{}.Op():     {calls: []string{statCall}, variables: []string{"PATH", "PATHEXT"}},
	protocol.Load{}.Op():      calling("load: (key) => $.store.get(key, { isVersioned: true })"),
	protocol.Save{}.Op():      calling("save: (key, value, ifVersion) => $.store.set(key, value, { ifVersion })"),

	"result.ran":          {events: []string{lang.OwnTool.Name}},
	"result":              {events: []string{lang.OwnTool.Name}},
	"session.usage":       calling(usageCall),
	"session.breakdown":   calling(usageCall),
	"session.agents":      calling("agents: () => $.agent.list()"),
	"session.messages":    calling("messages: () => $.session.messages()"),
	"session.id":          calling("sessionId: () => $.session.id()"),
	"session.root":        calling("sessionRoot: () => $.session.root()"),
	"session.repo":        calling("sessionRepo: () => $.session.repo()"),
	"session.cwd":         calling("sessionCwd: () => $.session.cwd()"),
	"session.model":       calling("sessionModel: () => $.session.model()"),
	"session.interactive": calling("sessionSurface: () => $.session.surface()"),
	"session.configDir":   {variables: configVariables},
}

// skillNeeds is what it takes for a trigger to hold inside skills too. js/skills.js says why.
func skillNeeds(t protocol.Trigger, p plan) need {
	switch {
	case t.Event == lang.ToolCall.Name && t.Guards && regexp.MustCompile("(?i)"+t.Tools).MatchString("Bash"):
		return need{events: []string{"classic.PreSkillShellCommand"}}
	case t.Event == lang.PromptSubmit.Name && p.BuiltInSkills != nil:
		return need{events: []string{"classic.UserPromptExpansion", lang.CommandRun.Name}, calls: []string{"commands: () => $.command.list()"}}
	case t.Event == lang.PromptSubmit.Name:
		return need{events: []string{"classic.UserPromptExpansion"}}
	}
	return need{}
}

// keeping is what it takes for values to outlive a reload. /clear empties $.state, so it is filled again then.
func keeping(plugin string) need {
	ref := fmt.Sprintf(`{ plugin: %q, key: "kept" }`, plugin)
	return need{
		calls:  []string{"recall: () => $.state.get(" + ref + ")", "keep: (kept) => $.state.set(" + ref + ", kept)"},
		events: []string{lang.ClassicSessionStart.Name},
	}
}
