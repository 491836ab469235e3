package shell

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/modctl/modctl/interp/lang"
)

// PrefilterOf gives the words that a line must have in it for one of the patterns to match.
func PrefilterOf(patterns []*Pattern) (prefilter lang.Prefilter) {
	seen := map[string]bool{}
	for _, p := range patterns {
		words := p.neededWords()
		if words == nil {
			return nil
		}
		if key := fmt.Sprint(words); !seen[key] {
			seen[key], prefilter = true, append(prefilter, words)
		}
	}
	return prefilter
}

func (p *Pattern) neededWords() (words [][]string) {
	for i := range p.variants[0] {
		var texts []string
		for _, variant := range p.variants {
			texts = append(texts, p.spellings(variant, i)...)
		}
		if !slices.Contains(texts, "") {
			words = append(words, slices.Compact(slices.Sorted(slices.Values(texts))))
		}
	}
	return words
}

// spellings lists texts of which one must stand for a word of a variant. An empty one stands for any.
func (p *Pattern) spellings(variant []string, i int) []string {
	word := variant[i]
	name, program := p.programOf(variant[0])
	var texts []string
	switch {
	case i == 0 && program == nil:
		return []string{longestRun(programGlob(word))}
	case i == 0 && program == unknown:
		texts = []string{name}
	case i == 0:
		texts = table().spellingsOf(program)
	case program == nil, program.hasSynonyms(), strings.Contains(word, "$"), word == "--", strings.HasPrefix(word, "+"), program.has("shell") && isFlagLike(word):
		return []string{""}
	case len(word) > 1 && word[0] == '-':
		return []string{"-"} // A flag has too many spellings.
	default:
		texts = append(program.aliases(func(spelling string) bool { return p.fits(word, spelling) }), cleanPath(word))
	}
	for i, text := range texts {
		texts[i] = longestRun(text)
	}
	return texts
}

// longestRun gives the longest run of letters and digits that is in all that a glob matches. A shell may add or take away anything else.
func longestRun(glob string) string {
	if strings.Contains(glob, "[") {
		return ""
	}
	runs := strings.FieldsFunc(glob, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.ToLower(slices.MaxFunc(append(runs, ""), byLength))
}

func (p *program) spellingsOf(sub *program) (spellings []string) {
	for spelling, each := range p.subcommands {
		if each == sub {
			spellings = append(spellings, spelling)
		}
	}
	return spellings
}

func (p *program) hasSynonyms() bool {
	return p != nil && (p.has("also") || slices.ContainsFunc(p.below(), (*program).hasSynonyms))
}

// aliases lists all spellings of the subcommands, at any depth, that have a wanted one.
func (p *program) aliases(wanted func(spelling string) bool) (spellings []string) {
	for spelling, sub := range p.subcommands {
		if wanted(spelling) {
			spellings = append(spellings, p.spellingsOf(sub)...)
		}
		spellings = append(spellings, sub.read().aliases(wanted)...)
	}
	return spellings
}
