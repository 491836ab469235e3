package exprs

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/internal/text/lazy"
)

// written returns a text literal as it stands in the source, and its offset.
func (w *walker) written(n *ast.StringNode) (string, int) {
	from := w.source.offset(n.Location().From)
	return token().FindString(w.source.Text[from:]), from
}

// text checks a literal for what does not survive being typed between quotes.
func (w *walker) text(n *ast.StringNode) {
	if !strings.ContainsAny(n.Value, "\a\b\f\v\u00a0\u200b$") {
		return
	}
	old, at := w.written(n)
	switch inner := old[min(1, len(old)):max(len(old)-1, min(1, len(old)))]; {
	case strings.ContainsAny(n.Value, "\a\b\f\v"):
		d := w.errorf(n, "backslash", "between these quotes, \\b and its like stand for control characters, so this would never match").
			Hintf("Put the text between backticks, where it is taken just as it is written, and use no double quotes around the whole value.")
		if strings.Contains(inner, `\`) {
			w.source.replace(d, at, old, literal(unescapeKnown(inner)))
		}
	case strings.ContainsAny(n.Value, "\u00a0\u200b") && strings.ContainsAny(old, "\u00a0\u200b") && w.inCondition:
		d := w.scope.Problems.Warnf(w.pos(n), "odd-space", "this text has a special space in it, from a document, which a plain space does not match").
			Hintf("Type its spaces again. If you do mean that character, write it as \\u00a0.")
		w.source.replace(d, at, old, strings.NewReplacer("\u00a0", " ", "\u200b", "").Replace(old))
	case fillIn().MatchString(n.Value):
		d := w.errorf(n, "not-filled-in", "${{ }} is not filled in inside an expression's quotes").
			Hintf(`Write the value by itself, and join it to other text with +, as in "git " + options.action.`)
		if match := fillIn().FindStringSubmatch(n.Value); match[0] == n.Value {
			w.source.replace(d, at, old, match[1])
		}
	}
}

var (
	fillIn = lazy.Regexp(`\$\{\{ *((?:e|result|options|env|session|mod)\.[\w.]+) *\}\}`)
	// doubled is \\s and its like, but not the \\src of a Windows path.
	doubled = lazy.Regexp(`(?:^|[^\\])\\\\(?:[bBdDsSwW](?:[^A-Za-z]|$)|\.[^*+])`)
)

// pattern checks the right side of matches.
func (w *walker) pattern(node ast.Node) {
	n, ok := node.(*ast.StringNode)
	if !ok || w.scope.Checked {
		return
	}
	old, at := w.written(n)
	if doubled().MatchString(n.Value) {
		d := w.errorf(n, "backslash", "this doubled backslash looks for a real backslash in the text").
			Hintf("Between backticks, write each backslash once. For a real one, write [\\\\].")
		w.source.replace(d, at, old, literal(strings.ReplaceAll(n.Value, `\\`, `\`)))
		return
	}
	if len(n.Value) > 2 && strings.HasPrefix(n.Value, "/") && strings.HasSuffix(n.Value, "/i") {
		d := w.errorf(n, "bad-pattern", "a regular expression has no slashes around it here").Hintf("To ignore letter case, start it with (?i).")
		w.source.replace(d, at, old, literal("(?i)"+n.Value[1:len(n.Value)-2]))
		return
	}
	_, err := regexp.Compile(n.Value)
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		d := w.errorf(n, "bad-pattern", "this is not a valid regular expression: %s: %s", bad.Code, bad.Expr)
		switch {
		case bad.Code == syntax.ErrMissingRepeatArgument:
			d.Hintf("In a regular expression, any text is .* and not *. To match files, use the hook's path key.")
		case strings.HasPrefix(bad.Expr, "(?"):
			d.Hintf("Looking ahead or behind is not possible. Test the other part by itself, in unless.")
		default:
			d.Hintf("To look for the text just as it is, use contains.")
		}
	}
}
