package eval

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

// requiredTexts returns texts, in small letters, of which one is in all that a regular expression matches.
func requiredTexts(re *syntax.Regexp) []string {
	var texts []string
	switch {
	case re.Op == syntax.OpLiteral:
		texts = []string{longestASCII(string(re.Rune))}
	case re.Op == syntax.OpCapture, re.Op == syntax.OpPlus, re.Op == syntax.OpRepeat && re.Min > 0:
		texts = requiredTexts(re.Sub[0])
	case re.Op == syntax.OpAlternate:
		for _, sub := range re.Sub {
			texts = append(texts, requiredTexts(sub)...)
		}
	case re.Op == syntax.OpConcat:
		for _, sub := range re.Sub {
			if other := requiredTexts(sub); texts == nil || shortest(other) > shortest(texts) {
				texts = other
			}
		}
	default:
		texts = []string{""}
	}
	return texts
}

func shortest(texts []string) int {
	return len(slices.MinFunc(texts, func(a, b string) int { return len(a) - len(b) }))
}

func longestASCII(text string) (longest string) {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		if len(run) > len(longest) {
			longest = run
		}
	}
	return strings.ToLower(longest)
}
