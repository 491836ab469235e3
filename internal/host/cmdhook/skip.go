package cmdhook

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// pluginName stands for the mods together.
const pluginName = "modctl"

// outlineFormat goes up when a line may run a word, or name a file, in a new way. What an older modctl has derived then skips nothing.
const outlineFormat = 1

// An Outline is a manifest's protocol.Outline as JSON, which is read only for the events that need it.
type Outline struct {
	Format int `json:"format"`
	// Dir is the mod's folder, which a filter may name. The outline holds only while the mod is there.
	Dir  string          `json:"dir"`
	Data json.RawMessage `json:"data"`
}

// OutlineOf takes as long as loading the mod, so it is for install.
func OutlineOf(mod protocol.Mod) (Outline, error) {
	o, err := interp.NewEngine(actions.All()).Outline(pluginName, mod)
	return Outline{outlineFormat, mod.Dir, []byte(plainjson.Compact(o))}, err
}

// modsToLoad gives the manifests that the event needs, without the hooks that it cannot concern.
func (inv *invocation) modsToLoad() (mods []protocol.Mod) {
	var stored []Outline
	for _, m := range inv.Mods {
		if m.Trouble == "" && inv.needs(m) {
			mods, stored = append(append(mods, m.Used...), m.Mod), append(stored, m.Outlines...)
		}
	}
	outlines := make([]protocol.Mod, len(mods))
	for i := range mods {
		isCurrent := len(stored) == len(mods) && stored[i].Format == outlineFormat && stored[i].Dir == mods[i].Dir
		if !isCurrent || json.Unmarshal(stored[i].Data, &outlines[i].Outline) != nil {
			return mods
		} else if outlines[i].Outline == nil || outlines[i].Outline.Rewrites && inv.phase == agent.BeforeTool {
			return mods
		}
	}
	isNeeded := func(_ int, h protocol.HookOutline) bool {
		return h.HasAfter || !slices.Equal(h.Events, []string{lang.ToolCall.Name})
	}
	if inv.phase == agent.BeforeTool {
		isNeeded = inv.testFilters(outlines)
	}
	var needed []protocol.Mod
	for i, mod := range mods {
		o := outlines[i].Outline
		for _, h := range o.Hooks {
			if !isNeeded(i, h) {
				mod.Skipped = append(mod.Skipped, h.Line)
			}
		}
		// At other events, a mod without hooks may still have something to tell the agent.
		if inv.phase != agent.BeforeTool || !o.IsWhole || len(mod.Skipped) < len(o.Hooks) {
			needed = append(needed, mod)
		}
	}
	return needed
}

// testFilters has an engine test the outlines on the calls, and gives a function that tells whether a mod's hook may match.
func (inv *invocation) testFilters(outlines []protocol.Mod) func(mod int, h protocol.HookOutline) bool {
	mayMatch := map[[2]int]bool{}
	// A filter that needs more than a look at the disk faults, and so may match.
	handlers := slices.Concat(host.Looking, host.Handlers{host.Give(inv.runner.facts)}, host.Decline(errors.ErrUnsupported, protocol.Start{}))
	driver := host.Driver{Handlers: handlers, Now: time.Now, OnNote: func(n protocol.Note) { mayMatch[[2]int{n.Mod, n.Line}] = true }}
	driver.Start(protocol.Hello{Plugin: pluginName, Mods: outlines})
	for _, c := range inv.calls {
		driver.Raise(protocol.Event{Name: lang.ToolCall.Name}, merged(c.Input, fields{"tool": c.Tool}))
	}
	return func(mod int, h protocol.HookOutline) bool { return driver.Err != nil || mayMatch[[2]int{mod, h.Line}] }
}
