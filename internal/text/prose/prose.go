// Package prose helps to write messages for people.
package prose

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Or joins choices as "a, b or c".
func Or(items []string) string { return join(items, " or ") }

// And joins items as "a, b and c".
func And(items []string) string { return join(items, " and ") }

// Some names the first few of a list, and counts the rest.
func Some(items []string) string {
	const most = 5
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}

func join(items []string, last string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + last + items[len(items)-1]
}

// Count writes "1 test" or "2 tests".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Clip shortens text to at most limit characters, marking the cut.
func Clip(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit-1]) + "…"
}

// Nearest finds the candidate that word is most likely a slip for. It reports
// false when none is close, or when two are equally close.
func Nearest(word string, candidates []string) (string, bool) {
	const longestName = 64
	if len(word) > longestName {
		return "", false
	}
	word = skeleton(word)
	best, bestDistance, tied := "", 1+min(2, len(word)/3), false
	for _, candidate := range candidates {
		switch d := distance(word, skeleton(candidate)); {
		case d < bestDistance:
			best, bestDistance, tied = candidate, d, false
		case d == bestDistance && candidate != best:
			tied = true
		}
	}
	if tied {
		return "", false
	}
	return best, best != ""
}

var separators = strings.NewReplacer("_", "", "-", "", ".", "", " ", "")

// skeleton drops what people most often remember wrongly about a name.
func skeleton(name string) string { return separators.Replace(strings.ToLower(name)) }

// distance is the edit distance, with two swapped letters counted as one slip.
func distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d == 2 && len(a) == len(b) {
		for i := range len(a) - 1 {
			if a[i] != b[i] {
				if a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
					return 1
				}
				break
			}
		}
	}
	return d
}

// TimeUnits are the words for lengths of time.
var TimeUnits = map[string]time.Duration{
	"ms": time.Millisecond, "millisecond": time.Millisecond,
	"s": time.Second, "sec": time.Second, "second": time.Second,
	"m": time.Minute, "min": time.Minute, "minute": time.Minute,
	"h": time.Hour, "hr": time.Hour, "hour": time.Hour,
	"d": 24 * time.Hour, "day": 24 * time.Hour,
}
