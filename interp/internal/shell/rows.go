package shell

import (
	"slices"
	"strings"
)

// These name the traits of programs, and the roles of their flags, that have a say in something.
var (
	// forLine is for which commands a line runs, and on which branch.
	forLine = []string{"wraps", "evals", "shell", "script", "mayrun", "also", "code", "lists", "remote", "commonword", "checkout", "worktree", "cmdlet"}
	// ForWrites is for the files that it writes, and ForFolders for where each command runs.
	ForWrites  = []string{"writes", "deletes", "target", "output", "archive", "patch", "mirrors", "write"}
	ForFolders = []string{"dir"}
)

// Rows returns the rows of the table that it takes to match some patterns, and those with some more traits or roles.
// Any other program keeps only its names, so that it still counts as known.
func Rows(patterns []*Pattern, more []string) (rows []string) {
	named, isAny := map[string]bool{"cd": true, "pushd": true, "popd": true, "find": true}, false
	for _, last := range patterns {
		for p := last; p != nil; p = p.from {
			for _, variant := range p.variants {
				name, program := p.programOf(variant[0])
				named[name], isAny = true, isAny || program == nil
			}
		}
	}
	var bare []string
	for _, row := range rawRows() {
		row = strings.Join(strings.Fields(row), " ")
		first, _, _ := strings.Cut(row, " ")
		programs := strings.Split(first, "|")
		matters := func(spellings string) bool {
			name, p := lookUp(strings.Split(spellings, ",")[0])
			return isAny || named[name] || p.hasAny(slices.Concat(forLine, more))
		}
		if slices.ContainsFunc(programs, matters) {
			rows = append(rows, row)
		} else {
			bare = append(bare, programs...)
		}
	}
	if bare != nil {
		rows = append(rows, strings.Join(slices.Compact(slices.Sorted(slices.Values(bare))), "|"))
	}
	return rows
}

// hasAny reports whether p or one of its subcommands has one of some traits or roles.
func (p *program) hasAny(names []string) bool {
	for _, spec := range p.flags {
		if slices.ContainsFunc(names, func(name string) bool { return spec.roles[name] != nil }) {
			return true
		}
	}
	return slices.ContainsFunc(names, p.has) ||
		slices.ContainsFunc(p.below(), func(sub *program) bool { return sub.hasAny(names) })
}
