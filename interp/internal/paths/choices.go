package paths

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
)

var innerBraces = lazy.Regexp(`^(.*)\{([^{}]*)\}(.*)$`)

func withoutBraces(pattern string) (choices []string) {
	match := innerBraces().FindStringSubmatch(pattern)
	if match == nil {
		return []string{pattern}
	}
	for choice := range strings.SplitSeq(match[2], ",") {
		choices = append(choices, withoutBraces(match[1]+choice+match[3])...)
	}
	return choices
}

// MatchAnywhere reports whether one of the globs can match in any folder.
func (globs Globs) MatchAnywhere() bool {
	return len(globs) > 0 && globs[0].excludes || slices.ContainsFunc(globs, func(g Glob) bool { return g.anywhere && !g.excludes })
}

// A Wildcard is a pattern with no braces, from a folder whose name is taken as it stands.
type Wildcard struct{ Dir, Pattern string }

// Wildcards gives the globs that start from a folder.
func (globs Globs) Wildcards(in Folders) (all []Wildcard) {
	for _, g := range globs {
		if g.anywhere || g.excludes {
			continue
		}
		for _, choice := range withoutBraces(g.pattern) {
			if rest, ok := strings.CutPrefix(choice+"/", "~/"); ok {
				all = append(all, Wildcard{in.Abs("~"), strings.TrimSuffix(rest, "/")})
				continue
			}
			// A leading slash may mean the disk's root as well as the project's.
			if top, rest, _ := strings.Cut(choice, "/"); IsAbs(choice) {
				all = append(all, Wildcard{top + "/", rest})
			}
			for _, root := range slices.Compact([]string{in.Root, in.Repo}) {
				if root != "" && !drive().MatchString(choice) {
					all = append(all, Wildcard{in.Abs(root), strings.TrimPrefix(choice, "/")})
				}
			}
		}
	}
	return all
}
