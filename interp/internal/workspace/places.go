package workspace

import (
	"path"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/protocol"
)

var (
	// RebuiltFolders are those that a tool fills by itself.
	RebuiltFolders = strings.Fields(`.git node_modules .venv __pycache__ .tox .pytest_cache .mypy_cache .ruff_cache .next .nuxt .svelte-kit .turbo .parcel-cache .gradle .terraform`)
	// OutputFolders are a build's only in a project that has one of the BuildFiles. Among documents they are names like any other.
	OutputFolders = strings.Fields(`build dist target out coverage venv`)
	// BuildFiles show that a project is built.
	BuildFiles = strings.Fields(`package.json Cargo.toml pom.xml build.gradle build.gradle.kts pyproject.toml setup.py requirements.txt CMakeLists.txt`)
)

// passedOver names the folders that are not looked into beneath the project.
func (w *Workspace) passedOver() []string {
	if slices.ContainsFunc(w.list(w.Abs(w.Root)), func(entry protocol.Entry) bool { return slices.Contains(BuildFiles, entry.Name) }) {
		return slices.Concat(RebuiltFolders, OutputFolders)
	}
	return RebuiltFolders
}

// Places says where a call may change what the globs name: in the files that it names, and with isOpenEnded wherever the globs lead.
func (w *Workspace) Places(globs paths.Globs, named []File, isOpenEnded bool) (places []protocol.Place) {
	root, isAdded := w.Abs(w.Root), map[string]bool{}
	add := func(name string, isTree bool, skip []string) {
		// A link is watched, and so is what it leads to.
		for _, actual := range []string{w.placeOf(name), w.realPath(name)} {
			if !isAdded[actual] {
				isAdded[actual], places = true, append(places, protocol.Place{Path: actual, As: name, IsTree: isTree, Skip: skip})
			}
		}
	}
	var skip []string
	if isOpenEnded {
		skip = w.passedOver()
		for _, start := range w.starts(globs) {
			if start == root {
				add(start, true, skip)
			} else {
				add(start, true, RebuiltFolders)
			}
		}
		// A folder of the project may be a link to one elsewhere, as in Dropbox.
		for _, entry := range w.list(root) {
			if link := w.Abs(root + "/" + entry.Name); entry.IsLink && !slices.Contains(skip, entry.Name) {
				if matched, _ := w.Match(globs, File{Path: link}); matched {
					add(link, true, RebuiltFolders)
				}
			}
		}
	}
	for _, file := range named {
		if file.IsText || file.Access&(paths.Write|paths.Guess) == 0 {
			continue
		}
		if !isOpenEnded || !globs.MatchAnywhere() {
			if matched, _ := w.Match(globs, file); !matched {
				continue
			}
		}
		isRebuilt := w.IsWithin(root, file.Path) && slices.ContainsFunc(strings.Split(w.Relative(file.Path), "/"), func(name string) bool { return slices.Contains(skip, name) })
		if isTree := isOpenEnded && !isRebuilt && (w.isFolder(file.Path) || !w.Exists(file.Path)); isTree {
			add(file.Path, true, RebuiltFolders)
		} else if !w.isFolder(file.Path) {
			add(file.Path, false, nil)
		}
	}
	return places
}

// starts lists the files and folders beneath which all that the globs name lies, apart from what they match outside the project.
func (w *Workspace) starts(globs paths.Globs) (starts []string) {
	if globs.MatchAnywhere() {
		starts = append(starts, w.Abs(w.Root))
	}
	for _, wildcard := range globs.Wildcards(w.Folders) {
		plain := wildcard.Pattern
		if at := strings.IndexAny(plain, "*?["); at >= 0 {
			plain = path.Dir(plain[:at] + "x")
		}
		starts = append(starts, w.Abs(wildcard.Dir+"/"+plain))
	}
	return starts
}
