package eval

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
)

var errTextTooLong = errors.New(messages.TextTooLong)

// Expand fills the template in once for each item of any list in it.
func Expand(t plan.Template, vars Vars) ([]string, error) {
	texts := []string{""}
	for _, p := range t {
		choices := []any{p.Text}
		if p.Expr != nil {
			value, err := Value(p.Expr, vars)
			if err != nil {
				return nil, err
			}
			choices = choicesOf(p.Expr, value)
		}
		if len(texts)*len(choices) > limits.MaxCombinations {
			return nil, fmt.Errorf(messages.TooManyCombinations, limits.MaxCombinations)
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

// choicesOf gives the items of a list. A command's words belong together, and what is not set gives none.
func choicesOf(e *plan.Expr, value any) []any {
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

// fillIn fills the template in. What is filled in is never evaluated again.
func fillIn(t plan.Template, vars Vars) (any, error) {
	if only := t.Only(); only != nil {
		return Value(only, vars)
	}
	var text strings.Builder
	for _, p := range t {
		if p.Expr == nil {
			text.WriteString(p.Text)
			continue
		}
		value, err := Value(p.Expr, vars)
		if err != nil {
			return nil, err
		}
		text.WriteString(lang.Format(value))
		if text.Len() > limits.MaxTextBytes {
			return nil, &Error{p.Expr.Source.Locate(0), errTextTooLong.Error()}
		}
	}
	return text.String(), nil
}

// fillInAddress fills in a web address. A value at its start stays as it is, and any
// other is escaped, so that it cannot add to the address's structure.
func fillInAddress(t plan.Address, vars Vars) (any, error) {
	var address strings.Builder
	inQuery := false
	for i, p := range t {
		if p.Expr == nil {
			address.WriteString(p.Text)
			inQuery = inQuery || strings.ContainsAny(p.Text, "?#")
			continue
		}
		value, err := Value(p.Expr, vars)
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
