package engine

import (
	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/interp/internal/clue"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/protocol"
)

// conditionClues says what an event must have in it, or a node of a condition is false with nothing else evaluated.
func conditionClues(e *plan.Expr, node ast.Node) []protocol.Clue {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		if let := e.Lets[n.Value]; let != nil {
			return conditionClues(let, let.Syntax)
		}
	case *ast.CallNode:
		if n.Callee.String() == "runs" && e.Uses["runs"] && len(n.Arguments) == 1 {
			return patternClues(n.Arguments[0])
		}
	case *ast.BinaryNode:
		switch {
		case plan.IsAnd(n):
			return conditionClues(e, n.Left) // The right side says nothing, as the left may fault first.
		case plan.IsOr(n):
			return clue.Either(conditionClues(e, n.Left), conditionClues(e, n.Right))
		}
		return testClues(n)
	}
	return nil
}

func patternClues(list ast.Node) []protocol.Clue {
	items := []ast.Node{list}
	if array, ok := list.(*ast.ArrayNode); ok {
		items = array.Nodes
	}
	var patterns []*shell.Pattern
	for _, item := range items {
		text, ok := item.(*ast.StringNode)
		if !ok {
			return nil
		}
		p, err := shell.Compile(text.Value)
		if err != nil {
			return nil
		}
		patterns = append(patterns, p)
	}
	return shell.Clues(patterns)
}

// testClues knows the tests of the form e.FIELD OPERATOR "text".
func testClues(n *ast.BinaryNode) []protocol.Clue {
	member, isMember := n.Left.(*ast.MemberNode)
	text, isText := n.Right.(*ast.StringNode)
	if !isMember || !isText || member.Node.String() != "e" {
		return nil
	}
	field, ok := member.Property.(*ast.StringNode)
	switch {
	case !ok:
	case n.Operator == "matches":
		return fieldClues(field.Value, clue.OfRegexp(text.Value))
	case n.Operator == "==", n.Operator == "contains", n.Operator == "startsWith", n.Operator == "endsWith":
		return fieldClues(field.Value, []string{clue.OfText(text.Value)})
	}
	return nil
}

func fieldClues(field string, texts []string) []protocol.Clue {
	if field == "path" {
		return nil // It has been cleaned and made absolute.
	}
	var each [][]protocol.Clue
	for _, name := range fieldSources(field) {
		each = append(each, clue.In(name, protocol.AsText, texts...))
	}
	return clue.Either(each...)
}
