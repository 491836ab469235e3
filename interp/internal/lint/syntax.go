package lint

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
)

// eachNode makes a rule of a function that looks at one type of node, in all expressions as they are written.
func eachNode[N ast.Node](visit func(pass, exprs.LoggedExpr, N)) rule {
	return func(p pass) {
		for _, e := range p.Exprs {
			for _, node := range e.Visited {
				if n, ok := node.(N); ok {
					visit(p, e, n)
				}
			}
		}
	}
}

// A comparison is a test of one value against another. x in ["a", "b"] counts as x == "a" and as x == "b", with isItem set.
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

func eachComparison(visit func(pass, comparison)) rule {
	return eachNode(func(p pass, e exprs.LoggedExpr, n *ast.BinaryNode) {
		_, isChecked := e.Nodes[n.Right]
		switch list, isList := n.Right.(*ast.ArrayNode); {
		case !isChecked:
		case n.Operator == "in" && isList:
			for _, item := range list.Nodes {
				visit(p, comparison{e, "==", n.Left, item, true})
			}
		case opposites[n.Operator] != "" || slices.Contains([]string{"contains", "startsWith", "endsWith"}, n.Operator):
			visit(p, comparison{e, n.Operator, n.Left, n.Right, false})
		}
	})
}

// warnForegone reports a comparison that does not come out as its author thinks.
func (p pass) warnForegone(c comparison, format string, args ...any) *lang.Diagnostic {
	return p.Warnf(c.Pos(c.right), checks.Foregone, format, args...)
}

// replaceLiteral gives a problem the fix of replacing a string literal.
func replaceLiteral(d *lang.Diagnostic, e exprs.LoggedExpr, n *ast.StringNode, text string) *lang.Diagnostic {
	old, at := exprs.AsWritten(e.Expr, n)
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
