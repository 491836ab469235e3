// Package paths matches files against gitignore-style globs. It works on text
// alone, so Windows paths match the same on every system.
package paths

import (
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/modctl/modctl/internal/text/lazy"
)

// Folders are where relative paths and globs start from.
type Folders struct {
	Cwd, Home string
	// Root is where the client was started, and Repo the repository around that, if any.
	Root, Repo string
}

var drive = lazy.Regexp(`^[A-Za-z]:/`)

func slashed(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if share, ok := strings.CutPrefix(name, "//?/UNC/"); ok {
		return "//" + share
	}
	return strings.TrimPrefix(name, "//?/")
}

// IsAbs reports whether a path needs no Folders to be understood.
func IsAbs(name string) bool {
	name = slashed(name)
	return strings.HasPrefix(name, "/") || drive().MatchString(name)
}

// Git Bash writes C:\x as /c/x.
var gitBashDrive = lazy.Regexp(`^/([A-Za-z])(?:/|$)`)

// ignoredEnding matches what Windows drops from the end of a name.
var ignoredEnding = lazy.Regexp(`(?i)([^./ ])(?:::\$DATA|[. ]+)$`)

// Abs makes a path absolute and clean, with forward slashes.
func (f Folders) Abs(name string) string {
	cwd := slashed(f.Cwd)
	isWindows := drive().MatchString(cwd) || strings.HasPrefix(cwd, "//")
	switch name = slashed(name); {
	case isWindows && len(name) == 2 && drive().MatchString(name+"/"):
		name += "/"
	case name == "~" || strings.HasPrefix(name, "~/"):
		name = slashed(f.Home) + name[1:]
	case !IsAbs(name):
		name = strings.TrimSuffix(cwd, "/") + "/" + name
	case isWindows:
		name = gitBashDrive().ReplaceAllString(name, "$1:/")
	}
	if drive().MatchString(name) {
		return strings.ToUpper(name[:2]) + ignoredEnding().ReplaceAllString(path.Clean(name[2:]), "$1")
	} else if isWindows && strings.HasPrefix(name, "//") {
		return "/" + path.Clean(name) // It is a network share.
	}
	return path.Clean(name)
}

// Relative gives a path from the project's root, or whole when it lies outside.
func (f Folders) Relative(name string) string {
	name, root := f.Abs(name), f.Abs(f.Root)
	rest, inside := f.relative(root, name)
	if !inside {
		return name
	} else if rest == "" {
		return "."
	}
	parts := strings.Split(name, "/")
	return strings.Join(parts[len(parts)-1-strings.Count(rest, "/"):], "/")
}

// IsWithin reports whether an absolute, clean path is a folder or lies under it.
func (f Folders) IsWithin(dir, file string) bool {
	_, inside := f.relative(dir, file)
	return inside
}

// caseBlind matches where Windows and macOS keep people's files.
var caseBlind = lazy.Regexp(`^(?:[A-Za-z]:|//|/(?i:Users|Volumes)/|/mnt/[a-z]/)`)

// IgnoresCase reports whether a file lies on a disk to which letter case is all the same.
func (f Folders) IgnoresCase(file string) bool {
	return strings.HasPrefix(f.Home, "/Users/") || caseBlind().MatchString(file)
}

// relative gives file from dir, in small letters where case is ignored.
func (f Folders) relative(dir, file string) (string, bool) {
	if f.IgnoresCase(file) {
		dir, file = strings.ToLower(dir), strings.ToLower(file)
	}
	name, inside := strings.CutPrefix(inOneForm(file)+"/", strings.TrimSuffix(inOneForm(dir), "/")+"/")
	return strings.Trim(name, "/"), inside
}

var privateFolder = lazy.Regexp(`^(/+)private/((?:tmp|var|etc)(?:/|$))`)

// inOneForm settles what macOS has two ways to write: an accented letter, and the way to /tmp, /var and /etc.
func inOneForm(name string) string {
	if strings.Contains(name, "/private/") {
		name = privateFolder().ReplaceAllString(name, "$1$2")
	}
	return norm.NFC.String(name)
}
