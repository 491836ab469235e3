package engine

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// Skippable is as in package interp.
func (e *Engine) Skippable(given protocol.Mod) (map[int]protocol.Trigger, error) {
	m, err := e.loadMod(0, given, nil)
	// Metrics count every call, and the mod's folder is another once it is installed.
	if err != nil || m.Metrics || slices.Contains(m.FilterReads, "mod") || slices.Contains(m.FilterReads, "mod.dir") {
		return nil, err
	}
	// Other hooks take a type from what one sets, and may name a program that it starts.
	isNeeded := map[int]bool{}
	for _, use := range m.Uses {
		if strings.HasPrefix(use.Name, "set ") || use.Name == "spawn" {
			isNeeded[use.Hook] = true
		}
	}
	triggers, onLine := map[int]protocol.Trigger{}, map[int]int{}
	for i, h := range m.hooks {
		if onLine[h.Pos.Line]++; onLine[h.Pos.Line] > 1 {
			delete(triggers, h.Pos.Line)
		} else if h.Offer == nil && h.Key == "" && h.After == nil && !isNeeded[i] && slices.Equal(h.Events, []*lang.Event{lang.ToolCall}) {
			triggers[h.Pos.Line] = join(h.outline(lang.ToolCall), []protocol.Trigger{{Clues: h.clues()}})
		}
	}
	return triggers, nil
}
