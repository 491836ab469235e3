package plugin

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/spec/slash"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// plan is the Plan type in js/types.d.ts.
type plan struct {
	Name          string                     `json:"name"`
	Protocol      int                        `json:"protocol"`
	MaxEventBytes int                        `json:"maxEventBytes"`
	Engine        string                     `json:"engine"`
	Traces        bool                       `json:"traces,omitempty"`
	Ticks         bool                       `json:"ticks,omitempty"`
	BuiltInSkills []string                   `json:"builtInSkills,omitempty"`
	Panes         []string                   `json:"panes"`
	Refusals      map[string]json.RawMessage `json:"refusals"`
	Triggers      []protocol.Trigger         `json:"triggers,omitzero"`
	Presumed      map[string]any             `json:"presumed"`
	LooseTriggers []protocol.Trigger         `json:"looseTriggers"`
	Mods          []packed                   `json:"mods"`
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

func planOf(pack *modfile.Pack) plan {
	p := plan{
		Name: pack.Name, Protocol: protocol.Version, MaxEventBytes: protocol.MaxEventBytes, Engine: nativePath(),
		Traces: pack.Has(func(m *lang.Manifest) bool { return slices.Contains(m.Reads, "trace") }),
		Ticks: pack.Has(func(m *lang.Manifest) bool {
			return slices.ContainsFunc(m.Hooks, func(h lang.Hook) bool { return slices.Contains(h.Events, lang.Timer) })
		}),
		Panes: []string{}, Presumed: map[string]any{}, LooseTriggers: looseTriggers(pack), Refusals: refusals(),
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
	}
	if pack.Has(rewritesPrompts) {
		p.BuiltInSkills = slash.Skills()
	}
	p.withDefaults(pack)
	return p
}

func refusals() map[string]json.RawMessage {
	all := map[string]json.RawMessage{}
	for _, event := range append(lang.Events(), lang.OwnTool) {
		if event.Is(lang.Refusable) {
			all[event.Name] = json.RawMessage(cmp.Or(event.Refusal.JSON, fmt.Sprintf(`{%q: "$reason"}`, event.Refusal.Field)))
		}
	}
	return all
}

func rewritesPrompts(m *lang.Manifest) bool {
	return slices.ContainsFunc(m.Uses, func(u lang.Use) bool {
		return u.Name == "rewrite.text" && u.Hook >= 0 && slices.Contains(m.Hooks[u.Hook].Events, lang.PromptSubmit)
	})
}

// withDefaults works out the triggers for the options' defaults, which most people keep.
func (p *plan) withDefaults(pack *modfile.Pack) {
	for _, mod := range pack.Mods {
		for _, read := range mod.Manifest.FilterReads {
			root, name, _ := strings.Cut(read, ".")
			if root == "mod" && (name == "" || name == "dir") {
				return // It is not known where the plugin will lie.
			}
			for _, option := range mod.Manifest.Options {
				if root == "options" && (name == "" || name == option.Name) {
					p.Presumed[pack.OptionKey(mod, option.Name)] = option.Default
				}
			}
		}
	}
	p.Triggers, _ = pack.Triggers(nil) // If the mods do not load without their options, there are none.
}

// looseTriggers hold whatever the options are.
func looseTriggers(pack *modfile.Pack) (all []protocol.Trigger) {
	seen := map[lang.Trigger]bool{}
	for _, mod := range pack.Mods {
		for _, t := range mod.Manifest.Triggers {
			if !seen[t] {
				seen[t] = true
				all = append(all, protocol.Trigger{Event: t.Event, Tools: t.Tools, Guards: t.Guards, GuardsResult: t.GuardsResult})
			}
		}
	}
	return all
}

func isAboutTool(event string) bool { return strings.HasPrefix(event, "tool.") }

// toolsPattern matches every tool that can concern the mods, so that Claude Code
// keeps the others from the plugin. It is empty when any can.
func toolsPattern(triggers []protocol.Trigger) string {
	var patterns []string
	for _, t := range triggers {
		if isAboutTool(t.Event) {
			patterns = append(patterns, t.Tools)
		}
	}
	if slices.Contains(patterns, "") {
		return ""
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(patterns))), "|")
}
