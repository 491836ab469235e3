package exprs

import (
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"
)

// Requires reports whether a condition holds only when a call of the named function does.
func (e *Expr) Requires(function string) bool {
	return e.Uses[function] && e.implies(func(test ast.Node) bool {
		call, ok := test.(*ast.CallNode)
		return ok && call.Callee.String() == function
	})
}

// Pins reports whether a condition holds only when a field is one of some known values.
func (e *Expr) Pins(field string) bool {
	return e.Uses[field] && e.implies(func(test ast.Node) bool {
		n, ok := test.(*ast.BinaryNode)
		return ok && (n.Operator == "==" || n.Operator == "in") && n.Left.String() == field
	})
}

// implies reports whether every way for a condition to hold passes through a wanted test.
func (e *Expr) implies(wanted func(test ast.Node) bool) bool {
	var implies func(node ast.Node) bool
	implies = func(node ast.Node) bool {
		switch n, _ := node.(*ast.BinaryNode); {
		case n != nil && isAnd(n):
			return implies(n.Left) || implies(n.Right)
		case n != nil && isOr(n):
			return implies(n.Left) && implies(n.Right)
		}
		if name, ok := node.(*ast.IdentifierNode); ok && e.lets[name.Value] != nil {
			return e.lets[name.Value].implies(wanted)
		}
		return wanted(node)
	}
	tree, err := parser.Parse(e.source.Text)
	// One that does not parse has been reported, and need not be again.
	return err != nil || implies(tree.Node)
}

// PinnedLines lists the shell lines that conditions name in onlyRuns, or compare e.command with.
func PinnedLines(conditions []*Expr) (lines []string) {
	for _, e := range conditions {
		tree, err := parser.Parse(e.source.Text)
		if err != nil {
			continue
		}
		ast.Find(tree.Node, func(node ast.Node) bool {
			var texts []*ast.StringNode
			switch n := node.(type) {
			case *ast.CallNode:
				if n.Callee.String() == "onlyRuns" && len(n.Arguments) == 1 {
					texts = literalTexts(n.Arguments[0])
				}
			case *ast.BinaryNode:
				if (n.Operator == "==" || n.Operator == "in") && n.Left.String() == "e.command" {
					texts = literalTexts(n.Right)
				}
			}
			for _, text := range texts {
				lines = append(lines, text.Value)
			}
			return false
		})
	}
	return lines
}
