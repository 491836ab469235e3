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

// prefilterOf finds the words that a line needs to match a runs filter, whatever the options are set to.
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

// filesNeeded finds the kinds of file access without which a hook's conditions cannot hold.
// For any(e.deletes, …) that is deleting. It returns 0 when the conditions may hold for any call.
func filesNeeded(h *plan.Hook) (needed paths.Access) {
	if h.Once == plan.OnceWhileTrue { // Such a hook must also see the calls for which its conditions fail.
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
