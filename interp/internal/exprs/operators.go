package exprs

import (
	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/interp/lang"
)

func (w *walker) unary(n *ast.UnaryNode) lang.Type {
	if n.Operator == "not" || n.Operator == "!" {
		w.expect(&n.Node, lang.Switch, n.Operator)
		return lang.Switch.Type()
	}
	return lang.Number.Type().Tainted(w.expect(&n.Node, lang.Number, n.Operator).Taint)
}

func (w *walker) binary(node *ast.Node, n *ast.BinaryNode) lang.Type {
	both := func(kind lang.Kind) lang.Taint {
		return w.expect(&n.Left, kind, n.Operator).Taint | w.expect(&n.Right, kind, n.Operator).Taint
	}
	switch n.Operator {
	case "and", "&&", "or", "||":
		both(lang.Switch)
	case "contains", "startsWith", "endsWith", "matches":
		both(lang.Text)
	case "==", "!=":
		w.sameKinds(n, w.walk(&n.Left), w.walk(&n.Right))
	case "<", ">", "<=", ">=":
		w.sameKinds(n, w.walk(&n.Left), w.walk(&n.Right))
		callHelper(node, orderHelper, &ast.StringNode{Value: n.Operator}, n.Left, n.Right)
	case "in":
		w.in(n)
	case "??":
		return w.walk(&n.Left).Or(w.walk(&n.Right))
	case "+":
		return w.plus(n)
	case "-", "*":
		return w.arithmetic(n)
	case "..":
		return lang.ListOf(lang.Number.Type().Tainted(both(lang.Number)))
	case "%":
		taint := both(lang.Number)
		callHelper(node, remainderHelper, n.Left, n.Right)
		return lang.Number.Type().Tainted(taint)
	default:
		return lang.Number.Type().Tainted(both(lang.Number))
	}
	return lang.Switch.Type()
}

func (w *walker) sameKinds(n *ast.BinaryNode, left, right lang.Type) {
	if !fits(left, right.Kind) && !fits(right, left.Kind) {
		w.errorf(n, "expression-type", "%s cannot be compared with %s", left.Kind, right.Kind)
	}
}

func (w *walker) in(n *ast.BinaryNode) {
	left, right := w.walk(&n.Left), w.walk(&n.Right)
	switch {
	case right.Kind == lang.List && right.Item != nil:
		w.sameKinds(n, left, *right.Item)
	case !fits(right, lang.List) && right.Kind != lang.Object:
		w.errorf(n, "expression-type", "in needs a list after it, but this is %s", right.Kind).
			Hintf("To look inside text, use contains, as in e.command contains \"push\".")
	}
}

func (w *walker) plus(n *ast.BinaryNode) lang.Type {
	left, right := w.walk(&n.Left), w.walk(&n.Right)
	if left.Kind != lang.Text && right.Kind != lang.Text {
		return w.numeric(n, left, right)
	}
	if !fits(left, lang.Text) || !fits(right, lang.Text) {
		w.errorf(n, "expression-type", "+ cannot join %s and %s", left.Kind, right.Kind).
			Hintf("Turn the other into text with string(…).")
	}
	emptyIfNil(&n.Left, lang.Text)
	emptyIfNil(&n.Right, lang.Text)
	return lang.Text.Type().Tainted(left.Taint | right.Taint)
}

func (w *walker) arithmetic(n *ast.BinaryNode) lang.Type {
	return w.numeric(n, w.walk(&n.Left), w.walk(&n.Right))
}

// numeric types an operator that works on numbers, and on times and durations too.
func (w *walker) numeric(n *ast.BinaryNode, left, right lang.Type) lang.Type {
	t := lang.Type{Taint: left.DeepTaint() | right.DeepTaint()}
	for _, side := range []lang.Type{left, right} {
		if !fits(side, lang.Number) {
			w.errorf(n, "expression-type", "%s needs numbers, but one side is %s", n.Operator, side.Kind)
			return t
		}
	}
	if left.Kind == lang.Number && right.Kind == lang.Number {
		t.Kind = lang.Number
	}
	return t
}
