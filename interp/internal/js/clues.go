package js

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/protocol"
)

// knownStart gives the whole words of a pattern that stand before anything is filled in.
func knownStart(item plan.Template) string {
	if item.Constant() {
		return item.Literal()
	}
	return item[0].Text[:max(strings.LastIndexByte(item[0].Text, ' '), 0)]
}

// clues lists the sets of words of which a line needs one to match a runs filter, such as "docker|podman rm". It is nil when any line may.
func clues(f plan.Filter) []string {
	var patterns []*shell.Pattern
	for _, item := range f.Items {
		p, err := shell.Compile(knownStart(item))
		if err != nil || f.Key != "runs" {
			return nil
		}
		patterns = append(patterns, p)
	}
	return slices.Compact(flatten(shell.Clues(patterns)))
}

func flatten(clues []protocol.Clue) (lines []string) {
	for _, clue := range clues {
		word := strings.Join(clue.AnyOf, "|")
		if clue.Then == nil {
			lines = append(lines, word)
		}
		for _, rest := range flatten(clue.Then) {
			lines = append(lines, word+" "+rest)
		}
	}
	return lines
}
