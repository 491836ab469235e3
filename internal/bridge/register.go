package bridge

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"slices"
	"text/template"

	"github.com/modctl/modctl/internal/modfile"
	"github.com/modctl/modctl/interp/protocol"
)

//go:embed register.js.tmpl
var registerSource string

var registerTemplate = template.Must(template.New("register.js").
	Funcs(template.FuncMap{"json": func(v any) (string, error) {
		text, err := json.MarshalIndent(v, "", "  ")
		return string(text), err
	}}).
	Parse(registerSource))

// A need is what the bridge uses of Claude Code for one purpose. Claude Code
// audits a plugin by reading its calls on $, so only the needed ones are written.
type need struct {
	// calls are entries of the Host type in js/types.d.ts.
	calls     []string
	events    []string
	variables []string
}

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

// engineNeeds is what it takes to hold the engine and to say when it fails.
var engineNeeds = need{
	calls: append([]string{
		"log: (text) => $.ui.log(text)",
		"pluginRoot: () => $.plugin.root",
		"sleep: (ms, signal) => $.clock.sleep(ms, { signal })",
		"toast: (text, timeoutMs) => $.ui.toast(text, { timeoutMs })",
	}, processCalls...),
	events: []string{"session.start"},
}

// needs is keyed by the names in a manifest's Ops and Reads.
var needs = map[string]need{
	protocol.Hold{}.Op(): {
		calls:  []string{"waitUntil: (work) => $.session.waitUntil(work)"},
		events: []string{"session.end"},
	},
	protocol.Idle{}.Op():   {events: []string{"turn.start", "turn.complete", "session.end"}},
	protocol.Submit{}.Op(): {calls: []string{"submit: (prompt) => $.prompt.submit(prompt)"}},
	protocol.Record{}.Op(): {
		calls: []string{
			"write: (path, text) => $.fs.write(path, text)",
			"rename: (from, to) => $.fs.rename(from, to)",
			"sessionId: () => $.session.id()",
			"sessionRoot: () => $.session.root()",
		},
		variables: configVariables,
	},
	protocol.Start{}.Op(): {
		calls: []string{
			"hookEnv: () => $.process.hookEnv()",
			"end: (args) => $.process.end(args)",
			"exists: (path) => $.fs.exists(path)",
		},
		events: []string{"session.end"},
	},
	"session.id":          {calls: []string{"sessionId: () => $.session.id()"}},
	"session.root":        {calls: []string{"sessionRoot: () => $.session.root()"}},
	"session.repo":        {calls: []string{"sessionRepo: () => $.session.repo()"}},
	"session.cwd":         {calls: []string{"sessionCwd: () => $.session.cwd()"}},
	"session.model":       {calls: []string{"sessionModel: () => $.session.model()"}},
	"session.interactive": {calls: []string{"sessionSurface: () => $.session.surface()"}},
	"session.configDir":   {variables: configVariables},
}

// plan is the Plan type in js/types.d.ts.
type plan struct {
	Name          string    `json:"name"`
	Protocol      int       `json:"protocol"`
	MaxEventBytes int       `json:"maxEventBytes"`
	Engine        string    `json:"engine"`
	Dir           string    `json:"dir"`
	Triggers      []trigger `json:"triggers"`
	File          string    `json:"file"`
	Source        string    `json:"source"`
}

type trigger struct {
	Event        string `json:"event"`
	Tools        string `json:"tools,omitempty"`
	Guards       bool   `json:"guards,omitempty"`
	GuardsResult bool   `json:"guardsResult,omitempty"`
}

// register writes the plugin's entry module.
func register(mod *modfile.Mod) ([]byte, error) {
	p := plan{
		Name: mod.Manifest.Name, Protocol: protocol.Version, MaxEventBytes: protocol.MaxEventBytes,
		Engine: enginePath(), Dir: shippedDir, File: mod.Base(), Source: mod.Text,
	}
	all := []need{engineNeeds, {variables: mod.Manifest.Variables()}}
	for _, name := range slices.Concat(mod.Manifest.Ops, mod.Manifest.Reads) {
		all = append(all, needs[name])
	}
	for _, t := range mod.Manifest.Triggers {
		p.Triggers = append(p.Triggers, trigger(t))
		all = append(all, need{events: []string{t.Event}})
	}
	if mod.Manifest.Advises {
		all = append(all, need{events: []string{"tool.check"}})
	}
	events := gather(all, func(n need) []string { return n.events })
	isStream := func(event string) bool { return event == "turn.step" }

	var out bytes.Buffer
	err := registerTemplate.Execute(&out, map[string]any{
		"Calls":     gather(all, func(n need) []string { return n.calls }),
		"Variables": gather(all, func(n need) []string { return n.variables }),
		"Streams":   slices.ContainsFunc(events, isStream),
		"Events":    slices.DeleteFunc(events, isStream),
		"NotesRuns": mod.Manifest.ReadsField("result", "ran"),
		"Plan":      p,
	})
	return out.Bytes(), err
}

// gather returns one part of all the needs, sorted and without repeats.
func gather(all []need, part func(need) []string) []string {
	var items []string
	for _, n := range all {
		items = append(items, part(n)...)
	}
	slices.Sort(items)
	return slices.Compact(items)
}
