package lint

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/check"
	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { register(each(steps, resultMixUp)) }

// resultMixUp warns of a test of the event's result, right after a step whose own result is named and never read.
func resultMixUp(p pass, s check.Step) {
	if s.Previous == nil || s.Previous.As == "" {
		return
	}
	name := s.Previous.As
	isRead := slices.ContainsFunc(p.Exprs, func(e exprs.LoggedExpr) bool { return strings.Contains(e.Source.Text, name) })
	for _, field := range []string{"ok", "stdout", "stderr", "text"} {
		conditions := slices.Concat(s.When, s.Unless)
		if i := slices.IndexFunc(conditions, func(e *plan.Expr) bool { return e.Uses["result."+field] }); i >= 0 && !isRead {
			at := max(strings.Index(conditions[i].Source.Text, "result."), 0)
			d := p.Warnf(conditions[i].Source.Locate(at), checks.Unused, "result.%s is about the event, and nothing looks at how the step before went", field).Hintf("Did you mean %s.%s?", name, field)
			conditions[i].Source.Fix(d, at, "result.", name+".").Guess()
			return
		}
	}
}
