package lint

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/interp/internal/check"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { register(each(steps, typedAnswer)) }

// typedAnswer warns of a guard that refuses for one answer to its question, and so passes whatever the person types.
func typedAnswer(p pass, s check.Step) {
	if s.Decides != protocol.Deny || len(s.When) != 1 || s.Else != nil || s.Previous == nil || s.Previous.Action != "choose" {
		return
	}
	test, ok := s.When[0].Syntax.(*ast.BinaryNode)
	isLast := !slices.ContainsFunc(p.Steps, func(next check.Step) bool { return next.Previous == s.Step && next.Decides != "" })
	if ok && isLast && test.Operator == "==" && test.Left.String() == s.Previous.As+".value" {
		p.Warnf(s.When[0].Source.Locate(0), checks.Loophole, "the person can type an answer of their own, such as \"no, stop\", and that would not be refused").
			Hintf("Refuse all but the answer that lets it through, as in %s != \"Yes\".", test.Left)
	}
}
