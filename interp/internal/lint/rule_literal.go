package lint

import (
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { register(eachNode(stringLiteral)) }

var fillIn = lazy.Regexp(`\$\{\{ *((?:e|result|options|env|session|mod)\.[\w.]+) *\}\}`)

// stringLiteral reports control characters, special spaces and ${{ }} between an expression's quotes.
func stringLiteral(p pass, e exprs.LoggedExpr, n *ast.StringNode) {
	if !strings.ContainsAny(n.Value, "\a\b\f\v\u00a0\u200b$") {
		return
	}
	old, _ := exprs.AsWritten(e.Expr, n)
	switch inner := old[min(1, len(old)):max(len(old)-1, min(1, len(old)))]; {
	case strings.ContainsAny(n.Value, "\a\b\f\v"):
		d := p.Errorf(e.Pos(n), checks.Backslash, "between these quotes, \\b and its like stand for control characters, so this would never match").
			Hintf("Put the text between backticks, where it is taken just as it is written, and use no double quotes around the whole value.")
		if strings.Contains(inner, `\`) {
			replaceLiteral(d, e, n, exprs.Literal(exprs.UnescapeQuotes(inner)))
		}
	case strings.ContainsAny(n.Value, "\u00a0\u200b") && strings.ContainsAny(old, "\u00a0\u200b") && e.IsCondition:
		d := p.Warnf(e.Pos(n), checks.OddSpace, "this text has a special space in it, from a document, which a plain space does not match").
			Hintf("Type its spaces again. If you do mean that character, write it as \\u00a0.")
		replaceLiteral(d, e, n, strings.NewReplacer("\u00a0", " ", "\u200b", "").Replace(old))
	case fillIn().MatchString(n.Value):
		d := p.Errorf(e.Pos(n), checks.NotFilledIn, "${{ }} is not filled in inside an expression's quotes").
			Hintf(`Write the value by itself, and join it to other text with +, as in "git " + options.action.`)
		if match := fillIn().FindStringSubmatch(n.Value); match[0] == n.Value {
			replaceLiteral(d, e, n, match[1])
		}
	}
}
