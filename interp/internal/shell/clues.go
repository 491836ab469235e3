package shell

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/clue"
	"github.com/modctl/modctl/interp/protocol"
)

// Clues says what a line must have in it for one of the patterns to match. It is nil when that cannot be said.
func Clues(patterns []*Pattern) []protocol.Clue {
	var each [][]protocol.Clue
	for _, p := range patterns {
		each = append(each, p.clues())
	}
	return clue.Either(each...)
}

func (p *Pattern) clues() (clues []protocol.Clue) {
	for i := range slices.Backward(p.variants[0]) {
		var texts []string
		for _, variant := range p.variants {
			texts = append(texts, p.spellings(variant, i)...)
		}
		if here := clue.In("command", protocol.AsLine, texts...); here != nil {
			here[0].Then, clues = clues, here
		}
	}
	return clues
}

// spellings lists texts of which one must stand for a word of a variant. An empty one stands for any.
func (p *Pattern) spellings(variant []string, i int) []string {
	word := variant[i]
	name, program := p.programOf(variant[0])
	var texts []string
	switch {
	case i == 0 && program == nil:
		return []string{clue.OfGlob(programGlob(word), isLetter)}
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
		texts[i] = clue.OfGlob(text, isLetter)
	}
	return texts
}

// isLetter leaves out all that a shell may add or take away.
func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' }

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
