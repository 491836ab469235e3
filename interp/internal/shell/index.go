package shell

import (
	"slices"
	"strings"
)

// An Index finds, among many numbered patterns, the few that may match a line.
// The zero value is empty.
type Index struct {
	// byWord is keyed by program, and then by a word that the pattern needs, or by "".
	byWord     map[string]map[string][]int
	anyProgram []int
}

// Add files patterns under a number.
func (x *Index) Add(number int, patterns []*Pattern) {
	for _, p := range patterns {
		for _, variant := range p.variants {
			name, program := p.programOf(variant[0])
			if program == nil {
				x.anyProgram = append(x.anyProgram, number)
				continue
			}
			word := ""
			// Further on, a word may turn out to be a flag's value.
			if len(variant) > 1 && !isFlagLike(variant[1]) && p.globs[variant[1]] == nil {
				word = cleanPath(unescape(variant[1], ""))
			}
			x.add(name, word, number)
			if sub := program.subcommand(word); sub != nil {
				x.add(name, sub.name, number)
			}
		}
	}
}

func (x *Index) add(program, word string, number int) {
	if x.byWord == nil {
		x.byWord = map[string]map[string][]int{}
	}
	if x.byWord[program] == nil {
		x.byWord[program] = map[string][]int{}
	}
	x.byWord[program][word] = append(x.byWord[program][word], number)
}

// IsEmpty reports whether nothing has been added.
func (x *Index) IsEmpty() bool { return x.byWord == nil && x.anyProgram == nil }

// Candidates returns the numbers of the patterns that may match, in rising order.
func (x *Index) Candidates(l *Line) []int {
	found := slices.Clone(x.anyProgram)
	tidy := func() {
		slices.Sort(found)
		found = slices.Compact(found)
	}
	for _, c := range l.Commands {
		byWord := x.byWord[c.name]
		if byWord == nil {
			continue
		}
		found = append(found, byWord[""]...)
		for _, w := range c.args().words {
			if found = append(found, byWord[cleanPath(shown(w.text))]...); w.usual != w.text {
				found = append(found, byWord[w.usual]...)
			}
			if len(found) > 1<<16 { // A long line finds the same ones again and again.
				tidy()
			}
		}
	}
	tidy()
	return found
}

func isFlagLike(word string) bool {
	return strings.HasPrefix(word, "-") || strings.HasPrefix(word, "+")
}
