package interp

import (
	"fmt"

	"github.com/modctl/modctl/interp/internal/js"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// Compile writes the mods of a plugin as JavaScript modules, by their names. Each mod's Dir is its folder inside the plugin.
//
// The modules are one half of what modctl build makes. They call a runtime that knows the actions of package actions
// and no others, and their form may change with any release.
func Compile(plugin string, mods []protocol.Mod, actions []*lang.Action) (map[string]string, error) {
	planned := make([]js.Mod, len(mods))
	for i, mod := range mods {
		p, err := planOf(mod, actions)
		if err != nil {
			return nil, err
		}
		planned[i] = js.Mod{Plan: p, File: mod.File, Dir: mod.Dir}
	}
	return js.Modules(plugin, planned)
}

func planOf(mod protocol.Mod, actions []*lang.Action) (*plan.Plan, error) {
	result, problems := compile(mod, actions)
	if d := problems.FirstError(); d != nil {
		return nil, fmt.Errorf("%s:%d:%d: %s", mod.File, d.Pos.Line, d.Pos.Col, d.Message)
	}
	if used := result.Plan.Includes; used != nil && !mod.IsResolved {
		return nil, fmt.Errorf("%s:%d:%d: this host does not load the mods under use", mod.File, used[0].Pos.Line, used[0].Pos.Col)
	}
	return result.Plan, nil
}
