package exprs

import (
	"strings"

	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

const (
	opener = "${{"
	closer = "}}"
)

// HasExpression reports whether text would have anything filled in.
func HasExpression(text string) bool { return strings.Contains(text, opener) }

// CheckTemplate checks text with ${{ }} in it.
func CheckTemplate(src yamltree.Span, scope *Scope) (t plan.Template) {
	for at := 0; at < len(src.Text); {
		literal, _, found := strings.Cut(src.Text[at:], opener)
		open := at + len(literal)
		if literal != "" {
			scope.Log.Literals = append(scope.Log.Literals, LoggedText{src.Slice(at, open), scope.Names})
			t = append(t, plan.Piece{Text: literal})
		}
		if !found {
			break
		}
		from := open + len(opener)
		length := expressionLength(src.Text[from:])
		switch {
		case length < 0:
			scope.Problems.Errorf(src.Locate(open), checks.UnclosedExpression, "this ${{ is never closed").
				Hintf("End it with }}, and check that its quotes come in pairs.")
			return append(t, plan.Piece{Expr: new(plan.Expr)})
		case strings.TrimSpace(src.Text[from:from+length]) == "":
			scope.Problems.Errorf(src.Locate(open), checks.ExpressionSyntax, "there is nothing inside this ${{ }}")
			t = append(t, plan.Piece{Expr: new(plan.Expr)})
		default:
			t = append(t, plan.Piece{Expr: Check(src.Slice(from, from+length), scope)})
		}
		at = from + length + len(closer)
	}
	return t
}

// expressionLength finds the }} that ends an expression, past any that stand
// in quotes or close the expression's own braces. It returns -1 without one.
func expressionLength(text string) int { return lengthUpTo(text, '{', closer) }

// BracketLength is the length of the […] with which text starts, or -1.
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
func unwrapped(src yamltree.Span) yamltree.Span {
	if inner, ok := strings.CutPrefix(strings.TrimSpace(src.Text), opener); ok && expressionLength(inner) == len(inner)-len(closer) {
		from := strings.Index(src.Text, opener) + len(opener)
		return src.Slice(from, from+len(inner)-len(closer))
	}
	return src
}
