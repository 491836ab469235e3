// Package clue works out text that an event must have in it for a hook to match.
//
// A list of clues holds when any of them does. Nil means that nothing is known,
// and so always holds: doubt costs a call of the engine, never a verdict.
package clue

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"github.com/modctl/modctl/interp/protocol"
)

// In is the clue that a field has one of the texts in it. An empty text is in any.
func In(field string, as protocol.Reading, texts ...string) []protocol.Clue {
	if len(texts) == 0 || slices.Contains(texts, "") {
		return nil
	}
	return []protocol.Clue{{Field: field, As: as, AnyOf: slices.Compact(slices.Sorted(slices.Values(texts)))}}
}

// Either holds when any of the lists does. Clues that start alike are joined, so that they are tested once.
func Either(lists ...[]protocol.Clue) []protocol.Clue {
	if slices.ContainsFunc(lists, func(list []protocol.Clue) bool { return list == nil }) {
		return nil
	}
	var joined []protocol.Clue
	var thens [][][]protocol.Clue
	places := map[string]int{}
	for _, c := range slices.Concat(lists...) {
		key := strings.Join(append([]string{c.Field, string(c.As)}, c.AnyOf...), "\x80")
		if _, seen := places[key]; !seen {
			places[key], joined, thens = len(joined), append(joined, c), append(thens, nil)
		}
		thens[places[key]] = append(thens[places[key]], c.Then)
	}
	for i := range joined {
		joined[i].Then = Either(thens[i]...)
	}
	return joined
}

// OfText returns the longest part of a text that can be a clue.
func OfText(text string) string { return longestRun(text, func(rune) bool { return true }) }

// OfGlob returns the longest run of some characters that is in all that a glob matches.
func OfGlob(glob string, wanted func(rune) bool) string {
	if strings.Contains(glob, "[") {
		return ""
	}
	return longestRun(glob, wanted)
}

func longestRun(text string, wanted func(rune) bool) (longest string) {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r > unicode.MaxASCII || !wanted(unicode.ToLower(r)) }) {
		if len(run) > len(longest) {
			longest = run
		}
	}
	return strings.ToLower(longest)
}

// OfRegexp returns texts of which one is in all that a regular expression matches.
func OfRegexp(pattern string) []string {
	re, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil
	}
	return required(re)
}

func required(re *syntax.Regexp) []string {
	var texts []string
	switch {
	case re.Op == syntax.OpLiteral:
		texts = []string{OfText(string(re.Rune))}
	case re.Op == syntax.OpCapture, re.Op == syntax.OpPlus, re.Op == syntax.OpRepeat && re.Min > 0:
		texts = required(re.Sub[0])
	case re.Op == syntax.OpAlternate:
		for _, sub := range re.Sub {
			texts = append(texts, required(sub)...)
		}
	case re.Op == syntax.OpConcat:
		for _, sub := range re.Sub {
			if other := required(sub); texts == nil || shortest(other) > shortest(texts) {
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
