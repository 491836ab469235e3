package check

import (
	"cmp"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/lang"
)

// prefilterOf derives one from a runs filter. It holds whatever the options are.
func prefilterOf(runs plan.Filter) lang.Prefilter {
	var patterns []*shell.Pattern
	for _, item := range runs.Items {
		p, err := shell.Compile(knownStart(item))
		if err != nil {
			return nil
		}
		patterns = append(patterns, p)
	}
	return shell.PrefilterOf(patterns)
}

// knownStart gives the whole words of a pattern that stand before anything is filled in.
func knownStart(item plan.Template) string {
	if item.Constant() {
		return item.Literal()
	}
	return item[0].Text[:max(strings.LastIndexByte(item[0].Text, ' '), 0)]
}

// filesNeeded gives the kinds of access of which a call needs one for a hook's conditions to hold, as with any(e.deletes, …). It is 0 when any call may do.
func filesNeeded(h *plan.Hook) (needed paths.Access) {
	if h.Once == plan.OnceWhileTrue { // It must see its conditions fail too.
		return 0
	}
	for _, e := range h.When {
		needed = cmp.Or(needed, filesNeededBy(e.Syntax))
	}
	return needed
}

func filesNeededBy(node ast.Node) paths.Access {
	switch n := node.(type) {
	case *ast.BuiltinNode:
		if n.Name == "any" && len(n.Arguments) > 0 && strings.HasPrefix(n.Arguments[0].String(), "e.") {
			return paths.Fields[strings.TrimPrefix(n.Arguments[0].String(), "e.")]
		}
	case *ast.BinaryNode:
		left, right := filesNeededBy(n.Left), filesNeededBy(n.Right)
		if plan.IsAnd(n) {
			return cmp.Or(left, right)
		} else if plan.IsOr(n) && left != 0 && right != 0 {
			return left | right
		}
	}
	return 0
}
