// Package workspace finds out, through the host, where the files of a tool call
// really are, what its wildcards stand for, and which git branch is checked out.
package workspace

import (
	"path"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/protocol"
)

// FileOps are what it takes to find a call's files.
var FileOps = []protocol.Op{protocol.Stat{}, protocol.List{}}

// A Host answers requests.
type Host interface {
	Call(op protocol.Op, answer any) error
}

// A Workspace is the disk at one moment. It asks each question once.
type Workspace struct {
	paths.Folders
	host  Host
	looks int
	// searchesAll lifts limits.MaxFoldersSearched.
	searchesAll bool
	infos       map[string]*protocol.FileInfo
	lists       map[string][]protocol.Entry
	heads       map[string]string
}

// New returns one that has asked nothing yet.
func New(host Host, folders paths.Folders) *Workspace {
	return &Workspace{Folders: folders, host: host, infos: map[string]*protocol.FileInfo{}, lists: map[string][]protocol.Entry{}, heads: map[string]string{}}
}

func (w *Workspace) look(op protocol.Op, answer any) {
	if w.looks++; w.looks <= limits.MaxLooks {
		_ = w.host.Call(op, answer) // What cannot be looked at counts as not there.
	}
}

// stat returns nil for what is not there.
func (w *Workspace) stat(name string) *protocol.FileInfo {
	info, known := w.infos[name]
	if !known {
		w.look(protocol.Stat{Path: name}, &info)
		w.infos[name] = info
	}
	return info
}

// Exists reports whether there is such a file or folder.
func (w *Workspace) Exists(name string) bool { return w.stat(name) != nil }

// Modified gives the time of a file's last change, or 0.
func (w *Workspace) Modified(name string) float64 {
	if info := w.stat(name); info != nil {
		return info.ModifiedMillis
	}
	return 0
}

// Read gives a file's text, or nil when there is no such file.
func (w *Workspace) Read(name string) (text *string, _ error) {
	err := w.host.Call(protocol.ReadFile{Path: name}, &text)
	return text, err
}

func (w *Workspace) isFolder(name string) bool {
	info := w.stat(name)
	return info != nil && info.Kind == protocol.Folder
}

func (w *Workspace) parent(name string) string { return w.Abs(name + "/..") }

// realPath follows links, also for a file that is not there yet.
func (w *Workspace) realPath(name string) string {
	if info := w.stat(name); info != nil && info.RealPath != "" {
		return w.Abs(info.RealPath)
	}
	if parent := w.parent(name); parent != name && w.looks < limits.MaxLooks {
		return path.Join(w.realPath(parent), path.Base(name))
	}
	return name
}

// top returns that of the git work tree around a folder, or "".
func (w *Workspace) top(dir string) string {
	for w.stat(path.Join(dir, ".git")) == nil {
		if dir == w.parent(dir) || w.looks >= limits.MaxLooks {
			return ""
		}
		dir = w.parent(dir)
	}
	return dir
}

// Locate makes a path absolute. It may have a paths.Top in it.
func (w *Workspace) Locate(name string) string {
	at := strings.LastIndex("/"+name+"/", "/"+paths.Top+"/")
	if at < 0 {
		return w.Abs(name)
	}
	dir := w.Abs(strings.ReplaceAll("/"+name[:at], "/"+paths.Top+"/", "/./")[1:])
	if top := w.top(dir); top != "" {
		dir = top
	}
	return w.Abs(dir + name[at+len(paths.Top):])
}

// A File is one that a call touches.
type File struct {
	// Path is absolute.
	Path   string
	Access paths.Access
	// Index is as in paths.File.
	Index int
	// IsText marks the text of a wildcard, where that is matched but is no file.
	IsText bool
	// IsLink marks a link that is deleted, which leaves what it leads to. IsEmptied marks a folder of which all the contents are.
	IsLink, IsEmptied bool
}

// allContents matches the end of a wildcard that takes in all of a folder.
var allContents = lazy.Regexp(`(^|/)(\*\*/)?\*+/?$`)

// Resolve finds the files that a call's names stand for.
func (w *Workspace) Resolve(named []paths.File) (files []File) {
	seen := map[File]bool{}
	for _, n := range named {
		for _, file := range w.resolve(n) {
			file.Access, file.Index = n.Access, n.Index
			file.IsLink = n.Access&paths.Delete != 0 && !n.FollowsLink && !file.IsText && !file.IsEmptied && w.isLink(file.Path)
			if !seen[file] {
				seen[file], files = true, append(files, file)
			}
		}
	}
	return files
}

func (w *Workspace) resolve(n paths.File) (files []File) {
	name := w.Locate(n.Path)
	if n.Name != "" && w.isFolder(name) {
		name = path.Join(name, n.Name)
	}
	if n.Missing == n.Path {
		n.Missing = name
	}
	switch {
	case n.Missing != "" && w.stat(w.Locate(n.Missing)) != nil, n.IsMishap && !n.HasWildcard && w.stat(name) == nil:
		return nil
	case !n.HasWildcard && n.FollowsLink && w.isLink(name):
		return []File{{Path: name}, {Path: w.realPath(name)}}
	case !n.HasWildcard:
		return []File{{Path: name}}
	}
	found := w.expand(n.Path)
	if n.IsMishap && found == nil {
		return nil
	}
	if n.Access&paths.Delete != 0 && allContents().MatchString(n.Path) {
		files = append(files, File{Path: w.Locate(allContents().ReplaceAllString(n.Path, "${1}.")), IsEmptied: true})
	}
	// The search for a ** may have stopped short.
	files = append(files, File{Path: name, IsText: len(found) > 0 && !strings.Contains(n.Path, "**")})
	// The text .env* is meant to take in .env.
	if bare := strings.ReplaceAll(path.Base(name), "*", ""); strings.Trim(bare, ".?") != "" {
		files = append(files, File{Path: path.Join(path.Dir(name), bare), IsText: true})
	}
	for _, name := range found {
		files = append(files, File{Path: name})
	}
	return files
}

// placeOf follows the links that lead to a file, but not the file itself.
func (w *Workspace) placeOf(name string) string {
	return path.Join(w.realPath(w.parent(name)), path.Base(name))
}

func (w *Workspace) isLink(name string) bool {
	return w.stat(name) != nil && name != w.parent(name) && !strings.EqualFold(w.realPath(name), w.placeOf(name))
}

// Match reports whether globs name a file, as it is given or where it really is, and which glob decided.
func (w *Workspace) Match(globs paths.Globs, file File) (matched bool, by string) {
	for _, t := range w.targets(globs, file) {
		t.IsFolder = w.isFolder(file.Path)
		t.IsRemoved = file.Access&paths.Delete != 0 && (t.IsFolder || w.stat(file.Path) == nil)
		switch {
		case !globs.NeedTops() || globs.RuleOut(t):
		case file.IsLink:
			t.Tree = w.top(w.parent(t.Path))
		default:
			t.Tree = w.top(w.folderOf(t.Path))
		}
		if matched, by = globs.Match(t, w.Folders); matched {
			return matched, by
		}
	}
	// A glob without a slash, such as Contracts, leads into no folder, so it is tried on what a deleted folder holds.
	// A folder that is also read is being moved, and its files keep their names.
	if file.Access&(paths.Delete|paths.Read) == paths.Delete && !file.IsLink && !file.IsEmptied && w.isFolder(file.Path) {
		var inside []string
		for _, entry := range w.list(file.Path) {
			inside = append(inside, entry.Name)
		}
		for _, name := range globs.LikelyNames(inside) {
			if holds, glob := globs.Match(paths.Target{Path: path.Join(file.Path, name)}, w.Folders); holds {
				return holds, glob
			}
		}
	}
	return matched, by
}

// Covers is Match for an approval: the file must be among the globs however it is looked at, and in this project.
func (w *Workspace) Covers(globs paths.Globs, file File) bool {
	return !slices.ContainsFunc(w.targets(globs, file), func(t paths.Target) bool {
		matched, _ := globs.Match(t, w.Folders)
		return !matched
	})
}

func (w *Workspace) folderOf(name string) string {
	if w.isFolder(name) {
		return name
	}
	return w.parent(name)
}

func (w *Workspace) targets(globs paths.Globs, file File) []paths.Target {
	given, actual := paths.Target{Path: file.Path}, paths.Target{Path: w.realPath(file.Path)}
	if file.IsLink {
		actual.Path = w.placeOf(file.Path)
	}
	if actual.Path == given.Path {
		return []paths.Target{given}
	}
	if root := w.realPath(w.Abs(w.Root)); globs.NeedTops() && w.IsWithin(root, actual.Path) {
		actual.Roots = []string{root}
		if link, ok := strings.CutSuffix(given.Path, actual.Path[len(root):]); ok {
			given.Roots = []string{link}
		}
	}
	return []paths.Target{given, actual}
}
