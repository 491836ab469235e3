package lint

import (
	"iter"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/lang"
)

// nodes yields those of a type in all expressions, as they are written.
func nodes[N ast.Node](p pass) iter.Seq2[exprs.LoggedExpr, N] {
	return func(yield func(exprs.LoggedExpr, N) bool) {
		for _, e := range p.Exprs {
			for _, node := range e.Visited {
				if n, ok := node.(N); ok && !yield(e, n) {
					return
				}
			}
		}
	}
}

// A comparison is a test of one value against another. A test with in is one of == for each item that is written out.
type comparison struct {
	exprs.LoggedExpr
	operator    string
	left, right ast.Node
	isItem      bool
}

var opposites = map[string]string{"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}

func (c comparison) isEquality() bool { return c.operator == "==" || c.operator == "!=" }

// looksInside reports whether it tests for a part of a text.
func (c comparison) looksInside() bool { return opposites[c.operator] == "" }

func (p pass) comparisons() (all []comparison) {
	for e, n := range nodes[*ast.BinaryNode](p) {
		_, isChecked := e.Nodes[n.Right]
		switch list, isList := n.Right.(*ast.ArrayNode); {
		case !isChecked:
		case n.Operator == "in" && isList:
			for _, item := range list.Nodes {
				all = append(all, comparison{e, "==", n.Left, item, true})
			}
		case opposites[n.Operator] != "" || slices.Contains([]string{"contains", "startsWith", "endsWith"}, n.Operator):
			all = append(all, comparison{e, n.Operator, n.Left, n.Right, false})
		}
	}
	return all
}

// retype gives a problem the fix of other text in the place of a literal.
func retype(d *lang.Diagnostic, e exprs.LoggedExpr, n *ast.StringNode, text string) *lang.Diagnostic {
	old, at := exprs.Written(e.Expr, n)
	return e.Source.Fix(d, at, old, text)
}

func calleeOf(node ast.Node) string {
	if call, ok := node.(*ast.CallNode); ok {
		return call.Callee.String()
	}
	return ""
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
