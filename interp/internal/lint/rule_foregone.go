package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
)

func init() { register(eachComparison(foregone)) }

// foregone warns of a test whose outcome is known before the mod runs.
func foregone(p pass, c comparison) {
	if plan.IsLiteral(c.left) && c.isEquality() && !c.isItem {
		c.left, c.right = c.right, c.left
	}
	warn := func(outcome bool, format string, args ...any) *lang.Diagnostic {
		return p.warnForegone(c, "this is always %t: %s", outcome, fmt.Sprintf(format, args...))
	}
	outcome, left := c.operator == "!=", c.Nodes[c.left].Type
	call, _ := c.left.(*ast.BuiltinNode)
	text, isText := c.right.(*ast.StringNode)
	_, isNil := c.right.(*ast.NilNode)
	switch zero := numberOf(c.right); {
	case isText && text.Value == "" && c.looksInside():
		warn(true, "any text %s the empty text", c.operator)
	case isText && call != nil && (c.looksInside() || c.isEquality()):
		change := map[string]func(string) string{"lower": strings.ToLower, "upper": strings.ToUpper}[call.Name]
		if change != nil && change(text.Value) != text.Value {
			old, _ := exprs.AsWritten(c.Expr, text)
			replaceLiteral(warn(outcome, "%s leaves no letters of the other case", call.Name), c.LoggedExpr, text, change(old))
		}
	case isText && c.isEquality() && left.Choices != nil && text.Value != "" && !slices.Contains(left.Choices, text.Value):
		d := warn(outcome, "it is never %q here", text.Value).Hintf("It is %s.", prose.Or(left.Choices))
		if nearest, ok := prose.Nearest(text.Value, left.Choices); ok {
			replaceLiteral(d, c.LoggedExpr, text, exprs.Literal(nearest))
		}
	case isText && c.isEquality() && left.Usual != nil && !slices.Contains(left.Usual, text.Value):
		if nearest, ok := prose.Nearest(text.Value, left.Usual); ok {
			replaceLiteral(warn(outcome, "it is spelt %q", nearest), c.LoggedExpr, text, exprs.Literal(nearest))
		}
	case isNil && c.isEquality() && left.NeverNil:
		warn(outcome, "when this is absent it is empty, not nil").Hintf(`Compare text with "", and a list's len(…) with 0.`)
	case call != nil && call.Name == "len" && zero != nil && *zero == 0 && (c.operator == ">=" || c.operator == "<"):
		warn(c.operator == ">=", "a length is never below 0").Hintf("To test that there is something, write > 0.")
	}
}
