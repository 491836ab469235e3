package cmdhook

import (
	"slices"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// prefilterFormat goes up when a line may run a word in a new way. What an older modctl has derived then skips nothing.
const prefilterFormat = 1

// A Skipping tells which hooks of a manifest need not be loaded for an event. With the zero value, all of every mod's must be.
type Skipping struct {
	Format int `json:"format"`
	// Rewrites means that a hook can rewrite a command, which others might then match.
	Rewrites bool                 `json:"rewrites"`
	Hooks    []lang.SkippableHook `json:"hooks"`
}

// SkippingOf takes as long as loading the mod, so it is for install.
func SkippingOf(mod protocol.Mod) (Skipping, error) {
	m, err := interp.Describe(mod, actions.All())
	if err != nil {
		return Skipping{}, err
	}
	rewrites := slices.ContainsFunc(m.Uses, func(u lang.Use) bool { return u.Name == "rewrite.command" })
	return Skipping{prefilterFormat, rewrites, m.Skippable}, nil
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
	if len(skippings) != len(mods) || slices.ContainsFunc(skippings, func(s Skipping) bool { return s.Format != prefilterFormat || s.Rewrites }) {
		return mods
	}
	lines := make([]lang.SearchedLine, len(inv.calls))
	for i, c := range inv.calls {
		lines[i] = lang.SearchLine(lang.Format(c.Input["command"]))
	}
	mayMatch := func(h lang.SkippableHook) bool {
		for i, c := range inv.calls {
			if fitsTool(h.Tools, c.Tool) && !h.Prefilter.RulesOut(lines[i]) {
				return true
			}
		}
		return false
	}
	for i, s := range skippings {
		for _, h := range s.Hooks {
			if inv.phase != agent.BeforeTool || !mayMatch(h) {
				mods[i].Skipped = append(mods[i].Skipped, h.Line)
			}
		}
	}
	return mods
}
