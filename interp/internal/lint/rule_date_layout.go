package lint

import (
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/internal/spec/checks"
	"github.com/modctl/modctl/internal/text/lazy"
)

func init() { register(dateLayouts) }

var foreignDate = lazy.Regexp(`(?i)yyyy|\bdd\b|hh:mm|%[ymdh]`)

// dateLayouts reports the letters with which other languages write a date's layout.
func dateLayouts(p pass) {
	for e, call := range nodes[*ast.CallNode](p) {
		if !strings.HasSuffix(calleeOf(call), ".Format") {
			continue
		}
		for _, arg := range call.Arguments {
			if text, ok := arg.(*ast.StringNode); ok && foreignDate().MatchString(text.Value) {
				p.Errorf(e.Pos(text), checks.WrongValue, "these letters would be shown as they are").
					Hintf(`Write today() or clock(now()). Any other layout is written as this very moment would look: "Mon 2006-01-02 15:04:05".`)
			}
		}
	}
}
