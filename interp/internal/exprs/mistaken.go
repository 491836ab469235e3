package exprs

import (
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/internal/lazy"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/lang"
)

var (
	alternatives = lazy.Regexp(`^\w+(?:\|\w+)+$`)
	shortHour    = lazy.Regexp(`^\d:\d\d$`)
	regexOnly    = lazy.Regexp(`\\[dsw][+*{]|\\b\w.*\\b|\.[*+]|\[[^\]]+-[^\]]+\][+*{]`)
	foreignDate  = lazy.Regexp(`(?i)yyyy|\bdd\b|hh:mm|%[ymdh]`)
)

// mistaken warns of a test that can be made, but hardly ever comes out as its author thinks.
// Each side is as it was written.
func (w *walker) mistaken(operator string, left, right ast.Node) {
	warn := func(format string, args ...any) *lang.Diagnostic {
		return w.scope.Problems.Warnf(w.pos(right), "foregone", format, args...)
	}
	if n := numberOf(right); n != nil && *n > 0 && *n < 1000 && calleeOf(left) == "since" {
		warn("a plain number counts milliseconds here").Hintf("For minutes, write minutes(%v).", *n)
	}
	text, isText := right.(*ast.StringNode)
	if !isText || text.Value == "" || w.scope.Checked {
		return
	}
	subject, value := left.String(), text.Value
	isEquality, looksInside := operator == "==" || operator == "!=", opposites[operator] == ""
	switch {
	case subject == "e.path" && strings.Contains(value, "*"):
		warn("* is only a star here").Hintf("To match files by a pattern, use the hook's path key, or glob(e.path, %s).", literal(value))
	case subject == "e.path" && (isEquality || operator == "startsWith") && !paths.IsAbs(value) && !strings.HasSuffix(value, ":"):
		warn("e.path is a full path, so it never starts like this").Hintf("Use the hook's path key, or test relative(e.path).")
	case looksInside && subject != "e.command" && alternatives().MatchString(value):
		warn("%s looks for this very text, with its |", operator).Hintf("For either of several, write matches.")
	case isEquality && strings.HasSuffix(subject, ".stdout") && subject != "result.stdout" && !strings.HasSuffix(value, "\n"):
		warn("what a program prints mostly ends in a line break, and is then not equal to this").Hintf("Test trim(%s).", subject)
	case calleeOf(left) == "clock" && shortHour().MatchString(value):
		old, at := w.written(text)
		w.source.replace(warn("the clock has two digits for the hour, and is compared as text"), at, old, literal("0"+value))
	}
}

func calleeOf(node ast.Node) string {
	if call, ok := node.(*ast.CallNode); ok {
		return call.Callee.String()
	}
	return ""
}

// plainArgument warns of a regular expression that is given to a function which takes text as it is.
func (w *walker) plainArgument(n *ast.BuiltinNode) {
	if n.Name != "replace" || len(n.Arguments) < 2 {
		return
	}
	if text, ok := n.Arguments[1].(*ast.StringNode); ok && regexOnly().MatchString(text.Value) {
		w.scope.Problems.Warnf(w.pos(text), "bad-pattern", "replace looks for this very text, and takes no regular expression").
			Hintf("Write replacePattern.")
	}
}

// dateLayout reports the letters with which other languages write a date's layout.
func (w *walker) dateLayout(args []ast.Node) {
	for _, arg := range args {
		if text, ok := arg.(*ast.StringNode); ok && foreignDate().MatchString(text.Value) {
			w.errorf(text, "wrong-value", "these letters would be shown as they are").
				Hintf(`Write today() or clock(now()). Any other layout is written as this very moment would look: "Mon 2006-01-02 15:04:05".`)
		}
	}
}
