package eval

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

// requiredTexts returns texts, in small letters, of which one is in all that a regular expression matches.
func requiredTexts(re *syntax.Regexp) (texts []string) {
	switch {
	case re.Op == syntax.OpLiteral:
		runs := strings.FieldsFunc(string(re.Rune), func(r rune) bool { return r > unicode.MaxASCII })
		return []string{strings.ToLower(slices.MaxFunc(append(runs, ""), byLength))}
	case re.Op == syntax.OpCapture, re.Op == syntax.OpPlus, re.Op == syntax.OpRepeat && re.Min > 0:
		return requiredTexts(re.Sub[0])
	case re.Op == syntax.OpAlternate:
		for _, sub := range re.Sub {
			texts = append(texts, requiredTexts(sub)...)
		}
		return texts
	case re.Op == syntax.OpConcat:
		for _, sub := range re.Sub {
			if other := requiredTexts(sub); texts == nil || shortest(other) > shortest(texts) {
				texts = other
			}
		}
		return texts
	}
	return []string{""}
}

func shortest(texts []string) int { return len(slices.MinFunc(texts, byLength)) }

func byLength(a, b string) int { return len(a) - len(b) }
