package engine

import (
	"maps"
	"slices"

	"github.com/modctl/modctl/interp/internal/clue"
	"github.com/modctl/modctl/interp/internal/filter"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// triggers outlines the loaded mods, with one for all the hooks that differ only in clues.
func (e *Engine) triggers() []protocol.Trigger {
	var outlines []lang.Trigger
	groups := map[lang.Trigger][]protocol.Trigger{}
	add := func(outline lang.Trigger, t protocol.Trigger) {
		if groups[outline] == nil {
			outlines = append(outlines, outline)
		}
		groups[outline] = append(groups[outline], t)
	}
	for _, m := range e.mods {
		for _, h := range m.hooks {
			for _, event := range h.Events {
				if h.Offer == nil && event != lang.Timer {
					add(h.outline(event), protocol.Trigger{Clues: h.clues()})
				}
			}
		}
		for _, outline := range m.Served {
			add(outline, protocol.Trigger{})
		}
		for _, name := range m.Heard {
			add(lang.Trigger{Event: name}, protocol.Trigger{})
		}
	}
	all := []protocol.Trigger{}
	for _, outline := range outlines {
		all = append(all, join(outline, groups[outline]))
	}
	return all
}

func join(outline lang.Trigger, group []protocol.Trigger) protocol.Trigger {
	var clues [][]protocol.Clue
	for _, t := range group {
		clues = append(clues, t.Clues)
	}
	return protocol.Trigger{
		Event: outline.Event, Tools: outline.Tools, Guards: outline.Guards, GuardsResult: outline.GuardsResult,
		Clues: clue.Either(clues...),
	}
}

func (h *hook) outline(event *lang.Event) lang.Trigger {
	tools := h.tools
	if tools == nil && h.Has("runs") {
		tools = filter.ToolMatcher(lang.AnyShell)
	}
	return lang.Trigger{Event: event.Name, Tools: filter.ToolPattern(tools), Guards: h.Guards(event) && !h.Warns, GuardsResult: h.GuardsResult(event) && !h.Warns}
}

// clues come from the first test that the hook makes.
func (h *hook) clues() []protocol.Clue {
	switch {
	case h.Has("runs"):
		return shell.Clues(h.Runs)
	case h.FilterKeys() != nil || h.ReadsWorkedOut():
		return nil
	case len(h.When) == 0 || h.Once == plan.OnceWhileTrue: // That has to see its condition fail.
		return nil
	}
	return conditionClues(h.When[0], h.When[0].Syntax)
}

// fieldSources names the host's fields from which one of e comes. Nil stands for all.
func fieldSources(field string) []string {
	switch field {
	case "", "raw", "input":
		return nil
	case "written":
		return append(slices.Sorted(maps.Values(writtenBy)), field)
	}
	return []string{field}
}
