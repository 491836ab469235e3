// Package paths matches files against gitignore-style globs. It works on text
// alone, so Windows paths match the same on every system.
package paths

import (
	"path"
	"strings"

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
	if _, inside := f.relative(root, name); !inside {
		return name
	}
	parts := strings.Split(name, "/")
	return path.Join(append([]string{"."}, parts[strings.Count(strings.TrimSuffix(root, "/"), "/")+1:]...)...)
}

// IsWithin reports whether an absolute, clean path is a folder or lies under it.
func (f Folders) IsWithin(dir, file string) bool {
	_, inside := f.relative(dir, file)
	return inside
}

// caseBlind matches where Windows and macOS keep people's files.
var caseBlind = lazy.Regexp(`^(?:[A-Za-z]:|/(?i:Users|Volumes)/|/mnt/[a-z]/)`)

// IgnoresCase reports whether a file lies on a disk to which letter case is all the same.
func (f Folders) IgnoresCase(file string) bool {
	return strings.HasPrefix(f.Home, "/Users/") || caseBlind().MatchString(file)
}

// relative gives file from dir, in small letters where case is ignored.
func (f Folders) relative(dir, file string) (string, bool) {
	if f.IgnoresCase(file) {
		dir, file = strings.ToLower(dir), strings.ToLower(file)
	}
	name, inside := strings.CutPrefix(file+"/", strings.TrimSuffix(dir, "/")+"/")
	return strings.TrimSuffix(name, "/"), inside
}
