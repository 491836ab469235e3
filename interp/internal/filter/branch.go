package filter

import (
	"slices"

	"github.com/modctl/modctl/interp/internal/names"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/internal/workspace"
)

// Branch finds the git branches of what the other filters have found, or else those of the whole event.
var Branch = &Kind{
	Name: "branch", Label: "the git branch is", Example: "main",
	Doc: "Only these git branches. For a push, the branch that it goes to counts. For anything else, it is the branch that is checked out where the command runs or the file lies.",
	Ops: slices.Concat(workspace.FileOps, workspace.BranchOps), Traits: shell.ForFolders,
	Compile: func(items []string) (Test, error) {
		patterns, err := CompileItems(items, "branch", names.Branch)
		return Test{Holds: branches(patterns).holds}, err
	},
}

type branches names.List

func (b branches) holds(e Event, m *Match) (bool, error) {
	all, err := branchesOf(e, m)
	if err != nil {
		return false, err
	}
	var misses []string
	for _, branch := range all {
		switch matched, by := names.List(b).Match(branch); {
		case branch == shell.EveryBranch && len(b) > 0:
			e.Because("branch: the push goes to every branch")
			return true, nil
		case matched:
			found(e, "branch", branch, by)
			return true, nil
		default:
			misses = append(misses, miss(branch, by, "is none of its branches"))
		}
	}
	e.Because("branch: %s", summary(misses, "no git branch is checked out there"))
	return notFound(e)
}

func branchesOf(e Event, m *Match) (all []string, _ error) {
	disk, err := e.Workspace()
	if err != nil {
		return nil, err
	}
	commands, files := m.Commands, m.Files
	if commands == nil && files == nil {
		if commands = e.Line().Commands; commands == nil {
			files, _ = e.Files() // The workspace is there.
		}
	}
	if commands != nil {
		files = nil
	} else if files == nil {
		files = []workspace.File{{Path: disk.Abs(".")}}
	}
	checkedOut := disk.Branches(e.Line())
	for _, c := range commands {
		found, err := checkedOut.OfCommand(c)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	for _, file := range files {
		found, err := checkedOut.OfFile(file)
		if err != nil {
			return nil, err
		}
		all = append(all, found)
	}
	return slices.DeleteFunc(all, func(name string) bool { return name == "" }), nil
}
