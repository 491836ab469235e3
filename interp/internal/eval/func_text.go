package eval

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/vm/runtime"
	"github.com/rivo/uniseg"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/secrets"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/limits"
)

var (
	numberParam = lang.Number.Field("n", "")
	// anyText is a parameter that takes a number as well.
	anyText = lang.Unknown.Field("text", "")
)

var textFunctions = []*Function{
	ofNumber("compact", "n", "A count in few characters: 999, 12k, 1.5M.", compact),
	ofNumber("money", "usd", "Dollars and cents, as in $1.50. Less than a cent has up to four places, as in $0.004.", money),
	{
		Name: "plural", Doc: `A count with its word, as in 1 file or 2 files. For an irregular word add its plural, as in plural(n, "child", "children").`,
		Params: []lang.Field{numberParam, lang.Text.Field("word", ""), lang.Text.Field("words", "")}, Optional: 1, Result: lang.Text.Type(),
		Run: func(_ call, args []any) (any, error) {
			n, word := number(args[0]), lang.Format(args[1])
			if n != 1 {
				word = lang.Format(append(args, pluralOf(word))[2])
			}
			return lang.Format(n) + " " + word, nil
		},
	},
	{
		Name: "truncate", Doc: "The text cut to the width of at most n letters, ending in … when something is cut.",
		Params: []lang.Field{anyText, numberParam}, Result: lang.Text.Type(),
		Run: func(_ call, args []any) (any, error) {
			return truncate(lang.Format(args[0]), whole(args[1], 0, math.MaxInt32)), nil
		},
	},
	{
		Name: "pad", Doc: "The text filled up with spaces to the width of n letters. The spaces go on its right, or on its left when n is negative.",
		Params: []lang.Field{anyText, numberParam}, Result: lang.Text.Type(),
		Run: func(c call, args []any) (any, error) {
			text, n := lang.Format(args[0]), whole(args[1], -limits.Widest, limits.Widest)
			if err := spend(c.budget, len(text)/2); err != nil {
				return nil, err
			}
			spaces := strings.Repeat(" ", max(max(n, -n)-uniseg.StringWidth(text), 0))
			if n < 0 {
				return spaces + text, nil
			}
			return text + spaces, nil
		},
	},
	{
		Name: "conversation", Doc: `The last n messages of the conversation as one text, each after "Person:" or "Claude:". Tool calls and slash commands are left out.`,
		Params: []lang.Field{lang.Number.Field("n", "")}, Result: lang.Text.Type().Tainted(lang.Private),
		Body: `n >= 1 ? join(map(filter(session.messages, ` + IsSaid + `)[-int(n):], (.role == "user" ? "Person: " : "Claude: ") + .text), "\n\n") : ""`,
	},
	{
		Name: "textAfter", Doc: "What follows some words in the text, without the spaces around it. Letter case is ignored, and it is empty when the words are not there.",
		Params: []lang.Field{textParam, lang.Text.Field("words", "")}, Result: lang.Text.Type(),
		Body: `let modctl_sides = split(lower(text), lower(words), 2);
			words == "" ? trim(text) : len(modctl_sides) < 2 ? "" : trim(text[len(modctl_sides[0]) + len(words):])`,
	},
	{
		Name: "capture", Doc: "The first thing that a regular expression finds in the text, or nil when it finds nothing. If the regular expression has round brackets, you get only what the first pair finds.",
		Params: []lang.Field{textParam, lang.Text.Field("regex", "")}, Result: lang.Text.Type(),
		Run: capture,
	},
	{
		Name: "captureAll", Doc: "All that a regular expression finds in the text, as a list. If the regular expression has round brackets, you get only what the first pair finds each time.",
		Params: []lang.Field{textParam, lang.Text.Field("regex", "")}, Result: lang.ListOf(lang.Text.Type()),
		Run: captureAll,
	},
	{
		Name: "replacePattern", Doc: "The text with a new piece in each place where a regular expression finds something. The new piece is taken just as it is written.",
		Params: []lang.Field{textParam, lang.Text.Field("regex", ""), lang.Text.Field("new", "")}, Result: lang.Text.Type(),
		Run: replacePattern,
	},
	{
		Name: "secrets", Doc: `The kinds of key or token that are in the text, such as ["GitHub token"]. It knows them by their form, so it finds a password inside an address, but not one that stands by itself.`,
		Params: []lang.Field{textParam}, Result: lang.ListOf(lang.Text.Type()), Conceals: true,
		Run: func(_ call, args []any) (any, error) {
			kinds, _ := lang.Items(secrets.Kinds(lang.Format(args[0])))
			return kinds, nil
		},
	},
	{
		Name: "redact", Doc: "The text with each key or token that secrets(…) would find in it masked, as in [masked GitHub token].",
		Params: []lang.Field{textParam}, Result: lang.Text.Type(),
		Run: func(_ call, args []any) (any, error) { return secrets.Redact(lang.Format(args[0])), nil },
	},
}

// number reads an argument that is a number. What is absent or not a number, as 0/0, counts as 0.
func number(arg any) float64 {
	if lang.KindOf(arg) != lang.Number || math.IsNaN(runtime.ToFloat64(arg)) {
		return 0
	}
	return runtime.ToFloat64(arg)
}

func whole(arg any, least, most int) int {
	return int(math.Round(min(max(number(arg), float64(least)), float64(most))))
}

// ofNumber declares a function that writes a number, and nothing for an absent one.
func ofNumber(name, param, doc string, write func(float64) string) *Function {
	return &Function{
		Name: name, Doc: doc, Params: []lang.Field{lang.Number.Field(param, "")}, Result: lang.Text.Type(),
		Run: func(_ call, args []any) (any, error) {
			if args[0] == nil {
				return "", nil
			}
			return write(number(args[0])), nil
		},
	}
}

func sign(n float64) string {
	if n < 0 {
		return "-"
	}
	return ""
}

func money(usd float64) string {
	if parts := math.Round(math.Abs(usd) * 1e4); parts > 0 && parts < 100 {
		return sign(usd) + strings.TrimRight(fmt.Sprintf("$0.%04.0f", parts), "0")
	}
	return sign(math.Round(usd*100)) + "$" + strconv.FormatFloat(math.Abs(usd), 'f', 2, 64)
}

func compact(n float64) string {
	switch size := math.Round(math.Abs(n)); {
	case size >= 999_500:
		return sign(n) + lang.Format(math.Round(size/1e5)/10) + "M"
	case size >= 1000:
		return sign(n) + lang.Format(math.Round(size/1e3)) + "k"
	default:
		return sign(math.Round(n)) + lang.Format(size)
	}
}

var (
	endsInHiss = lazy.Regexp(`(?:s|x|z|ch|sh)$`)
	endsInY    = lazy.Regexp(`[^aeiou]y$`)
)

func pluralOf(word string) string {
	switch {
	case endsInHiss().MatchString(word):
		return word + "es"
	case endsInY().MatchString(word):
		return strings.TrimSuffix(word, "y") + "ies"
	}
	return word + "s"
}

// truncate cuts between whole characters as a person sees them, so that no accent or emoji is split.
func truncate(text string, columns int) string {
	fits, used := 0, 0
	for characters := uniseg.NewGraphemes(text); characters.Next(); {
		switch used += max(characters.Width(), 1); {
		case used > columns && columns == 0:
			return ""
		case used > columns:
			return text[:fits] + "…"
		case used < columns:
			_, fits = characters.Positions()
		}
	}
	return text
}

// IsSaid is an expression that tests an item of session.messages. Claude Code keeps slash commands and their output there as prompts with tags.
const IsSaid = `.text != "" and not (.text startsWith "<command-" or .text startsWith "<local-command-")`
