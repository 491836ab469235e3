package engine

import (
	"slices"

	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
)

// resumes reports whether an event is the session.start of an engine that replaces a lost one.
func (r *run) resumes() bool { return r.task.engine.resumes && r.event == lang.SessionStart }

// resume starts again the programs that a hook meant to last for the session, and repeats no other effect.
func (h *hook) resume(r *run) {
	if !slices.ContainsFunc(slices.Concat(h.Do, h.After), func(s *plan.Step) bool { return s.Lasting }) {
		return
	}
	f := newFrame(h, r)
	f.resuming = true
	holds, err := f.holds(h.Conditions)
	if holds {
		_, err = f.steps(h.Do)
	}
	if holds && err == nil {
		_, err = f.after(new(passOn(r)))
	}
	if err != nil {
		f.recover(err, false)
	}
}

// leadsToLasting reports whether a step is a lasting one, or may give a name that one depends on.
func leadsToLasting(s *plan.Step) bool {
	if s.Lasting || s.As != "" || s.Action == "" {
		return true
	}
	return slices.ContainsFunc(s.Args, func(arg plan.Arg) bool {
		_, isPlace := arg.Value.(plan.Place)
		_, isAssignments := arg.Value.(plan.Assignments)
		return isPlace || isAssignments
	})
}
