package exprs

import (
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"

	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
)

// copyNode replaces a node with a shallow copy, so that rewriting its children leaves the Syntax tree as it was written.
func copyNode[N ast.Node](node *ast.Node) N {
	copied := reflect.New(reflect.TypeOf(*node).Elem())
	copied.Elem().Set(reflect.ValueOf(*node).Elem())
	*node = copied.Interface().(ast.Node)
	switch n := (*node).(type) {
	case *ast.CallNode:
		n.Arguments = slices.Clone(n.Arguments)
	case *ast.BuiltinNode:
		n.Arguments = slices.Clone(n.Arguments)
	case *ast.ArrayNode:
		n.Nodes = slices.Clone(n.Nodes)
	case *ast.SequenceNode:
		n.Nodes = slices.Clone(n.Nodes)
	case *ast.MapNode:
		n.Pairs = slices.Clone(n.Pairs)
	}
	return (*node).(N)
}

func callHelper(node *ast.Node, name string, args ...ast.Node) {
	ast.Patch(node, &ast.CallNode{Callee: &ast.IdentifierNode{Value: name}, Arguments: args})
}

func hostNode() ast.Node { return &ast.IdentifierNode{Value: plan.HostVar} }

func varsNode() ast.Node { return &ast.IdentifierNode{Value: "$env"} }

func budgetNode() ast.Node { return &ast.IdentifierNode{Value: plan.BudgetVar} }

// chargeByLength makes a node count against the budget, by the size of its value.
// Nothing else can stop a loop that is running.
func chargeByLength(node *ast.Node) { callHelper(node, plan.ChargeHelper, budgetNode(), *node) }

// chargeInDepth is like chargeByLength, but also counts everything inside the value.
func chargeInDepth(node *ast.Node) { callHelper(node, plan.WeighHelper, budgetNode(), *node) }

// asWhole lets the result of round or of a division stand where expr takes only Go's int.
func asWhole(node *ast.Node) {
	if _, isWhole := (*node).(*ast.IntegerNode); !isWhole {
		callHelper(node, plan.WholeHelper, *node)
	}
}

// takesWhole reports whether an argument of one of expr's functions is a whole number.
func takesWhole(name string, at int) bool {
	place, ok := map[string]int{"repeat": 1, "take": 1, "split": 2, "splitAfter": 2, "replace": 3}[name]
	return ok && place == at || strings.HasPrefix(name, "bit")
}

// emptyIfNil rewrites x as (x ?? empty), for kinds that have an empty value.
func emptyIfNil(node *ast.Node, kind lang.Kind) {
	switch (*node).(type) {
	case *ast.StringNode, *ast.BoolNode, *ast.ArrayNode, *ast.UnaryNode:
		return
	}
	if empty := emptyNode(kind); empty != nil {
		ast.Patch(node, &ast.BinaryNode{Operator: "??", Left: *node, Right: empty})
	}
}

func emptyNode(kind lang.Kind) ast.Node {
	switch kind {
	case lang.Text:
		return &ast.StringNode{}
	case lang.Switch:
		return &ast.BoolNode{}
	case lang.List:
		return &ast.ArrayNode{}
	default:
		return nil
	}
}

// lowerBuiltin rewrites a call of one of expr's functions. It adds a test that a list argument is a list,
// and calls a helper where modctl's function differs from expr's.
func lowerBuiltin(node *ast.Node, n *ast.BuiltinNode, declared *builtin.Function) {
	args := n.Arguments
	if params, _ := signatureOf(declared); len(args) > 0 && (declared.Predicate || len(params) > 0 && params[0] == lang.List) {
		callHelper(&args[0], plan.ListHelper, &ast.StringNode{Value: n.Name}, args[0])
	}
	for i := range args {
		if takesWhole(n.Name, i) {
			asWhole(&args[i])
		}
	}
	// With the wrong number of arguments, it is left for expr to say so.
	switch name, count := n.Name, len(args); {
	case name == "int" && count == 1:
		callHelper(&args[0], plan.IntHelper, args[0])
		return
	case name == "join" && count > 0:
		callHelper(&args[0], plan.TextsHelper, args[0])
		return
	case name == "concat":
		emptyIfNil(node, lang.List) // expr makes nil of empty lists.
		return
	case name == "uniq" && count == 1:
		callHelper(&args[0], plan.PairsHelper, budgetNode(), args[0])
	case (name == "sortBy" || name == "groupBy") && count > 1:
		body := &args[1].(*ast.PredicateNode).Node.(*ast.CallNode).Arguments[1]
		ast.Patch(body, &ast.ArrayNode{Nodes: []ast.Node{*body, &ast.PointerNode{}}})
		ast.Patch(node, &ast.BuiltinNode{Name: "map", Arguments: args[:2]})
		args = append([]ast.Node{*node}, args[2:]...)
	case name == "abs" && count == 1, name == "merge" && count > 1, name == "get" && count == 2, name == "fromPairs" && count == 1, name == "sort" && (count == 1 || count == 2):
	default:
		return
	}
	callHelper(node, plan.BuiltinHelper(n.Name), args...)
}
