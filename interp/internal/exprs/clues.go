package exprs

import (
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"github.com/modctl/modctl/interp/internal/clue"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/protocol"
)

// A FieldClues says what follows from a field of e having one of the texts in it.
type FieldClues func(field string, texts []string) []protocol.Clue

// Clues says what an event must have in it, or the condition is false with nothing else evaluated.
func (e *Expr) Clues(inField FieldClues) []protocol.Clue {
	tree, err := parser.Parse(e.source.Text)
	if err != nil {
		return nil
	}
	return e.clues(tree.Node, inField)
}

func (e *Expr) clues(node ast.Node, inField FieldClues) []protocol.Clue {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		if let := e.lets[n.Value]; let != nil {
			return let.Clues(inField)
		}
	case *ast.CallNode:
		if n.Callee.String() == "runs" && e.scope.Lets.All["runs"] == nil && len(n.Arguments) == 1 {
			return patternClues(n.Arguments[0])
		}
	case *ast.BinaryNode:
		switch {
		case isAnd(n):
			return e.clues(n.Left, inField) // The right side says nothing, as the left may fault first.
		case isOr(n):
			return clue.Either(e.clues(n.Left, inField), e.clues(n.Right, inField))
		}
		return testClues(n, inField)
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
func testClues(n *ast.BinaryNode, inField FieldClues) []protocol.Clue {
	member, isMember := n.Left.(*ast.MemberNode)
	text, isText := n.Right.(*ast.StringNode)
	if !isMember || !isText || member.Node.String() != "e" {
		return nil
	}
	field, ok := member.Property.(*ast.StringNode)
	switch {
	case !ok:
	case n.Operator == "matches":
		return inField(field.Value, clue.OfRegexp(text.Value))
	case n.Operator == "==", n.Operator == "contains", n.Operator == "startsWith", n.Operator == "endsWith":
		return inField(field.Value, []string{clue.OfText(text.Value)})
	}
	return nil
}
