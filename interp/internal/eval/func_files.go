package eval

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/text/textfile"
	"github.com/modctl/modctl/interp/internal/names"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/internal/workspace"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

var (
	pathParam   = lang.Text.Field("path", "")
	folderReads = []string{"session.cwd", "session.root", "session.repo"}
)

var fileFunctions = []*Function{
	onFile("exists", "Whether there is such a file or folder.", lang.Switch, func(_ Host, info *protocol.FileInfo) any { return info != nil }),
	{
		Name: "file", Can: "read the file", Doc: "The text of a file of at most 4 MiB; nil when there is none.",
		Params: []lang.Field{pathParam}, Result: lang.Text.Type(), Ops: []protocol.Op{protocol.ReadFile{}}, Reads: folderReads,
		Run: func(host call, args []any) (any, error) {
			name, err := Locate(host, lang.Format(args[0]))
			var text *string
			if err == nil && name != "" {
				err = host.Call(protocol.ReadFile{Path: name}, &text)
			}
			if text == nil {
				return nil, err
			}
			if decoded, err := textfile.Decode([]byte(*text)); err == nil {
				return decoded, nil
			}
			return *text, nil
		},
	},
	{
		Name: "findUp", Doc: "The path of the nearest file or folder of this name in the working folder or above it; nil when there is none.",
		Params: []lang.Field{lang.Text.Field("name", "")}, Result: lang.Text.Type(), Ops: []protocol.Op{protocol.Stat{}}, Reads: folderReads, Looks: true,
		Run: findUp,
	},
	onFile("realpath", "The full path, with links followed; nil when nothing is there.", lang.Text, func(_ Host, info *protocol.FileInfo) any {
		if info == nil || info.RealPath == "" {
			return nil
		}
		return paths.Folders{}.Abs(info.RealPath)
	}),
	onFile("modified", "The time of a file's last change; nil when there is none.", lang.Unknown, func(host Host, info *protocol.FileInfo) any {
		if info == nil {
			return nil
		}
		return time.UnixMilli(int64(info.ModifiedMillis)).In(host.Now().Location())
	}),
	{
		Name: "glob", Doc: "Whether a path fits a pattern, or any of a list of patterns. They are written as in a rule's path key.",
		Params: []lang.Field{pathParam, patternsParam}, Result: lang.Switch.Type(), Conceals: true,
		Ops: []protocol.Op{protocol.Session{}, protocol.Stat{}}, Reads: folderReads,
		Run: glob,
	},
	{
		Name: "inProject", Doc: "Whether the session works in this folder or repository, or in one of a list, as in a rule's project key.",
		Params: []lang.Field{lang.Unknown.Field("projects", "")}, Result: lang.Switch.Type(), Conceals: true,
		Ops: []protocol.Op{protocol.Session{}, protocol.Stat{}, protocol.ReadFile{}}, Reads: folderReads,
		Run: func(host call, args []any) (any, error) {
			projects, wrong := compileEach(args[0], "project", names.Project)
			folders, err := host.Folders()
			disk := workspace.New(host, folders)
			return disk.IsInProject(projects, disk.Abs(disk.Root)) || disk.IsInProject(projects, disk.Abs(".")), cmp.Or(wrong, err)
		},
	},
	{
		Name: "branch", Doc: "The git branch that is checked out in the working folder. It is empty text when there is none.",
		Result: lang.Text.Type(), Ops: slices.Concat([]protocol.Op{protocol.Session{}}, workspace.FileOps, workspace.BranchOps), Reads: folderReads,
		Run: func(host call, _ []any) (any, error) {
			folders, err := host.Folders()
			if err != nil {
				return "", err
			}
			disk := workspace.New(host, folders)
			return disk.Branches(new(shell.Line)).OfFile(workspace.File{Path: disk.Abs(".")})
		},
	},
	{
		Name: "relative", Doc: "The path as it is written from the project's folder. A path outside that folder stays whole.",
		Params: []lang.Field{pathParam}, Result: lang.Text.Type(), Ops: []protocol.Op{protocol.Session{}}, Reads: folderReads,
		Run: func(host call, args []any) (any, error) {
			folders, err := host.Folders()
			if args[0] == "" {
				return "", err
			}
			return folders.Relative(lang.Format(args[0])), err
		},
	},
	{
		Name: "isPicked", Doc: "Whether a path of e.reads or e.writes stands for files that another command picks, as grep -l does for xargs.",
		Params: []lang.Field{pathParam}, Result: lang.Switch.Type(), Conceals: true,
		Run: func(_ call, args []any) (any, error) { return strings.HasSuffix(lang.Format(args[0]), "/…"), nil },
	},
	{
		Name: "basename", Doc: "The last part of a path.",
		Params: []lang.Field{pathParam}, Result: lang.Text.Type(),
		Run: func(_ call, args []any) (any, error) {
			name := strings.TrimRight(lang.Format(args[0]), `/\`)
			return name[strings.LastIndexAny(name, `/\`)+1:], nil
		},
	},
	{
		Name: "dirname", Doc: "All of a path but its last part.",
		Params: []lang.Field{pathParam}, Result: lang.Text.Type(),
		Run: func(_ call, args []any) (any, error) {
			given := lang.Format(args[0])
			name := strings.TrimRight(given, `/\`)
			if at := strings.LastIndexAny(name, `/\`); at >= 0 || name == "" && given != "" {
				return cmp.Or(name[:max(at, 0)], "/"), nil
			}
			return ".", nil
		},
	},
	{
		Name: "files", Doc: "The full paths of the files that fit a pattern such as docs/*.md or **/*.go, from the working folder. ** leaves out .git and node_modules.",
		Params: []lang.Field{lang.Text.Field("pattern", "")}, Result: lang.ListOf(lang.Text.Type()), Looks: true,
		Ops: []protocol.Op{protocol.Session{}, protocol.Stat{}, protocol.List{}}, Reads: folderReads,
		Run: func(host call, args []any) (any, error) {
			folders, err := host.Folders()
			if err != nil {
				return nil, err
			}
			found, err := workspace.New(host, folders).Files(lang.Format(args[0]))
			items, _ := lang.Items(found)
			return items, err
		},
	},
	{
		Name: "backups", Doc: "This project's latest 100 backups, newest first, each with id, time, label and files.",
		Result: lang.ListOf(lang.ObjectOf(
			lang.Text.Field("id", "Its name, for restore."), lang.Unknown.Field("time", "When it was made."),
			lang.Text.Type().Tainted(lang.Private).Named("label", "As backup was given it."), lang.ChangedFilesField,
		)),
		Ops: []protocol.Op{protocol.Session{}, protocol.Backups{}}, Reads: folderReads, Looks: true,
		Run: listBackups,
	},
	{
		Name: "which", Doc: "The path of a program on the PATH, without running it; nil when it is not installed.",
		Params: []lang.Field{lang.Text.Field("program", "")}, Result: lang.Text.Type(), Ops: []protocol.Op{protocol.Which{}}, Looks: true,
		Run: func(host call, args []any) (found any, err error) {
			if args[0] != "" {
				err = host.Call(protocol.Which{Name: lang.Format(args[0])}, &found)
			}
			return found, err
		},
	},
}

// Locate makes a path absolute. An empty one stays empty, and so names nothing.
func Locate(host Host, name string) (string, error) {
	if name == "" || paths.IsAbs(name) {
		return name, nil
	}
	folders, err := host.Folders()
	return folders.Abs(name), err
}

func stat(host Host, name string) (info *protocol.FileInfo, err error) {
	if name, err = Locate(host, name); err == nil && name != "" {
		err = host.Call(protocol.Stat{Path: name}, &info)
	}
	return info, err
}

func onFile(name, doc string, result lang.Kind, pick func(Host, *protocol.FileInfo) any) *Function {
	return &Function{
		Name: name, Doc: doc, Params: []lang.Field{pathParam}, Result: result.Type(), Conceals: result != lang.Text,
		Ops: []protocol.Op{protocol.Stat{}}, Reads: folderReads, Looks: true,
		Run: func(host call, args []any) (any, error) {
			info, err := stat(host, lang.Format(args[0]))
			return pick(host, info), err
		},
	}
}

func findUp(host call, args []any) (any, error) {
	folders, err := host.Folders()
	if err != nil || args[0] == "" {
		return nil, err
	}
	for dir := folders.Abs("."); ; dir = folders.Abs(dir + "/..") {
		name := path.Join(dir, lang.Format(args[0]))
		switch info, err := stat(host, name); {
		case info != nil:
			return name, nil
		case err != nil || dir == folders.Abs(dir+"/.."):
			return nil, err
		}
	}
}

func listBackups(host call, _ []any) (any, error) {
	folders, err := host.Folders()
	var infos []protocol.BackupInfo
	if err == nil {
		err = host.Call(protocol.Backups{Root: folders.Root}, &infos)
	}
	list := make([]any, len(infos))
	for i, b := range infos {
		list[i] = map[string]any{"id": b.ID, "time": time.UnixMilli(b.Millis).In(host.Now().Location()), "label": b.Label, "files": lang.ChangedFiles(b.Files)}
	}
	return list, err
}

func glob(host call, args []any) (any, error) {
	compiled, err := compileEach(args[1], "path", compileGlob)
	if err != nil {
		return nil, err
	}
	globs := paths.Globs(compiled)
	folders, err := host.Folders()
	if err != nil || args[0] == "" {
		return false, err
	}
	name := folders.Abs(lang.Format(args[0]))
	matched, _ := globs.Match(paths.Target{Path: name}, folders)
	if globs.NeedTops() {
		matched, _ = workspace.New(host, folders).Match(globs, workspace.File{Path: name, IsLink: host.DeletesLink(name)})
	}
	return matched, nil
}
