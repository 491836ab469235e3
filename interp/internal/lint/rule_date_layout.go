package lint

import (
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { register(eachNode(dateLayout)) }

var foreignDate = lazy.Regexp(`(?i)yyyy|\bdd\b|hh:mm|%[ymdh]`)

// dateLayout reports the letters with which other languages write a date's layout.
func dateLayout(p pass, e exprs.LoggedExpr, call *ast.CallNode) {
	if !strings.HasSuffix(calleeOf(call), ".Format") {
		return
	}
	for _, arg := range call.Arguments {
		if text, ok := arg.(*ast.StringNode); ok && foreignDate().MatchString(text.Value) {
			p.Errorf(e.Pos(text), checks.WrongValue, "these letters would be shown as they are").
				Hintf(`Write today() or clock(now()). Any other layout is written as this very moment would look: "Mon 2006-01-02 15:04:05".`)
		}
	}
}
