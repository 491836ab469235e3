package paths

import (
	"cmp"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
)

var plainClass = lazy.Regexp(`\[[^\]{},]+\]`)

// prefilterOf gives the words that are in every path which a glob matches: *.{pem,key} needs either pem or key.
func prefilterOf(pattern string) lang.Prefilter {
	pattern = plainClass().ReplaceAllString(pattern, "*")
	// Any other class has a brace or a comma in it, and .. takes away the name before it.
	if strings.Contains(pattern, "[") || strings.Contains(pattern, "..") {
		return nil
	}
	// Outside has the text around the braces, and groups that inside each pair. A pair inside another counts as a wildcard.
	outside, groups, depth := "", []string(nil), 0
	for _, r := range strings.ToLower(pattern) {
		switch {
		case r == '{' && depth == 0:
			outside, groups, depth = outside+"*", append(groups, ""), 1
		case r == '{':
			groups[len(groups)-1], depth = groups[len(groups)-1]+"*", depth+1
		case r == '}':
			depth--
		case depth == 0:
			outside += string(r)
		case depth == 1:
			groups[len(groups)-1] += string(r)
		}
	}
	var words [][]string
	for _, run := range plainRuns(outside) {
		words = append(words, []string{run})
	}
	for _, group := range groups {
		var spellings []string
		for choice := range strings.SplitSeq(group, ",") {
			spellings = append(spellings, slices.MaxFunc(append(plainRuns(choice), ""), func(a, b string) int { return cmp.Compare(len(a), len(b)) }))
		}
		if !slices.Contains(spellings, "") {
			words = append(words, spellings)
		}
	}
	if words == nil {
		return nil
	}
	return lang.Prefilter{words}
}

// plainRuns lists the parts of a glob in small letters that stand for themselves.
func plainRuns(glob string) []string {
	runs := strings.FieldsFunc(glob, func(r rune) bool { return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789._-", r) })
	return slices.DeleteFunc(runs, func(run string) bool { return run == "." })
}
