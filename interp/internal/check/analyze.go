package check

import (
	"slices"

	"github.com/modctl/modctl/internal/spec/checks"
	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/lang"
)

// NamesIn returns the names at the start of a hook's do, or of its after.
func (h *Hook) NamesIn(after bool) exprs.Names { return h.place(after).scope.Names }

// ActionsIn lists the actions that have an effect in a hook's do, or in its after.
func (r *Result) ActionsIn(h *Hook, after bool) []*lang.Action {
	at := h.place(after)
	return slices.DeleteFunc(slices.Clone(r.checker.actions), func(action *lang.Action) bool {
		site := at.site(new(lang.Diagnostics), h.Pos)
		if action.Check != nil {
			action.Check(site)
		}
		return action.Decides != "" && h.Watches || slices.ContainsFunc(*site.Diagnostics, func(d *lang.Diagnostic) bool {
			return d.Check == checks.MisplacedAction && d.Severity == lang.Error
		})
	})
}

func (h *Hook) place(after bool) place {
	if after {
		return h.after
	}
	return h.do
}
