package check

import (
	"fmt"
	"slices"

	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/yamltree"
)

// A question is a step that asks the person, who may not answer. name is the value of its as.
type question struct {
	step *plan.Step
	name *yamltree.Node
}

// refuseUnanswered adds a deny after each question whose ok a guard never reads.
// Otherwise the guard's later steps would take a missing answer for a real one.
func (c *checker) refuseUnanswered(h *Hook, at place) {
	at.after = false
	canRefuse := h.Refuses && !slices.ContainsFunc(h.Events, func(ev *lang.Event) bool { return !h.Guards(ev) })
	unread := slices.DeleteFunc(slices.Clone(h.questions), func(q question) bool { return h.Reads[q.name.Text+".ok"] })
	for _, q := range unread {
		if canRefuse && c.Problems.FirstError() == nil {
			c.generated(func() {
				refusal := c.step(q.refusal(), at)
				refusal.When[0].WhyTrue = "the question has got no answer"
				h.Do = insertAfter(h.Do, q.step, refusal)
			})
		}
	}
}

// refusal makes up the step that denies when no answer has come.
func (q question) refusal() *yamltree.Node {
	pair := func(key, value string) yamltree.Pair {
		return yamltree.Pair{Key: scalarAt(q.name.Pos, key), Value: scalarAt(q.name.Pos, value)}
	}
	when := pair("when", fmt.Sprintf("%s != nil and not %[1]s.ok", q.name.Text))
	return mapAt(q.name.Pos, when, pair("deny", "This needs the person's answer to a question, and none came."))
}

func insertAfter(steps []*plan.Step, before, added *plan.Step) []*plan.Step {
	if i := slices.Index(steps, before); i >= 0 {
		return slices.Insert(steps, i+1, added)
	}
	for _, s := range steps {
		s.Do, s.Else = insertAfter(s.Do, before, added), insertAfter(s.Else, before, added)
	}
	return steps
}
