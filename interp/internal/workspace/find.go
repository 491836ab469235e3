package workspace

import (
	"path"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/protocol"
)

// Find lists the files that globs name, in the project and in the folders that they name, nearest first, as far as limits.MaxLooks goes.
// It also returns how many looks that has taken.
func (w *Workspace) Find(globs paths.Globs) (files []string, looks int) {
	var folders []string
	if globs.MatchAnywhere() {
		folders = append(folders, w.Abs(w.Root))
	}
	for _, wildcard := range globs.Wildcards(w.Folders) {
		for _, name := range w.expandFrom(wildcard.Dir, wildcard.Pattern) {
			if w.isFolder(name) {
				folders = append(folders, name)
			} else if w.isAmong(globs, name) {
				files = append(files, name)
			}
		}
	}
	skip := w.passedOver()
	for i := 0; i < len(folders) && w.looks < limits.MaxLooks; i++ {
		files = append(files, w.FindIn(globs, folders[i])...)
		for _, entry := range w.list(folders[i]) {
			name := path.Join(folders[i], entry.Name)
			if entry.Kind == protocol.Folder && !slices.Contains(skip, entry.Name) && (w.IsWithin(w.Abs(w.Root), name) || w.isAmong(globs, name)) {
				folders = append(folders, name)
			}
		}
	}
	return files, w.looks
}

// FindIn lists those that stand directly in a folder.
func (w *Workspace) FindIn(globs paths.Globs, dir string) (files []string) {
	for _, entry := range w.list(dir) {
		if name := strings.TrimSuffix(dir, "/") + "/" + entry.Name; entry.Kind != protocol.Folder && w.isAmong(globs, name) {
			files = append(files, name)
		}
	}
	return files
}

func (w *Workspace) isAmong(globs paths.Globs, name string) bool {
	matched, _ := globs.Match(paths.Target{Path: name}, w.Folders)
	return matched
}
