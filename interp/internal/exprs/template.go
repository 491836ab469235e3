package exprs

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/expr-lang/expr/parser"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

const (
	opener = "${{"
	closer = "}}"
	// longestText is the size of the largest event.
	longestText = 32 << 20
)

var errTextTooLong = errors.New("this text is past the limit of 32 MiB")

// A Template is text in which expressions are filled in.
type Template []part

// A part is an expression, or else literal text.
type part struct {
	expr *Expr
	text Source
}

// HasExpression reports whether text would have anything filled in.
func HasExpression(text string) bool { return strings.Contains(text, opener) }

// CompileTemplate compiles text with ${{ }} in it.
func CompileTemplate(src Source, scope *Scope) Template {
	var t Template
	for at := 0; at < len(src.Text); {
		literal, _, found := strings.Cut(src.Text[at:], opener)
		open := at + len(literal)
		if literal != "" {
			checkLiteral(src.Slice(at, open), scope)
			t = append(t, part{text: src.Slice(at, open)})
		}
		if !found {
			break
		}
		from := open + len(opener)
		length := expressionLength(src.Text[from:])
		switch {
		case length < 0:
			scope.Problems.Errorf(src.Locate(open), "unclosed-expression", "this ${{ is never closed").
				Hintf("End it with }}, and check that its quotes come in pairs.")
			return append(t, part{expr: &Expr{}})
		case strings.TrimSpace(src.Text[from:from+length]) == "":
			scope.Problems.Errorf(src.Locate(open), "expression-syntax", "there is nothing inside this ${{ }}")
			t = append(t, part{expr: &Expr{}})
		default:
			t = append(t, part{expr: Compile(src.Slice(from, from+length), scope)})
		}
		at = from + length + len(closer)
	}
	return t
}

// almostFilledIn matches {{ e.x }}, ${e.x}, ${{e.x} and their like.
var almostFilledIn = lazy.Regexp(`(?:\$ ?\{\{?|\{\{?) *((?:e|result|options|env|session|mod|state|saved|view)\.[\w.]+) *\}\}?|\{\{ *(line|[a-z]\w*\.[a-z][\w.]*|[a-z]\w*\([^{}]*\)) *\}\}`)

// checkLiteral reports what was meant to be filled in, but would be shown as it is.
func checkLiteral(src Source, scope *Scope) {
	if scope.Checked {
		return
	}
	for _, at := range almostFilledIn().FindAllStringSubmatchIndex(src.Text, lang.MaxProblems) {
		inner := src.Text[max(at[2], at[4]):max(at[3], at[5])]
		root, _, _ := strings.Cut(inner, ".")
		if _, known := scope.Lookup(root); known || IsCall(inner, scope) {
			d := scope.Problems.Errorf(src.Locate(at[0]), "not-filled-in", "this would be taken as it is written").Hintf("A value is filled in with ${{ … }}.")
			src.replace(d, at[0], src.Text[at[0]:at[1]], "${{ "+inner+" }}")
		}
	}
}

// IsCall reports whether text is a call of a function that exists, with nothing around it.
func IsCall(text string, scope *Scope) bool {
	name, _, _ := strings.Cut(text, "(")
	if !strings.HasSuffix(text, ")") || !IsBuiltin(name) && findFunction(name) == nil && scope.Lets.All[name] == nil {
		return false
	}
	_, err := parser.Parse(text)
	return err == nil && !strings.HasSuffix(text, "(s)")
}

// expressionLength finds the }} that ends an expression, past any that stand
// in quotes or close the expression's own braces. It returns -1 without one.
func expressionLength(text string) int { return lengthUpTo(text, '{', closer) }

// BracketLength is that of the […] with which text starts, or -1.
func BracketLength(text string) int {
	if inner, ok := strings.CutPrefix(text, "["); ok && lengthUpTo(inner, '[', "]") > 0 {
		return lengthUpTo(inner, '[', "]") + len("[]")
	}
	return -1
}

func lengthUpTo(text string, opening byte, end string) int {
	var quote byte
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && quote != '`' && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'' || c == '`':
			quote = c
		case c == opening:
			depth++
		case c == end[0] && depth > 0:
			depth--
		case strings.HasPrefix(text[i:], end):
			return i
		}
	}
	return -1
}

// unwrapped takes away a single ${{ }} around an expression.
func unwrapped(src Source) Source {
	if inner, ok := strings.CutPrefix(strings.TrimSpace(src.Text), opener); ok && expressionLength(inner) == len(inner)-len(closer) {
		from := strings.Index(src.Text, opener) + len(opener)
		return src.Slice(from, from+len(inner)-len(closer))
	}
	return src
}

// CompileBare compiles a bare expression, or one inside a single ${{ }}.
func CompileBare(src Source, scope *Scope) *Expr { return Compile(unwrapped(src), scope) }

// CompileCondition is CompileBare for an expression that must be true or false.
func CompileCondition(src Source, scope *Scope) *Expr {
	src = unwrapped(src)
	e := compile(src, scope, true)
	if !fits(e.Type, lang.Switch) {
		scope.Problems.Errorf(src.Locate(0), "not-a-condition", "a condition must be true or false, but this is %s", e.Type.Kind).Hint = howToTest(e.Type.Kind)
	} else if e.program != nil && len(e.Uses) == 0 && len(e.lets) == 0 {
		if holds, err := e.Holds(Vars{}); err == nil {
			scope.Problems.Warnf(src.Locate(0), "foregone", "this is always %t: it looks at nothing that can change", holds).
				Hintf("Names such as e.tool stand without quotes. To turn a hook off, put # before its lines.")
		}
	}
	return e
}

// Only returns the expression when it is the whole template, which then keeps its type.
func (t Template) Only() *Expr {
	if len(t) == 1 {
		return t[0].expr
	}
	return nil
}

// Constant reports whether there is nothing to fill in.
func (t Template) Constant() bool {
	return len(t) == 0 || len(t) == 1 && t[0].expr == nil
}

// Type is the type of what Eval gives.
func (t Template) Type() lang.Type {
	if only := t.Only(); only != nil {
		return only.Type
	}
	text := lang.Text.Type()
	for _, p := range t {
		if p.expr != nil {
			text.Taint |= p.expr.Type.DeepTaint()
		}
	}
	return text
}

// Expand fills the template in once for each item of any list in it.
func (t Template) Expand(vars Vars) ([]string, error) {
	const most = 10_000
	texts := []string{""}
	for _, p := range t {
		choices := []any{p.text.Text}
		if p.expr != nil {
			value, err := p.expr.Eval(vars)
			if err != nil {
				return nil, err
			}
			choices = p.expr.choices(value)
		}
		if len(texts)*len(choices) > most {
			return nil, fmt.Errorf("its lists combine in more than the limit of %d ways", most)
		}
		var longer []string
		for _, text := range texts {
			for _, choice := range choices {
				longer = append(longer, text+lang.Format(choice))
			}
		}
		texts = longer
	}
	return texts, nil
}

// choices gives the items of a list. A command's words belong together, and what is not set gives none.
func (e *Expr) choices(value any) []any {
	items, isList := lang.Items(value)
	switch {
	case lang.Format(value) == "":
		return nil
	case !isList:
		return []any{value}
	case e.Type.IsCommand:
		words := make([]string, len(items))
		for i, item := range items {
			words[i] = prose.ShellWord(lang.Format(item))
		}
		return []any{strings.Join(words, " ")}
	}
	return items
}

// Eval fills the template in. What is filled in is never evaluated again.
func (t Template) Eval(vars Vars) (any, error) {
	if only := t.Only(); only != nil {
		return only.Eval(vars)
	}
	var text strings.Builder
	for _, p := range t {
		if p.expr == nil {
			text.WriteString(p.text.Text)
			continue
		}
		value, err := p.expr.Eval(vars)
		if err != nil {
			return nil, err
		}
		if text.WriteString(lang.Format(value)); text.Len() > longestText {
			return nil, &Error{p.expr.source.Locate(0), errTextTooLong.Error()}
		}
	}
	return text.String(), nil
}

// Address fills in a web address. A value at its start stays as it is, and any
// other is escaped, so that it cannot add to the address's structure.
func (t Template) Address(vars Vars) (any, error) {
	var address strings.Builder
	inQuery := false
	for i, p := range t {
		if p.expr == nil {
			address.WriteString(p.text.Text)
			inQuery = inQuery || strings.ContainsAny(p.text.Text, "?#")
			continue
		}
		value, err := p.expr.Eval(vars)
		switch text := lang.Format(value); {
		case err != nil:
			return nil, err
		case i == 0:
			address.WriteString(text)
		case inQuery:
			address.WriteString(url.QueryEscape(text))
		default:
			address.WriteString(strings.NewReplacer("%2F", "/", "@", "%40").Replace(url.PathEscape(text)))
		}
	}
	return strings.TrimSpace(address.String()), nil
}
