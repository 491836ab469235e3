package cmdhook

import (
	"maps"
	"slices"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/host/cmdhook/gate"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A Skipping tells which hooks of a manifest need not be loaded for an event. With the zero value, all of every mod's must be.
type Skipping struct {
	// Format is that of the gate when the clues were found.
	Format int `json:"format"`
	// Rewrites means that a hook can rewrite a command, which others might then match.
	Rewrites bool        `json:"rewrites"`
	Hooks    []skippable `json:"hooks"`
}

type skippable struct {
	Line  int    `json:"line"`
	Tools string `json:"tools"`
	// Clues are as the gate reads them, and null when any command may match.
	Clues []any `json:"clues"`
}

// SkippingOf takes as long as loading the mod twice, so it is for install.
func SkippingOf(mod protocol.Mod) (s Skipping, err error) {
	m, err := interp.Describe(mod, actions.All())
	if err != nil {
		return s, err
	}
	s.Format, s.Rewrites = gate.Format, slices.ContainsFunc(m.Uses, func(u lang.Use) bool { return u.Name == "rewrite.command" })
	triggers, err := interp.Skippable(mod, actions.All())
	for _, line := range slices.Sorted(maps.Keys(triggers)) {
		t := triggers[line]
		h := skippable{Line: line, Tools: t.Tools}
		if !slices.ContainsFunc(t.Clues, func(c protocol.Clue) bool { return c.Field != "command" }) {
			clues, _ := plainjson.Parse([]byte(plainjson.Compact(t.Clues))) // It has just been encoded.
			h.Clues, _ = clues.([]any)
		}
		s.Hooks = append(s.Hooks, h)
	}
	return s, err
}

// modsToLoad gives the manifests that the event needs, without the hooks that it cannot concern.
func (inv *invocation) modsToLoad() (mods []protocol.Mod) {
	var skippings []Skipping
	for _, m := range inv.Mods {
		if m.Trouble == "" && inv.needs(m) {
			mods = append(append(mods, m.Used...), m.Mod)
			skippings = append(skippings, m.Skippings...)
		}
	}
	if len(skippings) != len(mods) || slices.ContainsFunc(skippings, func(s Skipping) bool { return s.Format != gate.Format || s.Rewrites }) {
		return mods
	}
	for i, s := range skippings {
		for _, h := range s.Hooks {
			if inv.phase != agent.BeforeTool || !slices.ContainsFunc(inv.calls, h.mayMatch) {
				mods[i].Skipped = append(mods[i].Skipped, h.Line)
			}
		}
	}
	return mods
}

func (h skippable) mayMatch(c agent.Call) bool {
	command, isText := c.Input["command"].(string)
	return fitsTool(h.Tools, c.Tool) && (h.Clues == nil || c.Tool != "Bash" || !isText || gate.Holds(h.Clues, command))
}
