package lint

import (
	"slices"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { registerFinal(unused) }

// unused warns of the panes, lets and named steps that nothing uses, and of the mistakes in them.
func unused(p pass) {
	for _, v := range p.Plan.Views {
		if v.Site == spec.Pane && !slices.Contains(p.Opened, "") && !slices.Contains(p.Opened, v.ID) {
			p.Warnf(v.Pos, checks.Unused, "no step opens the pane %s, so nobody would see it", v.ID).
				Hintf(`Add a command with the step "open: %s". To show it above the prompt all the time, write "in: band".`, v.ID)
		}
	}
	lets, steps, trial := p.Unused()
	for _, l := range lets {
		p.Warnf(l.Pos, checks.Unused, "no expression uses %s", l.Name).Hintf("Use it, or remove it.")
	}
	for _, name := range steps {
		p.Warnf(name.Pos, checks.Unused, "nothing runs the steps %s", name.Text).Hintf(`Run them with "do: %s", or remove them.`, name.Text)
	}
	apply(rules, trial)
	for _, d := range *trial.Problems {
		// These problems depend on where the let or the steps would be used, which is not known.
		if d.Check == checks.UnknownName && d.Fix == nil || d.Check == checks.MisplacedAction || d.Check == checks.UnsafeAllow {
			continue
		}
		d.Guess().Severity = lang.Warning // It does no harm yet.
		*p.Problems = append(*p.Problems, d)
	}
}
