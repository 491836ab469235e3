package paths

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
)

// A Glob is one line of a path key.
type Glob struct {
	Text     string
	excludes bool
	// pattern has no slash at its end, and none at its start but for an absolute path.
	pattern   string
	anywhere  bool
	Prefilter lang.Prefilter
}

// Compile reads a glob.
func Compile(text string) (Glob, error) {
	g := Glob{Text: text}
	pattern := slashed(strings.TrimSpace(text))
	pattern, g.excludes = strings.CutPrefix(pattern, "!")
	g.pattern = FoldStars(strings.TrimSuffix(inOneForm(strings.TrimSpace(pattern)), "/"))
	if g.anywhere = !strings.Contains(g.pattern, "/") && g.pattern != "~" && g.pattern != "." || strings.HasPrefix(g.pattern, "**/"); g.anywhere {
		g.pattern = "**/" + strings.TrimPrefix(g.pattern, "**/")
	}
	switch {
	case g.pattern == "**/":
		return g, errors.New(messages.NoFile)
	case strings.Count(g.pattern, "{") > 8 || !doublestar.ValidatePattern(g.pattern):
		return g, errors.New(messages.UnpairedBrackets)
	case strings.HasPrefix(pattern, "^") || strings.HasSuffix(pattern, "$") || strings.Contains(pattern, "|") || strings.Contains(text, `.*\.`):
		return g, errors.New(messages.GlobIsRegexp)
	}
	g.Prefilter = prefilterOf(g.pattern)
	return g, nil
}

var manyStars = lazy.Regexp(`(\\.)|(\*)\*{2,}`)

// FoldStars writes one * for three or more, which the library does not let stand for nothing at the end of a name.
func FoldStars(pattern string) string {
	if !strings.Contains(pattern, "***") {
		return pattern
	}
	return manyStars().ReplaceAllString(pattern, "$1$2")
}

// startsAtTop reports whether it holds from the top of a work tree.
func (g Glob) startsAtTop() bool {
	return !g.anywhere && strings.Contains(g.pattern, "/") && !strings.HasPrefix(g.pattern, "~/") && !strings.HasPrefix(g.pattern, "../")
}

// Globs are tried in order, and the last one that matches decides.
type Globs []Glob

// NeedTops reports whether a Target's Tops can make a difference.
func (globs Globs) NeedTops() bool {
	return slices.ContainsFunc(globs, func(g Glob) bool { return g.startsAtTop() || g.pattern == "." })
}

// A Target is what globs are matched with.
type Target struct {
	// Path is absolute and clean.
	Path string
	// Roots are other paths of the project's folder, and Tree is the top of the work tree that it lies in.
	Roots []string
	Tree  string
	// IsRemoved means that it is deleted or moved away, and may be a folder. IsFolder means that it is known to be one.
	IsRemoved, IsFolder bool
}

// Match reports whether a target is among those that the globs name, and which
// glob decided. A list that starts by excluding starts from every file.
func (globs Globs) Match(t Target, in Folders) (matched bool, by string) {
	searched := lang.SearchPath(t.Path)
	for _, g := range slices.Backward(globs) {
		if g.mayMatch(t, searched) && g.matches(t, in) {
			return !g.excludes, g.Text
		}
	}
	return len(globs) > 0 && globs[0].excludes, ""
}

// RuleOut reports whether the prefilters show that a target is not among the globs.
func (globs Globs) RuleOut(t Target) bool {
	searched := lang.SearchPath(t.Path)
	return (len(globs) == 0 || !globs[0].excludes) && !slices.ContainsFunc(globs, func(g Glob) bool { return !g.excludes && g.mayMatch(t, searched) })
}

// LikelyNames keeps the names that the prefilters of the globs without a slash do not rule out.
func (globs Globs) LikelyNames(names []string) []string {
	// One search through all the names spares most globs a search through each.
	all := lang.SearchPath(strings.Join(names, "\n"))
	likely := slices.DeleteFunc(slices.Clone(globs), func(g Glob) bool { return g.excludes || !g.anywhere || g.Prefilter.RulesOut(all) })
	if len(likely) == 0 {
		return nil
	}
	return slices.DeleteFunc(names, func(name string) bool { return likely.RuleOut(Target{Path: name}) })
}

// WithoutPrefilters gives globs that are always matched in full, for tests to compare with.
func (globs Globs) WithoutPrefilters() (all Globs) {
	for _, g := range globs {
		g.Prefilter = nil
		all = append(all, g)
	}
	return all
}

// mayMatch holds for anything that is removed, as the glob may name something inside that.
func (g Glob) mayMatch(t Target, searched lang.SearchedText) bool {
	return t.IsRemoved || !g.Prefilter.RulesOut(searched)
}

func (g Glob) matches(t Target, in Folders) bool {
	pattern, file := g.pattern, t.Path
	if rest, ok := strings.CutPrefix(pattern+"/", "~/"); ok {
		return g.matchesUnder(in.Abs("~"), rest, t, in)
	}
	if drive().MatchString(pattern) {
		return g.matchesUnder(pattern[:2], pattern[3:], t, in)
	}
	roots, inProject := append([]string{in.Root, in.Repo}, t.Roots...), false
	// Another clone that is deleted whole is none of this project's business.
	if g.startsAtTop() && t.Tree != file {
		roots = append(roots, t.Tree)
	}
	for _, root := range roots {
		if root == "" || strings.HasPrefix(pattern, "//") {
			continue
		}
		root, rest := in.Abs(root), path.Clean(strings.TrimPrefix(pattern, "/"))
		for rest == ".." || strings.HasPrefix(rest, "../") {
			root, rest = path.Dir(root), path.Clean("./"+rest[len(".."):])
		}
		if g.matchesUnder(root, rest, t, in) {
			return true
		}
		inProject = inProject || in.IsWithin(root, file)
	}
	// The folders above the project do not count, or "build" could match all of it.
	// A leading slash may mean the disk's root as well as the project's.
	if g.anywhere && !inProject || strings.HasPrefix(pattern, "/") {
		return g.matchesUnder(file[:max(strings.Index(file, "/"), 0)], strings.TrimLeft(pattern, "/"), t, in)
	}
	return false
}

// matchesUnder matches the target, or a folder that it is in, from dir.
func (g Glob) matchesUnder(dir, pattern string, t Target, in Folders) bool {
	takesContents := t.IsRemoved && !g.excludes
	if takesContents && !g.anywhere && in.IsWithin(t.Path, dir) {
		return true
	}
	name, inside := in.relative(dir, t.Path)
	if pattern = path.Clean(pattern); !inside || pattern == "." {
		return inside
	}
	if in.IgnoresCase(t.Path) {
		pattern = strings.ToLower(pattern)
	}
	whole := strings.TrimSuffix(pattern, "/**")
	if name == "" {
		return whole == "**"
	}
	// Before /**, the library lets no * at the end of a name stand for nothing.
	return doublestar.MatchUnvalidated(whole, name) || doublestar.MatchUnvalidated(whole+"/**", name) || takesContents && leadsInto(pattern, name, t.IsFolder)
}

// leadsInto reports whether a pattern names something under a folder.
func leadsInto(pattern, name string, isFolder bool) bool {
	for above := path.Dir(pattern); above != "." && above != "/" && above != "**"; above = path.Dir(above) {
		// A wildcard at the end would fit any file too.
		if (isFolder || !strings.HasSuffix(above, "*")) && doublestar.MatchUnvalidated(above, name) {
			return true
		}
	}
	return false
}
