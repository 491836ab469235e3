package filter

import (
	"slices"

	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/workspace"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A Reach says which files a call may change.
type Reach uint8

// The reaches.
const (
	NoFiles Reach = iota
	NamedFiles
	AnyFiles
)

// Changed holds before a call that may change its files. The engine finds out afterwards whether it has.
var Changed = &Kind{
	Name: "changed", Label: "it has really changed the file", Example: "Originals/**", About: "changing a file",
	Doc:   "Only calls during which these files were created, modified or deleted, by whatever program. The rule's steps go under after. There, result.files lists the files, each with its path and its change.",
	Files: paths.Write, Tools: []string{lang.AnyEdit}, ToolsDo: "writes files",
	Ops:         append(slices.Clone(workspace.FileOps), protocol.Watch{}, protocol.Compare{}, protocol.Unwatch{}),
	ShellReader: "shellFiles", NeedsAllPrograms: true,
	Compile: func(items []string) (Test, error) {
		globs, err := CompileItems(items, "path", paths.Compile)
		return Test{Holds: func(e Event, m *Match) (bool, error) { return mayChange(items, globs, e, m) }}, err
	},
}

func mayChange(items []string, globs paths.Globs, e Event, m *Match) (bool, error) {
	reach := e.Reach()
	if reach == NoFiles {
		e.Because("changed: this call only looks")
		return false, nil
	}
	disk, err := e.Workspace()
	if err != nil {
		return false, err
	}
	files, err := e.Files()
	places := disk.Places(globs, files, reach == AnyFiles)
	if places == nil {
		e.Because("changed: this call cannot change such a file")
		return false, err
	}
	e.Because("changed: this call may change such a file, which shows once it has run")
	m.Watch = &protocol.Watch{Cwd: disk.Cwd, Home: disk.Home, Root: disk.Root, Repo: disk.Repo, Globs: items, Places: places}
	return true, err
}
