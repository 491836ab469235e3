package workspace

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
)

// Files lists those that a wildcard stands for, without folders. It fails where it would miss some.
func (w *Workspace) Files(wildcard string) ([]string, error) {
	if !strings.ContainsAny(wildcard, "*?[{") {
		return slices.DeleteFunc([]string{w.Locate(wildcard)}, w.isNoFile), nil
	} else if strings.HasSuffix(wildcard, "**") {
		wildcard += "/*"
	}
	w.searchesAll = true
	found := slices.DeleteFunc(w.expand(wildcard), w.isNoFile)
	if w.looks > limits.MaxLooks {
		return nil, fmt.Errorf(messages.TooManyLooks, limits.MaxLooks)
	}
	return slices.Compact(slices.Sorted(slices.Values(found))), nil
}

func (w *Workspace) isNoFile(name string) bool { return w.stat(name) == nil || w.isFolder(name) }

// expand lists the files that a wildcard stands for, as a shell would.
func (w *Workspace) expand(wildcard string) []string {
	start := strings.LastIndex(wildcard[:max(strings.IndexAny(wildcard, "*?[{"), 0)], "/") + 1
	return w.expandFrom(w.Locate(wildcard[:start]+"."), wildcard[start:])
}

func (w *Workspace) expandFrom(start, wildcard string) []string {
	found := []string{start}
	for part := range strings.SplitSeq(wildcard, "/") {
		var next []string
		for _, dir := range found {
			next = append(next, w.matching(dir, part)...)
		}
		found = next
	}
	return found
}

func (w *Workspace) matching(dir, part string) (found []string) {
	switch part {
	case "", ".", "..":
		return []string{w.Abs(dir + "/" + part)}
	case "**":
		return w.foldersUnder(dir)
	}
	fold := func(text string) string { return text }
	if w.IgnoresCase(dir) {
		fold = strings.ToLower
	}
	pattern := fold(paths.FoldStars(part))
	for _, entry := range w.list(dir) {
		isHidden := strings.HasPrefix(entry.Name, ".") && strings.ContainsAny(part[:1], "*?[")
		if matches, _ := doublestar.Match(pattern, fold(entry.Name)); matches && !isHidden || part == entry.Name {
			found = append(found, path.Join(dir, entry.Name))
		}
	}
	return found
}

func (w *Workspace) foldersUnder(dir string) []string {
	folders := []string{dir}
	for i := 0; i < len(folders) && (w.searchesAll || len(w.lists) < limits.MaxFoldersSearched); i++ {
		for _, entry := range w.list(folders[i]) {
			if entry.Kind == protocol.Folder && entry.Name != ".git" && entry.Name != "node_modules" {
				folders = append(folders, path.Join(folders[i], entry.Name))
			}
		}
	}
	return slices.DeleteFunc(folders, func(dir string) bool { _, isListed := w.lists[dir]; return !isListed })
}

// list also answers what stat would be asked of the entries.
func (w *Workspace) list(dir string) []protocol.Entry {
	entries, known := w.lists[dir]
	if known || !w.isFolder(dir) {
		return entries
	}
	w.look(protocol.List{Path: dir}, &entries)
	slices.SortFunc(entries, func(a, b protocol.Entry) int { return strings.Compare(a.Name, b.Name) })
	w.lists[dir] = entries
	if !slices.ContainsFunc(entries, func(entry protocol.Entry) bool { return entry.Name == ".git" }) {
		w.infos[path.Join(dir, ".git")] = nil
	}
	for _, entry := range entries {
		if !entry.IsLink {
			w.infos[path.Join(dir, entry.Name)] = &protocol.FileInfo{RealPath: path.Join(w.realPath(dir), entry.Name), Kind: entry.Kind}
		}
	}
	return entries
}
