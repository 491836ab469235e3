package backups

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/protocol"
)

// A scope is what a watch covers.
type scope struct {
	protocol.Watch
	// Uncovered has the places that are too large to go through.
	Uncovered []string `json:"uncovered,omitempty"`
}

// beneath gives the rest of a path after a folder, with its first slash.
func beneath(dir, path string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(path, dir)
	return rest, ok && (rest == "" || rest[0] == '/')
}

// knownAs gives the path by which the globs and the call know a file.
func (s *scope) knownAs(path string) string {
	for _, place := range s.Places {
		if rest, ok := beneath(place.Path, path); ok && place.As != place.Path {
			return place.As + rest
		}
	}
	return path
}

// matcher returns the test for the files that count. Those of the store never do.
func (s *scope) matcher(store string) func(path string) bool {
	var globs paths.Globs
	for _, text := range s.Globs {
		glob, _ := paths.Compile(text) // The engine has read it.
		globs = append(globs, glob)
	}
	folders, takesAll := paths.Folders{Cwd: s.Cwd, Home: s.Home, Root: s.Root, Repo: s.Repo}, slices.Equal(s.Globs, []string{"*"})
	isNamed := func(path string) bool {
		matched, _ := globs.Match(paths.Target{Path: path}, folders)
		return matched
	}
	store = filepath.ToSlash(disk.RealPath(store))
	return func(path string) bool {
		_, isOwn := beneath(store, path)
		return !isOwn && (takesAll || isNamed(path) || isNamed(s.knownAs(path)))
	}
}

// list gives the state of the places, and adds what tree gives for each folder among them. One that tree gives up on is noted as uncovered.
func (s *scope) list(tree func(protocol.Place) (listing, bool)) (all listing) {
	var listed []protocol.Place
	for _, place := range s.Places {
		top := stateAt(place.Path)
		if top != absent {
			all = append(all, lineOf(top, place.Path))
		}
		reaches := func(outer protocol.Place) bool {
			rest, ok := beneath(outer.Path, place.Path)
			return ok && !slices.ContainsFunc(strings.Split(rest, "/"), func(name string) bool { return slices.Contains(outer.Skip, name) })
		}
		if !place.IsTree || !top.isFolder() || slices.Contains(s.Uncovered, place.Path) || slices.ContainsFunc(listed, reaches) {
			continue
		}
		if found, ok := tree(place); ok {
			listed, all = append(listed, place), append(all, found...)
		} else {
			s.Uncovered = append(s.Uncovered, place.Path)
		}
	}
	return all
}
