package js

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/interp/internal/filter"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/internal/shell"
)

// A demand is what the mods need of the larger tables.
type demand struct {
	// patterns and traits choose among the programs, unless allPrograms is set.
	patterns    []*shell.Pattern
	traits      []string
	allPrograms bool
	widths      bool
	// globs are those that are known before the options are.
	globs []string
}

func (d *demand) addExpr(e *plan.Expr) {
	d.widths = d.widths || e.Uses["pad"] || e.Uses["truncate"]
	if e.Uses["runsDownload"] {
		d.traits = append(d.traits, "fetches")
	}
	if e.Uses["queries"] {
		d.traits = append(d.traits, "queries")
	}
}

// addFields is for a hook that may be asked about a shell command.
func (d *demand) addFields(h *plan.Hook) {
	d.allPrograms = d.allPrograms || h.Reads["e.reads"] || h.Masks
	if h.Reads["e.writes"] || h.Reads["e.deletes"] {
		d.traits = append(d.traits, shell.ForWrites...)
	}
	if h.Reads["e.commands"] {
		d.traits = append(d.traits, shell.ForFolders...)
	}
}

func (d *demand) addFilter(f plan.Filter, mayGetShell bool) {
	if mayGetShell {
		d.allPrograms, d.traits = d.allPrograms || f.NeedsAllPrograms, append(d.traits, f.Traits...)
	}
	for _, item := range f.Items {
		switch {
		case f.Files != 0 && item.Constant():
			d.globs = append(d.globs, item.Literal())
		case f.Kind != filter.Runs && f.Kind != filter.Except:
		case !item.Constant():
			d.allPrograms = true // What is filled in may name any program.
		case f.Kind == filter.Runs:
			d.addPattern(item.Literal())
		case slices.Contains(strings.Fields(item.Literal()), "|"):
			d.allPrograms = true // Only in a pipeline does an exception look at other commands than runs has found.
		}
	}
}

// globPrefilters has that of each glob, in the short form of neededWords.
func (d *demand) globPrefilters() map[string]string {
	all := map[string]string{}
	for _, text := range d.globs {
		if glob, err := paths.Compile(text); err == nil && glob.Prefilter != nil {
			all[text] = neededWords(glob.Prefilter[0])
		}
	}
	return all
}

// addPatterns is for the first argument of runs and onlyRuns.
func (d *demand) addPatterns(node ast.Node) {
	written, count := plan.LiteralTexts(node), 1
	if list, ok := node.(*ast.ArrayNode); ok {
		count = len(list.Nodes)
	}
	d.allPrograms = d.allPrograms || len(written) < count
	for _, pattern := range written {
		d.addPattern(pattern.Value)
	}
}

func (d *demand) addPattern(text string) {
	if p, err := shell.Compile(text); err == nil {
		d.patterns = append(d.patterns, p)
	}
}
