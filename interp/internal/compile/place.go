package compile

import (
	"slices"

	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/lang"
)

// A place is where in a hook a step stands. Its fields are those of lang.Site.
type place struct {
	hook                           *Hook
	scope                          *exprs.Scope
	after, background, conditional bool
	looseTest                      string
	tools                          []string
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
	site.E, _ = p.scope.Lookup("e")
	site.Tools, site.Watches = p.tools, p.hook.observes
	if p.scope.HasLine && !p.testsWholeLine {
		site.LooseTest = p.looseTest
	}
	return site
}

// checkReached reports something that stands after steps which always deny or reply.
func (c *compiler) checkReached(before []*Step, pos lang.Pos, what string, severity lang.Severity) {
	if i := slices.IndexFunc(before, alwaysAnswers); i >= 0 {
		ender := "step"
		if before[i].Action != nil {
			ender = before[i].Action.Name
		}
		c.problems.Errorf(pos, "unreachable", "%s would never run: the %s on line %d ends the hook", what, ender, before[i].Pos.Line).
			Hintf("Put the steps before the %s, or give the %[1]s a when.", ender).Severity = severity
	}
}

func alwaysAnswers(s *Step) bool {
	answers := s.Action != nil && s.Action.Decides.Answers() || slices.ContainsFunc(s.Do, alwaysAnswers)
	return answers && !s.Background && s.Loop == nil && (len(s.When)+len(s.Unless) == 0 || slices.ContainsFunc(s.Else, alwaysAnswers))
}
