package lint

import (
	"strings"

	"github.com/expr-lang/expr/parser"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/internal/check"
	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/eval"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

func init() { register(each(texts, unfilled), each(literals, wrongBraces)) }

var (
	leadingField = lazy.Regexp(`^(\w+)\.(\w+)[\w.]*( .*)?$`)
	handmadeJSON = lazy.Regexp(`(?s)^\s*\{\s*".*"\s*:\s*"[^"]*\$\{\{.*\}\s*$`)
)

// almostFilledIn matches {{ e.x }}, ${e.x}, ${{e.x} and their like.
var almostFilledIn = lazy.Regexp(`(?:\$ ?\{\{?|\{\{?) *((?:e|result|options|env|session|mod|state|saved|view)\.[\w.]+) *\}\}?|\{\{ *(line|[a-z]\w*\.[a-z][\w.]*|[a-z]\w*\([^{}]*\)) *\}\}`)

// unfilled reports a value that is taken as text, but looks meant as something else.
func unfilled(p pass, n check.Text) {
	if handmadeJSON().MatchString(n.Text) {
		p.Warnf(n.Pos, checks.WrongValue, "this is no longer JSON once a value with a quote or a line break is filled in").
			Hintf(`Write each key on a line of its own beneath, as in "text: ${{ e.args }}". They are turned into JSON for you.`)
	}
	if n.Style != yamltree.Plain {
		return
	}
	if strings.HasSuffix(n.Text, `\n`) {
		p.Warnf(n.Locate(len(n.Text)-2), checks.Backslash, `here \n is a backslash and an n, not a line break`).
			Hintf("Write | after the colon, and the text on the lines beneath it. It then ends in a line break.")
	}
	isField, isWhole := false, true
	if match := leadingField().FindStringSubmatch(n.Text); match != nil {
		_, isField = n.Names[match[1]].Lookup(match[2])
		isWhole = match[3] == ""
	}
	if !exprs.HasExpression(n.Text) && (isField || p.isCall(n.Text)) {
		d := p.Warnf(n.Pos, checks.NotFilledIn, "this would be taken as it is written").
			Hintf("A value is filled in with ${{ … }}. If you do mean this text, put it in quotes.")
		if isWhole {
			d.Replace(n.Pos, n.Text, "${{ "+n.Text+" }}")
		}
	}
}

func wrongBraces(p pass, src exprs.LoggedText) {
	for _, at := range almostFilledIn().FindAllStringSubmatchIndex(src.Text, lang.MaxProblems) {
		inner := src.Text[max(at[2], at[4]):max(at[3], at[5])]
		root, _, _ := strings.Cut(inner, ".")
		if _, known := src.Names[root]; known || p.isCall(inner) {
			d := p.Errorf(src.Locate(at[0]), checks.NotFilledIn, "this would be taken as it is written").Hintf("A value is filled in with ${{ … }}.")
			src.Fix(d, at[0], src.Text[at[0]:at[1]], "${{ "+inner+" }}")
		}
	}
}

// isCall reports whether text is a call of a function that exists, with nothing around it.
func (p pass) isCall(text string) bool {
	name, _, _ := strings.Cut(text, "(")
	if !strings.HasSuffix(text, ")") || !exprs.IsBuiltin(name) && eval.FindFunction(name) == nil && p.Lets.All[name] == nil {
		return false
	}
	_, err := parser.Parse(text)
	return err == nil && !strings.HasSuffix(text, "(s)")
}
