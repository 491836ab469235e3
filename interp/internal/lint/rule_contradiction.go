package lint

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { register(each(conditions, contradictions)) }

// A fact is something that must be so for a condition to hold, such as
// e.tool == "Bash". Any test that is not a comparison with a literal is
// compared with true.
type fact struct {
	subject, operator, value string
	number                   *float64
	node                     ast.Node
	expr                     *plan.Expr
}

// facts lists what follows from node coming out as want.
func facts(e *plan.Expr, node ast.Node, want bool) []fact {
	if e.Tree == nil {
		return nil
	}
	f := fact{operator: "==", value: "true", node: node, expr: e}
	switch n := node.(type) {
	case *ast.UnaryNode:
		if plan.IsNot(n) {
			return facts(e, n.Node, !want)
		}
	case *ast.BinaryNode:
		if plan.IsAnd(n) && want || plan.IsOr(n) && !want {
			return append(facts(e, n.Left, want), facts(e, n.Right, want)...)
		}
		if plan.IsAnd(n) || plan.IsOr(n) {
			return nil
		}
		// What is absent fails both x < 1 and x >= 1, so only equality can be turned round.
		if opposites[n.Operator] != "" && plan.IsLiteral(n.Right) && (want || n.Operator == "==" || n.Operator == "!=") {
			f.subject, f.operator, f.value, f.number = n.Left.String(), n.Operator, n.Right.String(), numberOf(n.Right)
		}
	}
	if f.subject == "" {
		f.subject = node.String()
	}
	if !want {
		f.operator = opposites[f.operator]
	}
	return []fact{f}
}

// excludes reports whether two facts about one subject cannot both be so.
func (f fact) excludes(g fact) bool {
	if f.number != nil && g.number != nil && f.operator != "!=" && g.operator != "!=" {
		below := func(high, low fact) bool {
			isStrict := high.operator == "<" || low.operator == ">"
			return high.operator[0] != '>' && low.operator[0] != '<' && (*high.number < *low.number || *high.number == *low.number && isStrict)
		}
		return below(f, g) || below(g, f)
	}
	if f.operator == "==" && g.operator == "==" {
		return f.value != g.value
	}
	return f.value == g.value && f.operator == opposites[g.operator]
}

// contradiction finds a fact that an earlier one excludes.
func contradiction(all []fact) (fact, bool) {
	const mostCompared = 50
	bySubject := map[string][]fact{}
	for _, f := range all {
		earlier := bySubject[f.subject]
		if slices.ContainsFunc(earlier, f.excludes) {
			return f, true
		}
		if len(earlier) < mostCompared {
			bySubject[f.subject] = append(earlier, f)
		}
	}
	return fact{}, false
}

// contradictions warns of conditions that can never hold, or never fail, because of each other.
func contradictions(p pass, c plan.Conditions) {
	var all []fact
	for _, e := range c.When {
		all = append(all, facts(e, e.Syntax, true)...)
		if f, found := contradiction(facts(e, e.Syntax, false)); found {
			p.Warnf(f.expr.Pos(f.node), checks.Foregone, "this is always true: one side of the or holds whenever the other fails").
				Hintf("To rule out several values, join the tests with and.")
		}
	}
	for _, e := range c.Unless {
		// An unless that can never hold is reported for its own contradiction.
		_, neverHolds := contradiction(facts(e, e.Syntax, true))
		all = append(all, facts(e, e.Syntax, neverHolds)...)
	}
	if f, found := contradiction(all); found {
		p.Warnf(f.expr.Pos(f.node), checks.Foregone, "this cannot be so together with the test of %s before it", prose.Clip(f.subject, 60)).
			Hintf("All of when must hold at once, and none of unless. For either of two, join them with or.")
	}
}
