package engine

import (
	"slices"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/eval"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// holds evaluates conditions, and gives the reasons when the host wants them.
func (f *frame) holds(c plan.Conditions) (bool, error) {
	failing, err := eval.Failing(c, f.vars)
	if f.run.Explains() && err == nil {
		for i, condition := range slices.Concat(c.When, c.Unless) {
			if failing == nil || failing == condition {
				f.explainCondition(condition, i < len(c.When))
			}
		}
	}
	return failing == nil, err
}

func (f *frame) explainCondition(condition *plan.Expr, isWhen bool) {
	if condition.IsGenerated {
		holds, _ := eval.Holds(condition, f.vars) // It has just been worked out without a fault.
		if why := map[bool]string{true: condition.WhyTrue, false: condition.WhyFalse}[holds]; why != "" {
			f.run.Because("%s", why)
		}
		return
	}
	key := "unless"
	if isWhen {
		key = "when"
	}
	for _, reason := range eval.Why(condition, f.vars) {
		f.run.Because("%s: %s", key, reason)
	}
}

// note sends a Note with the reasons collected since the last one.
func (h *hook) note(r *run, note protocol.Note) {
	if h.index < 0 {
		r.why = nil
		return
	}
	if isStep := note.Line > 0 && (note.Runs || note.Fault != ""); !r.Explains() && (!r.task.engine.traces || !isStep) {
		return
	}
	note.Mod, note.Hook = h.mod.index, h.writtenIndex()
	for _, why := range r.why {
		note.Why = append(note.Why, h.mod.Mask(why))
	}
	r.why = nil
	r.task.engine.send(protocol.Output{Note: &note})
}

// writtenIndex is the hook's place among those that the author has written. A hook that modctl adds for a mask counts as the one that it is made from.
func (h *hook) writtenIndex() int {
	if h.index >= len(h.mod.Hooks) {
		if source := slices.IndexFunc(h.mod.Hooks, func(written lang.Hook) bool { return written.Pos == h.Pos }); source >= 0 {
			return source
		}
	}
	return h.index
}

func (f *frame) noteDecision(decision protocol.Decision) {
	if f.hook.Warns {
		decision = protocol.Warned
	}
	if !f.task.engine.traces {
		return
	}
	note := protocol.Note{Line: f.hook.Pos.Line, Runs: true, Decision: decision}
	if f.match.Excerpt != nil {
		note.Excerpt = f.hook.mod.Mask(f.match.Excerpt())
	}
	f.hook.note(f.run, note)
}

func (f *frame) noteStep(s *plan.Step, runs bool, args lang.Args) {
	if !f.run.Explains() && !f.task.engine.traces || s.IsGenerated && (!runs || s.Decides == "") {
		return
	}
	note := protocol.Note{Line: s.Pos.Line, Action: "do", Runs: runs, RunsElse: !runs && s.Else != nil}
	if s.Action != "" {
		note.Action = s.Action
	}
	if !f.run.Explains() {
		args = nil
	}
	for _, arg := range args {
		var text string
		switch value := arg.Value.(type) {
		case lang.Steps, func() (any, error):
			continue
		case string:
			text = value
		case lang.Place:
			text = value.Text
		case []lang.Assignment:
			var places []string
			for _, a := range value {
				places = append(places, a.Text)
			}
			text = prose.And(places)
		default:
			text = lang.JSON(value)
		}
		note.Args = append(note.Args, [2]string{arg.Name, f.hook.mod.Mask(text)})
	}
	f.hook.note(f.run, note)
}
