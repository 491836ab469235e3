// Package paths matches files against gitignore-style globs. It works on text
// alone, so Windows paths match the same on every system.
package paths

import (
	"errors"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/modctl/modctl/internal/lazy"
)

// Folders are where relative paths and globs start from.
type Folders struct {
	Cwd, Home string
	// Root is where the client was started, and Repo the repository around that, if any.
	Root, Repo string
}

var drive = lazy.Regexp(`^[A-Za-z]:/`)

func slashed(name string) string {
	return strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "//?/")
}

// IsAbs reports whether a path needs no Folders to be understood.
func IsAbs(name string) bool {
	name = slashed(name)
	return strings.HasPrefix(name, "/") || drive().MatchString(name)
}

// Git Bash writes C:\x as /c/x.
var gitBashDrive = lazy.Regexp(`^/([A-Za-z])/`)

// Abs makes a path absolute and clean, with forward slashes.
func (f Folders) Abs(name string) string {
	switch name = slashed(name); {
	case name == "~" || strings.HasPrefix(name, "~/"):
		name = slashed(f.Home) + name[1:]
	case !IsAbs(name):
		name = slashed(f.Cwd) + "/" + name
	case drive().MatchString(slashed(f.Cwd)):
		name = gitBashDrive().ReplaceAllString(name, "$1:/")
	}
	if drive().MatchString(name) {
		return strings.ToUpper(name[:2]) + path.Clean(name[2:])
	}
	return path.Clean(name)
}

// Relative gives a path from the project's root, or whole when it lies outside.
func (f Folders) Relative(name string) string {
	name, root := f.Abs(name), f.Abs(f.Root)
	if _, inside := relative(root, name); !inside {
		return name
	}
	parts := strings.Split(name, "/")
	return path.Join(append([]string{"."}, parts[strings.Count(strings.TrimSuffix(root, "/"), "/")+1:]...)...)
}

// A Glob is one line of a path key.
type Glob struct {
	Text     string
	excludes bool
	// pattern has no slash at its end, and none at its start but for an absolute path.
	pattern  string
	anywhere bool
}

// Compile reads a glob.
func Compile(text string) (Glob, error) {
	g := Glob{Text: text}
	pattern := slashed(strings.TrimSpace(text))
	pattern, g.excludes = strings.CutPrefix(pattern, "!")
	g.pattern = strings.TrimSuffix(strings.TrimSpace(pattern), "/")
	if g.anywhere = !strings.Contains(g.pattern, "/") && g.pattern != "~" && g.pattern != "." || strings.HasPrefix(g.pattern, "**/"); g.anywhere {
		g.pattern = "**/" + strings.TrimPrefix(g.pattern, "**/")
	}
	switch {
	case g.pattern == "**/":
		return g, errors.New("it names no file")
	case strings.Count(g.pattern, "{") > 8 || !doublestar.ValidatePattern(g.pattern):
		return g, errors.New("its brackets do not pair up")
	case strings.HasPrefix(pattern, "^") || strings.HasSuffix(pattern, "$") || strings.Contains(pattern, "|") || strings.Contains(text, `.*\.`):
		return g, errors.New("it is a glob such as src/**/*.ts, not a regular expression; list several by themselves")
	}
	return g, nil
}

// Globs are tried in order, and the last one that matches decides.
type Globs []Glob

// Match reports whether an absolute, clean path is among those that the globs
// name, and which glob decided. A list that starts by excluding starts from every file.
func (globs Globs) Match(file string, in Folders) (matched bool, by string) {
	matched = len(globs) > 0 && globs[0].excludes
	for _, g := range globs {
		if g.matches(file, in) {
			matched, by = !g.excludes, g.Text
		}
	}
	return matched, by
}

func (g Glob) matches(file string, in Folders) bool {
	pattern := g.pattern
	if rest, ok := strings.CutPrefix(pattern+"/", "~/"); ok {
		return g.matchesUnder(in.Abs("~"), rest, file)
	}
	if drive().MatchString(pattern) {
		return g.matchesUnder(pattern[:2], pattern[3:], file)
	}
	inProject := false
	for _, root := range []string{in.Root, in.Repo} {
		if root == "" {
			continue
		}
		root, rest := in.Abs(root), path.Clean(strings.TrimPrefix(pattern, "/"))
		for strings.HasPrefix(rest, "../") {
			root, rest = path.Dir(root), rest[len("../"):]
		}
		if g.matchesUnder(root, rest, file) {
			return true
		}
		_, inside := relative(root, file)
		inProject = inProject || inside
	}
	// The folders above the project do not count, or "build" could match all of it.
	// A leading slash may mean the disk's root as well as the project's.
	if g.anywhere && !inProject || strings.HasPrefix(pattern, "/") {
		return g.matchesUnder(file[:max(strings.Index(file, "/"), 0)], strings.TrimPrefix(pattern, "/"), file)
	}
	return false
}

// matchesUnder matches the file, or a folder that it is in, from dir.
func (g Glob) matchesUnder(dir, pattern, file string) bool {
	name, inside := relative(dir, file)
	if pattern = path.Clean(pattern); !inside || pattern == "." {
		return inside
	}
	if drive().MatchString(file) {
		pattern = strings.ToLower(pattern)
	}
	return doublestar.MatchUnvalidated(pattern+"/**", name)
}

// relative gives file from dir, in small letters on Windows, which ignores case.
func relative(dir, file string) (string, bool) {
	if drive().MatchString(file) {
		dir, file = strings.ToLower(dir), strings.ToLower(file)
	}
	name, inside := strings.CutPrefix(file+"/", strings.TrimSuffix(dir, "/")+"/")
	return strings.TrimSuffix(name, "/"), inside
}
