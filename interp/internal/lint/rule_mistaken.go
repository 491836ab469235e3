package lint

import (
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/internal/spec/checks"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/lang"
)

func init() { register(mistaken) }

var (
	alternatives = lazy.Regexp(`^\w+(?:\|\w+)+$`)
	siteName     = lazy.Regexp(`^(?:https?://)?((?:[\w-]+\.)+(?:com|org|net|io|dev|ai|app|gov|edu|co|cloud|internal|example|uk|de|fr))$`)
	shortHour    = lazy.Regexp(`^\d:\d\d$`)
)

// mistaken warns of a test that can be made, but hardly ever comes out as its author thinks.
func mistaken(p pass) {
	for _, c := range p.comparisons() {
		if !c.isItem {
			p.mistaken(c)
		}
	}
}

func (p pass) mistaken(c comparison) {
	operator, left, right := c.operator, c.left, c.right
	warn := func(format string, args ...any) *lang.Diagnostic {
		return p.Warnf(c.Pos(right), checks.Foregone, format, args...)
	}
	if n := numberOf(right); n != nil && *n > 0 && *n < 1000 && calleeOf(left) == "since" {
		warn("a plain number counts milliseconds here").Hintf("For minutes, write minutes(%v).", *n)
	}
	text, isText := right.(*ast.StringNode)
	if !isText || text.Value == "" {
		return
	}
	subject, value := left.String(), text.Value
	isEquality, looksInside := c.isEquality(), c.looksInside()
	switch {
	case subject == "e.path" && strings.Contains(value, "*"):
		warn("* is only a star here").Hintf("To match files by a pattern, use the hook's path key, or glob(e.path, %s).", exprs.Literal(value))
	case subject == "e.path" && (isEquality || operator == "startsWith") && !paths.IsAbs(value) && !strings.HasSuffix(value, ":"):
		warn("e.path is a full path, so it never starts like this").Hintf("Use the hook's path key, or test relative(e.path).")
	case subject == "e.url" && looksInside && siteName().MatchString(value):
		site := siteName().FindStringSubmatch(value)[1]
		p.Warnf(c.Pos(right), checks.Loophole, "other sites can have this text in their address too, such as %s.example.org", site).
			Hintf(`Use the hook's domain key, as in "domain: %s", or for all other sites "domain: '!%[1]s'".`, site)
	case looksInside && subject != "e.command" && alternatives().MatchString(value):
		warn("%s looks for this very text, with its |", operator).Hintf("For either of several, write matches.")
	case isEquality && strings.HasSuffix(subject, ".stdout") && subject != "result.stdout" && !strings.HasSuffix(value, "\n"):
		warn("what a program prints mostly ends in a line break, and is then not equal to this").Hintf("Test trim(%s).", subject)
	case calleeOf(left) == "clock" && shortHour().MatchString(value):
		retype(warn("the clock has two digits for the hour, and is compared as text"), c.LoggedExpr, text, exprs.Literal("0"+value))
	}
}
