package exprs

import (
	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/interp/internal/plan"
)

// RequiresCall reports whether a condition holds only when a call of the named function does.
func RequiresCall(e *plan.Expr, function string) bool {
	return e.Uses[function] && implies(e, e.Syntax, func(test ast.Node) bool {
		call, ok := test.(*ast.CallNode)
		return ok && call.Callee.String() == function
	})
}

// RequiresValue reports whether a condition holds only when a field has certain values, as in e.command == "ls".
func RequiresValue(e *plan.Expr, field string) bool {
	return e.Uses[field] && implies(e, e.Syntax, func(test ast.Node) bool {
		n, ok := test.(*ast.BinaryNode)
		return ok && (n.Operator == "==" || n.Operator == "in") && n.Left.String() == field
	})
}

// implies reports whether every way for a condition to hold passes through a wanted test.
func implies(e *plan.Expr, node ast.Node, wanted func(test ast.Node) bool) bool {
	switch n, _ := node.(*ast.BinaryNode); {
	case node == nil:
		return true // It does not parse, which has been reported.
	case n != nil && plan.IsAnd(n):
		return implies(e, n.Left, wanted) || implies(e, n.Right, wanted)
	case n != nil && plan.IsOr(n):
		return implies(e, n.Left, wanted) && implies(e, n.Right, wanted)
	}
	if name, ok := node.(*ast.IdentifierNode); ok && e.Lets[name.Value] != nil {
		return implies(e.Lets[name.Value], e.Lets[name.Value].Syntax, wanted)
	}
	return wanted(node)
}
