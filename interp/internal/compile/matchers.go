package compile

import (
	"fmt"

	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/internal/names"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/shell"
)

// FileFilters says which files of a call each of these keys looks at.
var FileFilters = map[string]paths.Access{"path": paths.Read | paths.Write, "reads": paths.Read, "writes": paths.Write}

// Matchers are a hook's filters, apart from tool, with the options filled in.
type Matchers struct {
	Runs, Except []*shell.Pattern
	// Globs has those of the FileFilters.
	Globs             map[string]paths.Globs
	Branches, Domains names.List
	Texts             []string
}

// Has reports whether the hook has a filter other than tool.
func (h *Hook) Has(filter string) bool { return h.filters[filter] != nil }

// Matchers fills the options in.
func (h *Hook) Matchers(vars exprs.Vars) (m Matchers, err error) {
	for _, key := range h.filterKeys {
		texts, err := h.filters[key](vars)
		if err != nil {
			return m, err
		}
		for _, text := range texts {
			if what, err := m.add(key, text); err != nil {
				return m, fmt.Errorf("%q is no %s: %w", text, what, err)
			}
		}
	}
	return m, nil
}

// add compiles one item of a filter. what names such an item, for the error.
func (m *Matchers) add(key, text string) (what string, err error) {
	switch key {
	case "runs":
		p, err := shell.Compile(text)
		m.Runs = append(m.Runs, p)
		return "command pattern", err
	case "except":
		patterns, err := shell.CompileException(text)
		m.Except = append(m.Except, patterns...)
		return "flag, word or command pattern", err
	case "branch":
		p, err := names.Branch(text)
		m.Branches = append(m.Branches, p)
		return "branch", err
	case "domain":
		p, err := names.Domain(text)
		m.Domains = append(m.Domains, p)
		return "domain", err
	case "contains":
		m.Texts = append(m.Texts, text)
		return "text", nil
	}
	if m.Globs == nil {
		m.Globs = map[string]paths.Globs{}
	}
	glob, err := paths.Compile(text)
	m.Globs[key] = append(m.Globs[key], glob)
	return "path", err
}
