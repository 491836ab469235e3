package form

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/lang"
)

// Conditions are those of a hook or step, with the path of its when.
type Conditions struct {
	Path yamltree.Path `json:"path"`
	List []Condition   `json:"list"`
}

// A Condition is an expression, which is also given in its parts when it is simple.
type Condition struct {
	Place
	IsUnless bool    `json:"isUnless,omitempty"`
	IsByHand bool    `json:"isByHand,omitempty"`
	Text     string  `json:"text"`
	Simple   *Simple `json:"simple,omitempty"`
}

// A Simple condition is picked, not typed.
type Simple struct {
	Field string `json:"field"`
	Test  string `json:"test"`
	Value string `json:"value"`
}

// A Test is one that can be picked for a field of some kind.
type Test struct {
	// Name is the kind and the operator.
	Name  string `json:"name"`
	Kind  string `json:"kind"`
	Label string `json:"label"`
}

var kinds = map[lang.Kind]string{lang.Text: "text", lang.Number: "number", lang.Switch: "switch"}

// Tests lists those that can be picked, the likeliest of each kind first.
func Tests() (tests []Test) {
	for _, t := range [][3]string{
		{"text", "contains", "contains"}, {"text", "does not contain", "not contains"}, {"text", "is", "=="}, {"text", "is not", "!="},
		{"text", "starts with", "startsWith"}, {"text", "ends with", "endsWith"}, {"text", "matches the pattern", "matches"},
		{"number", "is more than", ">"}, {"number", "is at least", ">="}, {"number", "is less than", "<"}, {"number", "is at most", "<="},
		{"number", "is", "=="}, {"number", "is not", "!="}, {"switch", "is true", ""}, {"switch", "is false", "not"},
	} {
		tests = append(tests, Test{strings.TrimSpace(t[0] + " " + t[2]), t[0], t[1]})
	}
	return tests
}

func isTest(name string) bool {
	return slices.ContainsFunc(Tests(), func(t Test) bool { return t.Name == name })
}

func conditionsOf(path yamltree.Path, group *yamltree.Node) Conditions {
	all := Conditions{Path: path.With("when"), List: []Condition{}}
	for _, key := range []string{"when", "unless"} {
		for i, n := range group.Get(key).Each() {
			all.List = append(all.List, Condition{placeOf(path.With(key, i), n), key == "unless", n.Shared || n.Kind > yamltree.Scalar, n.Text, simple(n.Text)})
		}
	}
	return all
}

// simple returns nil for a condition that is more than a field, a test and a value.
func simple(text string) *Simple {
	tree, err := parser.Parse(text)
	if err != nil {
		return nil
	}
	node, not := tree.Node, ""
	if unary, ok := node.(*ast.UnaryNode); ok && (unary.Operator == "not" || unary.Operator == "!") {
		node, not = unary.Node, "not "
	}
	s := &Simple{Field: node.String(), Test: strings.TrimSpace("switch " + not)}
	if binary, ok := node.(*ast.BinaryNode); ok {
		node, s.Field, s.Test, s.Value = binary.Left, binary.Left.String(), "number "+not+binary.Operator, binary.Right.String()
		if literal, isText := binary.Right.(*ast.StringNode); isText {
			s.Value = literal.Value
			if !strings.ContainsAny(binary.Operator, "<>") {
				s.Test = "text " + not + binary.Operator
			}
		} else if !number().MatchString(s.Value) {
			return nil
		}
	}
	if !isField(node) || strings.Contains(s.Value, "\n") || !isTest(s.Test) {
		return nil
	}
	return s
}

var number = lazy.Regexp(`^-?\d+(\.\d+)?$`)

func isField(node ast.Node) bool {
	member, ok := node.(*ast.MemberNode)
	if !ok {
		return false
	}
	_, isNamed := member.Property.(*ast.StringNode)
	_, onName := member.Node.(*ast.IdentifierNode)
	return isNamed && (onName || isField(member.Node))
}

// expression writes a simple condition in which the value, whatever it is, stays a value.
func (s Simple) expression() (string, error) {
	if !isTest(s.Test) {
		return "", fmt.Errorf("there is no test %q", s.Test)
	}
	kind, operator, _ := strings.Cut(s.Test, " ")
	if kind == "switch" {
		return strings.TrimSpace(operator + " " + s.Field), nil
	}
	value := strings.TrimSuffix(cmp.Or(strings.TrimSpace(s.Value), "0"), ".")
	// What is no number goes in as it was typed, for the validator to speak of.
	if kind != "number" || !number().MatchString(value) {
		value = yamltree.FormatLiteral(s.Value)
	}
	return s.Field + " " + operator + " " + value, nil
}
