package check

import (
	"slices"

	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

// A Spot is where a hook, command, tool, view, step or part starts. With IsAfter, it is a hook's after.
type Spot struct {
	Pos     lang.Pos
	IsAfter bool
}

// keepSpot remembers the place of a node, so that the editor can ask which names and actions fit there.
func (c *checker) keepSpot(n *yamltree.Node, isAfter bool, at place) {
	c.spots[Spot{n.Pos, isAfter}] = at.snapshot()
}

// NamesAt returns the names in scope, and the tools that the hook is limited to. Where nothing was checked, there are none.
func (r *Result) NamesAt(spot Spot) (names exprs.Names, tools []string) {
	if at, ok := r.checker.spots[spot]; ok {
		return at.scope.Names, at.hook.Tools.Names
	}
	return nil, nil
}

// ActionsAt lists the actions that would have an effect at a spot. At one that was not checked, it lists them all.
func (r *Result) ActionsAt(spot Spot) []*lang.Action {
	at, ok := r.checker.spots[spot]
	actions := slices.Clone(r.checker.actions)
	if !ok {
		return actions
	}
	return slices.DeleteFunc(actions, func(action *lang.Action) bool {
		site := at.site(new(lang.Diagnostics), spot.Pos)
		if action.Check != nil {
			action.Check(site)
		}
		return action.Decides != "" && at.hook.Watches || slices.ContainsFunc(*site.Diagnostics, func(d *lang.Diagnostic) bool {
			return d.Check == checks.MisplacedAction && d.Severity == lang.Error
		})
	})
}
