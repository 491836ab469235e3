package paths

import (
	"strings"

	"github.com/modctl/modctl/interp/internal/clue"
)

// Clues returns texts of which one is in every absolute path that the globs match. An empty one stands for any.
func (globs Globs) Clues() (texts []string) {
	if len(globs) == 0 || globs[0].excludes {
		return nil
	}
	for _, g := range globs {
		if g.excludes {
			continue
		}
		for _, pattern := range choices(g.pattern) {
			// Cleaning takes a folder away with each "..", and a lone dot with it.
			if text := clue.OfGlob(pattern, isPlain); text == "." || strings.Contains(pattern, "..") {
				texts = append(texts, "")
			} else {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

func isPlain(r rune) bool {
	return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || strings.ContainsRune("._-", r)
}

// choices writes out one {a,b}. With more, it gives a pattern of which nothing can be said.
func choices(pattern string) (all []string) {
	before, rest, hasBraces := strings.Cut(pattern, "{")
	list, after, _ := strings.Cut(rest, "}")
	switch {
	case !hasBraces:
		return []string{pattern}
	case strings.ContainsAny(rest, "{[") || strings.Contains(before, "["):
		return []string{"*"}
	}
	for choice := range strings.SplitSeq(list, ",") {
		all = append(all, before+choice+after)
	}
	return all
}
