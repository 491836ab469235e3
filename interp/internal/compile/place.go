package compile

import (
	"slices"

	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A place is where in a hook a step stands. Its fields are those of lang.Site.
type place struct {
	hook                           *Hook
	scope                          *exprs.Scope
	after, background, conditional bool
	looseTest                      string
	// testsWholeLine means that onlyRuns has been tested on the way here.
	testsWholeLine bool
}

// inBackground returns the place of work that the event does not wait for.
// Names given there stay there, since later steps would read them too early.
func (p place) inBackground() place {
	p.scope, p.background = p.scope.Nested(), true
	return p
}

// under returns the place of what runs only when the conditions hold.
func (p place) under(c Conditions) place {
	p.conditional = p.conditional || len(c.When)+len(c.Unless) > 0
	for _, e := range slices.Concat(c.When, c.Unless) {
		if e.Uses["runs"] {
			p.looseTest = "runs"
		} else if e.Uses["e.command"] && !e.Pins("e.command") && p.looseTest == "" {
			p.looseTest = "a test on the command's text"
		}
	}
	p.testsWholeLine = p.testsWholeLine || slices.ContainsFunc(c.When, func(e *exprs.Expr) bool { return e.Requires("onlyRuns") || e.Pins("e.command") })
	return p
}

func (p place) site(problems *lang.Diagnostics, pos lang.Pos) *lang.Site {
	site := &lang.Site{Diagnostics: problems, Pos: pos, Events: p.hook.Events, After: p.after, Background: p.background, Conditional: p.conditional}
	if p.scope.HasLine && !p.testsWholeLine {
		site.LooseTest = p.looseTest
	}
	return site
}

// checkReached reports something that stands after steps which always deny.
func (c *compiler) checkReached(before []*Step, pos lang.Pos, what string, severity lang.Severity) {
	if i := slices.IndexFunc(before, alwaysDenies); i >= 0 {
		c.problems.Errorf(pos, "unreachable", "%s would never run: the deny on line %d ends the hook", what, before[i].Pos.Line).
			Hintf("Put the steps before the deny, or give the deny a when.").Severity = severity
	}
}

func alwaysDenies(s *Step) bool {
	denies := s.Action != nil && s.Action.Decides == protocol.Deny || slices.ContainsFunc(s.Do, alwaysDenies)
	return denies && !s.Background && (len(s.When)+len(s.Unless) == 0 || slices.ContainsFunc(s.Else, alwaysDenies))
}
