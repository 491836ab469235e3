package lint

import (
	"cmp"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { register(eachNode(openPane)) }

// openPane reports an isOpen of what is no pane.
func openPane(p pass, e exprs.LoggedExpr, call *ast.CallNode) {
	if calleeOf(call) != "isOpen" || !e.Uses["isOpen"] || len(call.Arguments) != 1 {
		return
	}
	if name, ok := call.Arguments[0].(*ast.StringNode); ok && !slices.Contains(p.Plan.Panes, name.Value) {
		p.Errorf(e.Pos(name), checks.UnknownName, "this mod has no pane named %q", name.Value).Hintf("It has %s.", cmp.Or(prose.And(p.Plan.Panes), "none"))
	}
}
