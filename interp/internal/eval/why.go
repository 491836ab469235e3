package eval

import (
	"fmt"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
)

// Why names the parts of a condition that decide it, with the values involved.
// It evaluates them again, so it is only for explaining.
func Why(e *plan.Expr, vars Vars) []string { return explainer{e, vars}.why(e.Syntax) }

type explainer struct {
	expr *plan.Expr
	vars Vars
}

func (x explainer) eval(node ast.Node) (any, bool) {
	known, ok := x.expr.Nodes[node]
	if !ok {
		return nil, false
	}
	value, err := run(x.expr, known.Tree, x.vars)
	return value, err == nil
}

func (x explainer) why(node ast.Node) []string {
	value, _ := x.eval(node)
	if n, ok := node.(*ast.BinaryNode); ok && (plan.IsAnd(n) || plan.IsOr(n)) {
		left, _ := x.eval(n.Left)
		switch settles := plan.IsOr(n); {
		case (left == true) == settles:
			return x.why(n.Left)
		case (value == true) == settles:
			return x.why(n.Right)
		}
		return append(x.why(n.Left), x.why(n.Right)...)
	}
	reason := fmt.Sprintf("%s is %t", node, value == true)
	if values := x.values(node); len(values) > 0 {
		reason += ", as " + prose.And(values)
	}
	return []string{reason}
}

// values describes the sides of a test, and what they are made from.
func (x explainer) values(test ast.Node) (described []string) {
	add := func(text string) {
		if !slices.Contains(described, text) {
			described = append(described, text)
		}
	}
	var visit func(node ast.Node, show bool)
	visit = func(node ast.Node, show bool) {
		var parts []ast.Node
		switch n := node.(type) {
		case *ast.MemberNode, *ast.ChainNode, *ast.IdentifierNode:
			show = node != test
		case *ast.UnaryNode:
			visit(n.Node, false)
			return
		case *ast.BinaryNode:
			parts = []ast.Node{n.Left, n.Right}
		case *ast.BuiltinNode:
			parts = n.Arguments
		case *ast.CallNode:
			parts = n.Arguments
			if f := FindFunction(n.Callee.String()); f != nil && f.ReadsLine && len(parts) < len(f.Params) {
				add(x.vars[plan.HostVar].(Host).Line().Describe())
			}
		default:
			return
		}
		value, ok := x.eval(node)
		if ok && show && value == nil {
			add(node.String() + " is nil")
		} else if ok && show {
			add(node.String() + " is " + prose.Clip(lang.JSON(value), 120))
		}
		for _, part := range parts {
			visit(part, lang.KindOf(value) == lang.Switch)
		}
	}
	visit(test, false)
	return described
}
