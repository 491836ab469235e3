package exprs

import (
	"cmp"
	"errors"
	"reflect"
	"runtime"

	"github.com/expr-lang/expr/ast"
)

// budgetVar holds what is left for the evaluation under way.
const budgetVar = "<budget>"

// stepBudget is about a second's worth. The client runs WebAssembly without a JIT, where even the smaller one takes several.
var stepBudget = cmp.Or(map[string]int{"wasm": 400_000}[runtime.GOARCH], 4_000_000)

var errTooLong = errors.New("this expression is past the limit of about a second's work")

// charged makes a node count against the budget, by the size of its value.
// Nothing else can stop a loop that is running.
func charged(node *ast.Node) {
	callHelper(node, chargeHelper, &ast.IdentifierNode{Value: budgetVar}, *node)
}

func charge(budget *int, value any) (any, error) {
	*budget--
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.String:
		*budget -= v.Len() / 32
	case reflect.Slice, reflect.Map:
		*budget -= v.Len() / 4
	default:
	}
	if *budget < 0 {
		return nil, errTooLong
	}
	return value, nil
}
