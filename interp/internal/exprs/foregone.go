package exprs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

// A fact is something that must be so for a condition to hold, such as
// e.tool == "Bash". Any test that is not a comparison with a literal is
// compared with true.
type fact struct {
	subject, operator, value string
	number                   *float64
	node                     ast.Node
	source                   Source
}

var opposites = map[string]string{"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}

// facts lists what follows from node coming out as want.
func facts(src Source, node ast.Node, want bool) []fact {
	f := fact{operator: "==", value: "true", node: node, source: src}
	switch n := node.(type) {
	case *ast.UnaryNode:
		if isNot(n) {
			return facts(src, n.Node, !want)
		}
	case *ast.BinaryNode:
		if isAnd(n) && want || isOr(n) && !want {
			return append(facts(src, n.Left, want), facts(src, n.Right, want)...)
		}
		if isAnd(n) || isOr(n) {
			return nil
		}
		// What is absent fails both x < 1 and x >= 1, so only equality can be turned round.
		if opposites[n.Operator] != "" && isLiteral(n.Right) && (want || n.Operator == "==" || n.Operator == "!=") {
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

func isNot(n *ast.UnaryNode) bool  { return n.Operator == "not" || n.Operator == "!" }
func isAnd(n *ast.BinaryNode) bool { return n.Operator == "and" || n.Operator == "&&" }
func isOr(n *ast.BinaryNode) bool  { return n.Operator == "or" || n.Operator == "||" }

func isLiteral(node ast.Node) bool {
	switch node.(type) {
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.NilNode:
		return true
	}
	return false
}

func numberOf(node ast.Node) *float64 {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return new(float64(n.Value))
	case *ast.FloatNode:
		return &n.Value
	}
	return nil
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

// CheckTogether warns of conditions that can never hold, or never fail, because of each other.
func CheckTogether(when, unless []*Expr, problems *lang.Diagnostics) {
	var all []fact
	for _, e := range when {
		all = append(all, e.ifTrue...)
		if f, found := contradiction(e.ifFalse); found {
			problems.Warnf(f.source.at(f.node.Location()), "foregone", "this is always true: one side of the or holds whenever the other fails").
				Hintf("To rule out several values, join the tests with and.")
		}
	}
	for _, e := range unless {
		if _, found := contradiction(e.ifTrue); found {
			all = append(all, e.ifTrue...)
		} else {
			all = append(all, e.ifFalse...)
		}
	}
	if f, found := contradiction(all); found {
		problems.Warnf(f.source.at(f.node.Location()), "foregone", "this cannot be so together with the test of %s before it", prose.Clip(f.subject, 60)).
			Hintf("All of when must hold at once, and none of unless. For either of two, join them with or.")
	}
}

// foregone warns of a test whose outcome is known before the mod runs.
// left and right are the sides as they were written.
func (w *walker) foregone(n *ast.BinaryNode, left, right ast.Node, leftType lang.Type) {
	outcome := n.Operator == "!="
	warn := func(outcome bool, format string, args ...any) *lang.Diagnostic {
		return w.scope.Problems.Warnf(w.pos(right), "foregone", "this is always %t: %s", outcome, fmt.Sprintf(format, args...))
	}
	call, _ := left.(*ast.BuiltinNode)
	text, isText := right.(*ast.StringNode)
	_, isNil := right.(*ast.NilNode)
	isEquality := n.Operator == "==" || n.Operator == "!="
	if isText && n.Operator == "==" && w.notesUses() && left.String() == "e.tool" {
		w.scope.Sees("may be tool: "+text.Value, w.pos(right))
	}
	switch zero := numberOf(right); {
	case isText && text.Value == "" && !isEquality && opposites[n.Operator] == "":
		warn(true, "any text %s the empty text", n.Operator)
	case isText && call != nil && n.Operator != "matches" && opposites[n.Operator] == "" || isText && call != nil && isEquality:
		change := map[string]func(string) string{"lower": strings.ToLower, "upper": strings.ToUpper}[call.Name]
		if change != nil && change(text.Value) != text.Value {
			old, at := w.written(text)
			w.source.replace(warn(outcome, "%s leaves no letters of the other case", call.Name), at, old, change(old))
		}
	case isText && isEquality && leftType.Choices != nil && text.Value != "" && !slices.Contains(leftType.Choices, text.Value):
		d := warn(outcome, "it is never %q here", text.Value).Hintf("It is %s.", prose.Or(leftType.Choices))
		if nearest, ok := prose.Nearest(text.Value, leftType.Choices); ok {
			old, at := w.written(text)
			w.source.replace(d, at, old, literal(nearest))
		}
	case isText && isEquality && leftType.Usual != nil && !slices.Contains(leftType.Usual, text.Value):
		if nearest, ok := prose.Nearest(text.Value, leftType.Usual); ok {
			old, at := w.written(text)
			w.source.replace(warn(outcome, "it is spelt %q", nearest), at, old, literal(nearest))
		}
	case isNil && isEquality && leftType.NeverNil:
		warn(outcome, "when this is absent it is empty, not nil").Hintf(`Compare text with "", and a list's len(…) with 0.`)
	case call != nil && call.Name == "len" && zero != nil && *zero == 0 && (n.Operator == ">=" || n.Operator == "<"):
		warn(n.Operator == ">=", "a length is never below 0").Hintf("To test that there is something, write > 0.")
	}
}
