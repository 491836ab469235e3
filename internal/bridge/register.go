package bridge

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"slices"
	"text/template"

	"github.com/modctl/modctl/internal/modfile"
	"github.com/modctl/modctl/interp/lang"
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

// plan is the Plan type in js/types.d.ts.
type plan struct {
	Name          string    `json:"name"`
	Protocol      int       `json:"protocol"`
	MaxEventBytes int       `json:"maxEventBytes"`
	Engine        string    `json:"engine"`
	Traces        bool      `json:"traces,omitempty"`
	Ticks         bool      `json:"ticks,omitempty"`
	Panes         []string  `json:"panes"`
	Triggers      []trigger `json:"triggers"`
	Mods          []packed  `json:"mods"`
}

type packed struct {
	Name string `json:"name"`
	Dir  string `json:"dir"`
	File string `json:"file"`
	// Options gives the host's key for each option.
	Options map[string]string `json:"options"`
	Source  string            `json:"source"`
	Learnt  string            `json:"learnt,omitempty"`
}

type trigger struct {
	Event        string `json:"event"`
	Tools        string `json:"tools,omitempty"`
	Guards       bool   `json:"guards,omitempty"`
	GuardsResult bool   `json:"guardsResult,omitempty"`
}

func planOf(pack *modfile.Pack) plan {
	p := plan{
		Name: pack.Name, Protocol: protocol.Version, MaxEventBytes: protocol.MaxEventBytes, Engine: nativePath(),
		Traces: pack.Has(func(m *lang.Manifest) bool { return slices.Contains(m.Reads, "trace") }),
		Ticks: pack.Has(func(m *lang.Manifest) bool {
			return slices.ContainsFunc(m.Hooks, func(h lang.Hook) bool { return slices.Contains(h.Events, lang.Timer) })
		}),
		Panes: []string{}, Triggers: []trigger{},
	}
	for _, mod := range pack.Mods {
		m, options := mod.Manifest, map[string]string{}
		for _, option := range m.Options {
			options[option.Name] = pack.OptionKey(mod, option.Name)
		}
		p.Mods = append(p.Mods, packed{Name: m.Name, Dir: shippedDir(pack, mod), File: mod.Base(), Options: options, Source: mod.Text, Learnt: m.Learnt})
		for _, pane := range m.Panes {
			p.Panes = append(p.Panes, lang.PaneID(m.Name, pane))
		}
		for _, t := range m.Triggers {
			if !slices.Contains(p.Triggers, trigger(t)) {
				p.Triggers = append(p.Triggers, trigger(t))
			}
		}
	}
	return p
}

// register writes the plugin's entry module.
func register(pack *modfile.Pack, engine Engine) ([]byte, error) {
	p := planOf(pack)
	all := []need{engineNeeds, engine.need, {variables: pack.Gather((*lang.Manifest).Variables)}}
	for _, name := range pack.Gather(func(m *lang.Manifest) []string { return slices.Concat(m.Ops, m.Reads) }) {
		all = append(all, needs[name])
	}
	for _, t := range p.Triggers {
		all = append(all, need{events: []string{t.Event}})
	}
	if pack.Has(func(m *lang.Manifest) bool { return m.Advises }) {
		all = append(all, need{events: []string{"tool.check"}})
	}
	if keeps(pack) {
		all = append(all, keeping(pack.Name))
	}
	events := gather(all, func(n need) []string { return n.events })
	isStream := func(event string) bool { return event == "turn.step" }

	var out bytes.Buffer
	err := registerTemplate.Execute(&out, map[string]any{
		"Calls":      gather(all, func(n need) []string { return n.calls }),
		"Variables":  gather(all, func(n need) []string { return n.variables }),
		"Streams":    slices.ContainsFunc(events, isStream),
		"Events":     slices.DeleteFunc(events, isStream),
		"HasReactor": engine.hasReactor,
		"HasBand":    pack.Has(func(m *lang.Manifest) bool { return m.HasBand }),
		"Plan":       p,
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
