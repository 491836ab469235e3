package js

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"

	"github.com/modctl/modctl/interp/internal/eval"
	"github.com/modctl/modctl/interp/internal/plan"
)

// A scope has the names that are JavaScript's own variables, and not fields of v.
type scope struct {
	*modWriter
	locals []string
	// inLet means that expressions draw on the budget of the one that uses the let.
	inLet bool
}

// An exprWriter writes one expression.
type exprWriter struct {
	scope
	expr *plan.Expr
	// line is that to which a fault would be put down.
	line int
}

// expression writes a call of evaluate or holds.
func (s scope) expression(runner string, e *plan.Expr) string {
	x := exprWriter{s, e, e.Source.Locate(0).Line}
	s.demand.addExpr(e)
	args := []string{s.vars(), strconv.Itoa(x.line)}
	if s.inLet {
		runner, args = "onLine", args[1:]
	}
	return s.callWith(runner, args, "", func() string { return x.node(e.Tree) })
}

func (x exprWriter) nodes(all []ast.Node) []string { return each(all, x.node) }

func (x exprWriter) node(node ast.Node) string {
	switch node.(type) {
	case *ast.UnaryNode, *ast.BinaryNode, *ast.CallNode, *ast.BuiltinNode, *ast.ConditionalNode:
		if line := x.expr.Pos(node).Line; line != x.line {
			x.line = line
			return x.callWith("onLine", []string{strconv.Itoa(line)}, "", func() string { return x.node(node) })
		}
	}
	switch n := node.(type) {
	case *ast.NilNode:
		return "null"
	case *ast.BoolNode:
		return x.literal(n.Value)
	case *ast.IntegerNode:
		return x.literal(n.Value)
	case *ast.FloatNode:
		return x.literal(n.Value)
	case *ast.StringNode:
		return x.literal(n.Value)
	case *ast.BytesNode:
		return x.literal(n.Value)
	case *ast.IdentifierNode:
		return x.name(n.Value)
	case *ast.PointerNode:
		return cmp.Or(n.Name, "item")
	case *ast.ChainNode:
		return x.node(n.Node)
	case *ast.UnaryNode:
		return x.unary(n)
	case *ast.BinaryNode:
		return x.binary(n)
	case *ast.ConditionalNode:
		return "(" + x.truth(n.Cond) + " ? " + x.node(n.Exp1) + " : " + x.node(n.Exp2) + ")"
	case *ast.ArrayNode:
		return list(x.nodes(n.Nodes))
	case *ast.MapNode:
		return x.call("groupOf", x.nodes(n.Pairs)...)
	case *ast.PairNode:
		return list(x.nodes([]ast.Node{n.Key, n.Value}))
	case *ast.SequenceNode:
		return "(" + strings.Join(x.nodes(n.Nodes), ", ") + ")"
	case *ast.VariableDeclaratorNode:
		return x.variable(n)
	case *ast.BuiltinNode:
		return x.builtin(n)
	case *ast.CallNode:
		return x.callOf(n)
	}
	panic(fmt.Sprintf("a %T has no JavaScript", node))
}

// local names a variable. The $ keeps it apart from JavaScript's words and the runtime's.
func local(name string) string {
	if !plainName().MatchString(name) {
		return fmt.Sprintf("$%x$", name)
	}
	return name + "$"
}

func (x exprWriter) name(name string) string {
	switch {
	case slices.Contains(x.locals, name):
		return local(name)
	case name == "e" || name == "state" || name == "options" || name == "mod":
		return x.vars() + "." + name
	}
	// A step that was skipped has named nothing.
	return "(" + x.vars() + "." + name + " ?? null)"
}

func (x exprWriter) variable(n *ast.VariableDeclaratorNode) string {
	value := x.node(n.Value)
	x.locals = append(slices.Clip(x.locals), n.Name)
	body, isAsync := x.arrow(local(n.Name), func() string { return x.node(n.Expr) })
	if isAsync {
		return x.await("(" + body + ")(" + value + ")")
	}
	return "(" + body + ")(" + value + ")"
}

var operators = map[string]string{
	"+": "plus", "-": "minus", "*": "times", "/": "divide", "**": "power", "^": "power", "..": "range",
	"==": "equal", "contains": "contains", "startsWith": "startsWith", "endsWith": "endsWith",
}

func (x exprWriter) unary(n *ast.UnaryNode) string {
	switch number, isInt := n.Node.(*ast.IntegerNode); {
	case n.Operator == "-" && isInt:
		return x.literal(-number.Value)
	case plan.IsNot(n):
		return "!" + x.truth(n.Node)
	case n.Operator == "-":
		return x.call("negate", x.node(n.Node))
	}
	return x.node(n.Node)
}

func (x exprWriter) binary(n *ast.BinaryNode) string {
	switch {
	case plan.IsAnd(n):
		return "(" + x.truth(n.Left) + " && " + x.node(n.Right) + ")"
	case plan.IsOr(n):
		return "(" + x.truth(n.Left) + " || " + x.node(n.Right) + ")"
	case n.Operator == "??" && isSwitch(n.Left):
		return x.node(n.Left)
	case n.Operator == "??":
		return "(" + x.node(n.Left) + " ?? " + x.node(n.Right) + ")"
	case n.Operator == "!=":
		return "!" + x.call("equal", x.node(n.Left), x.node(n.Right))
	}
	return x.call(operators[n.Operator], x.node(n.Left), x.node(n.Right))
}

// truth writes a value that must be true or false.
func (x exprWriter) truth(node ast.Node) string {
	if isSwitch(node) {
		return x.node(node)
	}
	return x.call("truth", x.node(node))
}

// isSwitch reports whether a node can give nothing but true or false.
func isSwitch(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.BoolNode:
		return true
	case *ast.UnaryNode:
		return plan.IsNot(n)
	case *ast.CallNode:
		return slices.Contains([]string{plan.OrderHelper, plan.MatchesHelper, plan.EqualHelper, plan.InHelper}, n.Callee.String())
	case *ast.BinaryNode:
		if plan.IsAnd(n) || plan.IsOr(n) {
			return isSwitch(n.Right)
		}
		return n.Operator == "??" && isSwitch(n.Left) || slices.Contains([]string{"==", "!=", "contains", "startsWith", "endsWith"}, n.Operator)
	}
	return false
}

func (x exprWriter) builtin(n *ast.BuiltinNode) string {
	if !builtin.Builtins[builtin.Index[n.Name]].Predicate {
		return x.call(n.Name, x.nodes(n.Arguments)...)
	}
	if len(n.Arguments) == 1 {
		return x.call("each", x.call(n.Name, x.node(n.Arguments[0])))
	}
	rounds := x.call(n.Name, x.nodes(slices.Concat(n.Arguments[:1], n.Arguments[2:]))...)
	// The checker has put the body inside a call that weighs it, which the runtime does by itself.
	round, params := n.Arguments[1].(*ast.PredicateNode).Node.(*ast.CallNode).Arguments[1], "item"
	if ast.Find(round, func(node ast.Node) bool { pointer, ok := node.(*ast.PointerNode); return ok && pointer.Name != "" }) != nil {
		params = "item, index, acc"
	}
	body, isAsync := x.arrow(params, func() string { return x.node(round) })
	if isAsync {
		return x.await(x.call("eachInTurn", rounds, body))
	}
	return x.call("each", rounds, body)
}

func (x exprWriter) callOf(n *ast.CallNode) string {
	if member, ok := n.Callee.(*ast.MemberNode); ok {
		runner := "method"
		if isOptional(n) {
			runner = "optionalMethod"
		}
		return x.call(runner, x.nodes(append([]ast.Node{member.Node, member.Property}, n.Arguments...))...)
	}
	helper, args := n.Callee.String(), n.Arguments
	name := strings.Trim(helper, "<()>")
	switch helper {
	case plan.FunctionHelper(name):
		return x.function(eval.FindFunction(name), args[2:])
	case plan.MethodHelper, plan.GivenHelper, plan.IntHelper:
		return x.node(args[0]) // The runtime needs no help with these.
	case plan.NameHelper:
		return x.name(args[1].(*ast.StringNode).Value)
	case plan.FetchHelper:
		return x.await(x.call(args[1].(*ast.StringNode).Value, x.vars(), x.node(args[2])))
	case plan.StoreHelper:
		return x.await(x.call("readStore", x.vars(), x.use(args[1].(*ast.StringNode).Value+"Store")))
	case plan.WholeHelper:
		return x.call("toInt", x.node(args[0]))
	case plan.TextsHelper:
		return x.node(args[0]) + ".map(" + x.use("format") + ")"
	case plan.LetHelper:
		return x.callLet(args[0].(*ast.ConstantNode).Value.(*plan.Let), x.nodes(args[2:]))
	case plan.MemberHelper:
		if _, ok := args[2].(*ast.NilNode); ok {
			args = args[:2]
		}
	case plan.OrderHelper:
		return x.call("ordered", x.node(args[1]), x.node(args[0]), x.node(args[2]))
	case plan.ChargeHelper, plan.WeighHelper, plan.PairsHelper, plan.MatchesHelper:
		if sum, ok := args[1].(*ast.BinaryNode); ok && helper == plan.ChargeHelper && sum.Operator == "+" {
			return x.node(sum) // It charges by itself.
		}
		args = args[1:]
	}
	return x.call(name, x.nodes(args)...)
}

// isOptional reports whether a call of a method, or one before it, follows ?.
func isOptional(node ast.Node) bool {
	if call, ok := node.(*ast.CallNode); ok {
		if member, ok := call.Callee.(*ast.MemberNode); ok {
			return member.Optional || isOptional(member.Node)
		}
		return call.Callee.String() == plan.MethodHelper && isOptional(call.Arguments[0])
	}
	return false
}

// function writes a call of one that the language adds. Those that ask the host get v, and are async.
func (x exprWriter) function(f *eval.Function, given []ast.Node) string {
	args := x.nodes(given)
	if f.Ops != nil || f.ReadsLine {
		args = append([]string{x.vars()}, args...)
	}
	if f.ReadsLine && len(f.Params) > f.Optional {
		x.demand.addPatterns(given[0])
	}
	if f.Name == "glob" {
		x.demand.globs = append(x.demand.globs, each(plan.LiteralTexts(given[1]), func(text *ast.StringNode) string { return text.Value })...)
	}
	if f.Ops != nil || f.IsAsync {
		return x.await(x.call(f.Name, args...))
	}
	// The plain names of these two are those of expr's own round, and of a task's wait.
	return x.call(cmp.Or(map[string]string{"round": "roundTo", "until": "timeUntil"}[f.Name], f.Name), args...)
}

// callLet writes the let as a function, once for all the uses that give the same code.
func (x exprWriter) callLet(l *plan.Let, args []string) string {
	f, isWritten := x.lets[l]
	if !isWritten {
		var code string
		code, f.isAsync = x.arrow(strings.Join(append([]string{"v"}, each(l.Params, local)...), ", "), func() string {
			return "(" + x.call("payForLet") + ", " + scope{x.modWriter, l.Params, true}.value(l.Value) + ")"
		})
		if f.name = x.letNames[code]; f.name == "" {
			f.name = fmt.Sprint(local(l.Name), len(x.letCode)+1)
			x.letNames[code], x.letCode = f.name, append(x.letCode, "const "+f.name+" = "+code)
		}
		x.lets[l] = f
	}
	code := f.name + "(" + strings.Join(append([]string{x.vars()}, args...), ", ") + ")"
	if f.isAsync {
		return x.await(code)
	}
	return code
}
