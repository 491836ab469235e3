package plan

import (
	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/yamltree"
)

// An Expr is a checked expression.
type Expr struct {
	Source yamltree.Span
	Type   lang.Type
	// Syntax is the tree as it was written.
	Syntax ast.Node
	// Tree is the one to run, which calls the helpers below wherever the language differs from expr.
	Tree ast.Node
	// Nodes has what is known of each node of Syntax.
	Nodes map[ast.Node]Node
	// Uses has the functions that it calls and the fields that it reads, such as "runs" and "e.command".
	Uses map[string]bool
	// Lets are those that it names without arguments, and that are expressions.
	Lets map[string]*Expr
	// IsGenerated means that modctl has written it. Such a condition is explained by WhyTrue and WhyFalse, if at all.
	IsGenerated       bool
	WhyTrue, WhyFalse string
}

// A Node is a part of an expression: its type, and the tree that gives its value.
type Node struct {
	Type lang.Type
	Tree ast.Node
}

// Offset is that of a node in the Source.
func (e *Expr) Offset(n ast.Node) int { return e.Source.Offset(n.Location().From) }

// Pos is the place of a node.
func (e *Expr) Pos(n ast.Node) lang.Pos { return e.Source.Locate(e.Offset(n)) }

// A Let is a named expression, as checked for the place that uses it. A Tree has it as a constant.
type Let struct {
	Name   string
	Params []string
	Value  Value
}

// The helpers that a Tree calls, with their arguments. None can be written in a manifest.
const (
	MemberHelper    = "<member>"    // owner, key, value when absent
	FetchHelper     = "<fetch>"     // host, "env" or "session", field
	StoreHelper     = "<store>"     // host, "saved" or "chat"
	NameHelper      = "<name>"      // all names, one that expr takes for a function
	LetHelper       = "<let>"       // *Let, all names, its arguments
	OrderHelper     = "<order>"     // operator, left, right
	RemainderHelper = "<remainder>" // left, right
	NegateHelper    = "<negate>"    // a number or a length of time
	TimesHelper     = "<times>"     // left, right
	DivideHelper    = "<divide>"    // left, right
	WholeHelper     = "<whole>"     // a value for a place that takes only whole numbers
	TextsHelper     = "<texts>"     // a list whose items are wanted as filled-in text shows them
	SliceHelper     = "<slice>"     // value, from, to
	MatchesHelper   = "<matches>"   // budget, text, pattern
	EqualHelper     = "<equal>"     // left, right
	InHelper        = "<isIn>"      // left, right
	ListHelper      = "<listFor>"   // a function's name, a value that must be a list
	MethodHelper    = "<method>"    // the result of one, in Go's own type
	GivenHelper     = "<given>"     // an argument of a method, which may not be nil
	IntHelper       = "<int>"       // a value that is about to become a whole number
	ChargeHelper    = "<charge>"    // budget, a value to pay for by its length
	WeighHelper     = "<weigh>"     // budget, a value to pay for with all inside it
	PairsHelper     = "<pairs>"     // budget, a list to pay for by its pairs
)

// The names under which a Tree reads the host, and what is left of its budget.
const (
	HostVar   = "<host>"
	BudgetVar = "<budget>"
)

// FunctionHelper names the helper for a function, which takes the host, the budget and its arguments.
func FunctionHelper(name string) string { return "<" + name + "()>" }

// IsAnd reports whether the operator is and, in either spelling.
func IsAnd(n *ast.BinaryNode) bool { return n.Operator == "and" || n.Operator == "&&" }

// IsOr reports whether the operator is or, in either spelling.
func IsOr(n *ast.BinaryNode) bool { return n.Operator == "or" || n.Operator == "||" }

// IsNot reports whether the operator is not, in either spelling.
func IsNot(n *ast.UnaryNode) bool { return n.Operator == "not" || n.Operator == "!" }

// LiteralTexts returns a node that is text, or the items of a list that are.
func LiteralTexts(node ast.Node) (texts []*ast.StringNode) {
	nodes := []ast.Node{node}
	if list, ok := node.(*ast.ArrayNode); ok {
		nodes = list.Nodes
	}
	for _, node := range nodes {
		if text, ok := node.(*ast.StringNode); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// IsLiteral reports whether a node is a single value that is written out.
func IsLiteral(node ast.Node) bool {
	switch node.(type) {
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.NilNode:
		return true
	}
	return false
}

// BuiltinHelper names the helper that takes the place of one of expr's functions. It takes the same arguments,
// except that those for sortBy and groupBy take a list in which each item comes after its key.
func BuiltinHelper(name string) string {
	if name == "sortBy" || name == "groupBy" {
		name += "Keys"
	}
	return "<" + name + ">"
}
