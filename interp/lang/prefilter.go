package lang

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
)

// A Prefilter rules a hook out by the text of a shell line, which is far quicker than parsing it. It has the words that each of the hook's
// patterns needs, each word in all its spellings: "docker rm" needs {{"docker", "podman"}, {"rm"}}. Nil rules nothing out.
type Prefilter [][][]string

// LongestSearched is the length of the longest line that is ruled out by its text. A longer one may be past a limit, which is a fault.
const LongestSearched = 16_000

// HidesWords matches the ways in which a line can run a word that is not written in it: escapes, braces, variables, substitutions,
// the placeholder of xargs, and letters from outside ASCII, some of which count as plain ones.
var HidesWords = lazy.Regexp("[\\\\{$`]|[^\\x01-\\x7f]|xargs")

// A SearchedLine is a shell line as a Prefilter reads it. The zero value has no words.
type SearchedLine struct {
	text       string
	hidesWords bool
}

var quoteMarks = strings.NewReplacer(`"`, "", `'`, "")

// SearchLine prepares a line, once for all hooks.
func SearchLine(line string) SearchedLine {
	if len(line) > LongestSearched || HidesWords().MatchString(line) {
		return SearchedLine{hidesWords: true}
	}
	text := quoteMarks.Replace(strings.ToLower(line))
	return SearchedLine{text, HidesWords().MatchString(text)}
}

// RulesOut reports whether a line lacks a word of every pattern.
func (p Prefilter) RulesOut(line SearchedLine) bool {
	lacks := func(spellings []string) bool {
		return !slices.ContainsFunc(spellings, func(spelling string) bool { return strings.Contains(line.text, spelling) })
	}
	hasAll := func(words [][]string) bool { return !slices.ContainsFunc(words, lacks) }
	return p != nil && !line.hidesWords && !slices.ContainsFunc(p, hasAll)
}

// A SkippableHook has no effect unless a call of one of its tools is about to run, and gets past its prefilter.
type SkippableHook struct {
	Line int `json:"line"`
	// Tools is as in Trigger.
	Tools     string    `json:"tools"`
	Prefilter Prefilter `json:"prefilter"`
}
