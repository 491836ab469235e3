package lint

import (
	"cmp"
	"slices"

	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { registerFinal(latePane) }

// slowActions can take over 50 ms. After that, Claude Code no longer treats a pane as opened by the key.
var slowActions = []string{"spawn", "fetch", "model", "call", "wait"}

// latePane warns of a pane that a shortcut opens only after a slow step.
func latePane(p pass) {
	for _, h := range p.Plan.Chain {
		if h.Offer != nil && h.Offer.Key != "" {
			p.panesAfter(nil, h.Do)
		}
	}
}

// panesAfter goes through steps, and returns the first slow one on the way to their end.
func (p pass) panesAfter(slow *plan.Step, steps []*plan.Step) *plan.Step {
	for _, s := range steps {
		switch {
		case s.Background || s.Lasting:
		case slow != nil && (s.Action == "open" || s.Action == "toggle"):
			p.Warnf(s.Pos, checks.MisplacedAction, "when the shortcut runs this, the pane stays hidden in a narrow window, because the %s on line %d comes first", slow.Action, slow.Pos.Line).
				Hintf("Open the pane in the first step. It is drawn again when later steps change what it shows.")
		case slices.Contains(slowActions, s.Action):
			slow = cmp.Or(slow, s)
		default:
			slow = cmp.Or(p.panesAfter(slow, s.Do), p.panesAfter(slow, s.Else))
		}
	}
	return slow
}
