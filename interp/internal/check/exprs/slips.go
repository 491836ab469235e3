package exprs

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

// token splits an expression that may not parse.
var token = lazy.Regexp(`(?is)"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` + "`[^`]*`" + `|[“”„][^“”"]*[“”"]|[‘’][^‘’']*[‘’']` +
	`|\$\{\{|\}\}|\bis +not\b|\b(?:starts|ends) +with\b|\w+|[=!<>~&|?]+|\S`)

// spellings maps the ways in which other languages say things to expr's.
var spellings = map[string]string{
	"=": "==", "===": "==", "is": "==", "equals": "==", "eq": "==",
	"!==": "!=", "<>": "!=", "=!": "!=", "isnot": "!=", "=>": ">=", "=<": "<=", "=~": "matches", "&": "&&",
	"and": "and", "or": "or", "not": "not", "in": "in", "matches": "matches", "match": "matches",
	"contains": "contains", "contain": "contains", "includes": "contains",
	"startswith": "startsWith", "endswith": "endsWith",
}

type slip struct {
	at            int
	old, proper   string
	check, reason string
}

// findSlips lists the mistakes with an obvious fix, such as = for ==, in an expression that does not parse.
func findSlips(text string) (slips []slip) {
	var before, twoBefore string
	inFillIn := false
	for _, at := range token().FindAllStringIndex(text, -1) {
		old := text[at[0]:at[1]]
		first, _ := utf8.DecodeRuneInString(old)
		proper := spellings[strings.NewReplacer(" ", "", "_", "").Replace(strings.ToLower(old))]
		add := func(proper, check, reason string) { slips = append(slips, slip{at[0], old, proper, check, reason}) }
		switch {
		case strings.ContainsRune("“”„‘’", first) && len([]rune(old)) > 1:
			runes := []rune(old)
			add(Literal(string(runes[1:len(runes)-1])), checks.Typography, "these curly quotes come from a document; an expression needs straight ones")
		case (first == '"' || first == '\'') && hasBadEscape(old):
			add(Literal(UnescapeQuotes(old[1:len(old)-1])), checks.Backslash, "between these quotes a backslash has a meaning of its own, which a regular expression does not share")
		case old == "${{":
			inFillIn = true
			add("(", checks.NotFilledIn, "this is an expression already, so it needs no ${{ }} inside it")
		case old == "}}" && inFillIn:
			inFillIn = false
			add(")", "", "")
		case proper != "" && proper != old && before != "." && twoBefore != "let":
			add(proper, checks.ExpressionSyntax, old+" is written "+proper+" here")
		}
		twoBefore, before = before, old
	}
	return slips
}

var escape = lazy.Regexp(`(?s)\\(.)`)

func hasBadEscape(quoted string) bool {
	return slices.ContainsFunc(escape().FindAllStringSubmatch(quoted, -1), func(m []string) bool { return !strings.ContainsAny(m[1], `nrt\"'uUx`) })
}

// UnescapeQuotes removes the backslashes that escape a quote or another backslash, and keeps all others.
func UnescapeQuotes(text string) string {
	return strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, "'").Replace(text)
}

// AsWritten returns a text literal as it stands in the source, and its offset.
func AsWritten(e *plan.Expr, n *ast.StringNode) (string, int) {
	return token().FindString(e.Source.Text[e.Offset(n):]), e.Offset(n)
}

// Literal writes text as an expression. Between backticks it is taken just as it stands.
func Literal(text string) string {
	if strings.ContainsAny(text, `\"`) && !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

// mendSlips reports slips, and returns the source without them.
func mendSlips(src yamltree.Span, slips []slip, scope *Scope) yamltree.Span {
	for i, s := range slips {
		if s.check == "" {
			continue
		}
		d := scope.Problems.Errorf(src.Locate(s.at), s.check, "%s", s.reason)
		src.Fix(d, s.at, s.old, s.proper)
		switch {
		case s.check == checks.Backslash:
			d.Hintf("Put the text between backticks, where it is taken just as it is written.")
		case s.old == "${{":
			fixByUnwrapping(src, d, slips[i:])
		}
	}
	for _, s := range slices.Backward(slips) {
		src = src.Replace(s.at, s.old, s.proper)
	}
	return src
}

var simpleName = lazy.Regexp(`^[\w.]+$`)

// fixByUnwrapping sets the fix that removes the ${{ }} with which slips start.
func fixByUnwrapping(s yamltree.Span, d *lang.Diagnostic, slips []slip) {
	d.Fix = nil
	if i := slices.IndexFunc(slips, func(s slip) bool { return s.old == "}}" }); i > 0 {
		old := s.Text[slips[0].at : slips[i].at+len("}}")]
		inner := strings.TrimSpace(old[len("${{") : len(old)-len("}}")])
		if !simpleName().MatchString(inner) {
			inner = "(" + inner + ")"
		}
		s.Fix(d, slips[0].at, old, inner)
	}
}
