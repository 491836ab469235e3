package engine

import (
	"cmp"
	"slices"

	"github.com/modctl/modctl/interp/internal/filter"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/internal/workspace"
)

func (h *hook) matchesFiles(r *run, m *match) (bool, error) {
	for _, each := range [][2]string{{"path", "touched"}, {"reads", "read"}, {"writes", "written"}} {
		key, verb := each[0], each[1]
		if !h.Has(key) {
			continue
		}
		files, err := r.files()
		var misses []string
		m.files = nil
		for _, file := range files {
			if file.Access&filter.Files[key] == 0 || file.IsEmptied {
				continue
			}
			switch matched, by := r.disk.Match(h.Globs[key], file); {
			case matched:
				if m.files = append(m.files, file); len(m.files) == 1 {
					r.because("%s: %s is among %s", key, file.Path, cmp.Or(by, "those not excluded"))
				}
			case r.explains() && !file.IsText:
				misses = append(misses, miss(file.Path, by, "matches none of its globs"))
			}
		}
		if m.files == nil {
			r.because("%s: %s", key, summary(misses, "no file is "+verb))
			return false, err
		}
	}
	return true, nil
}

func (h *hook) matchesBranch(r *run, m *match) (bool, error) {
	if !h.Has("branch") {
		return true, nil
	}
	branches, err := r.branchesOf(m)
	if err != nil {
		return false, err
	}
	var misses []string
	for _, branch := range branches {
		switch matched, by := h.Branches.Match(branch); {
		case branch == shell.EveryBranch && len(h.Branches) > 0:
			r.because("branch: the push goes to every branch")
			return true, nil
		case matched:
			r.because("branch: %s is among %s", branch, cmp.Or(by, "those not excluded"))
			return true, nil
		default:
			misses = append(misses, miss(branch, by, "is none of its branches"))
		}
	}
	r.because("branch: %s", summary(misses, "no git branch is checked out there"))
	return false, nil
}

// branchesOf lists those of what the other filters have found, or else those of the whole event.
func (r *run) branchesOf(m *match) (names []string, err error) {
	if _, err := r.workspace(); err != nil {
		return nil, err
	}
	commands, files := m.commands, m.files
	if commands == nil && files == nil {
		if commands = r.Line().Commands; commands == nil {
			files, _ = r.files() // The workspace is there.
		}
	}
	if commands != nil {
		files = nil
	} else if files == nil {
		files = []workspace.File{{Path: r.disk.Abs(".")}}
	}
	branches := r.disk.Branches(r.Line())
	for _, c := range commands {
		found, err := branches.OfCommand(c)
		if names = append(names, found...); err != nil {
			return names, err
		}
	}
	for _, file := range files {
		found, err := branches.OfFile(file)
		if names = append(names, found); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" }), nil
}
