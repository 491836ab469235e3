package js

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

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

// addHook is for one that may be asked about a shell command.
func (d *demand) addHook(h *plan.Hook) {
	d.allPrograms = d.allPrograms || h.Has("path") || h.Has("reads") || h.Has("domain") || h.Reads["e.reads"]
	if h.Has("writes") || h.Reads["e.writes"] || h.Reads["e.deletes"] {
		d.traits = append(d.traits, shell.ForWrites...)
	}
	if h.Has("branch") && !h.Has("runs") || h.Reads["e.commands"] {
		d.traits = append(d.traits, shell.ForFolders...)
	}
}

// addFilter is for runs and except. What is filled in may name any program.
func (d *demand) addFilter(f plan.Filter) {
	for _, item := range f.Items {
		switch {
		case !item.Constant():
			d.allPrograms = true
		case f.Key == "runs":
			d.addPattern(item.Literal())
		case slices.Contains(strings.Fields(item.Literal()), "|"):
			d.allPrograms = true // Only in a pipeline does an exception look at other commands than runs has found.
		}
	}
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
