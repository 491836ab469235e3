// Package filter compiles the items of a hook's filters, for the engine and for lint.
package filter

import (
	"github.com/modctl/modctl/interp/internal/names"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/shell"
)

// Files says which files of a call each of these keys looks at.
var Files = map[string]paths.Access{"path": paths.Read | paths.Write, "reads": paths.Read, "writes": paths.Write}

// Matchers are a hook's filters, apart from tool, with the options filled in.
type Matchers struct {
	Runs, Except []*shell.Pattern
	// Globs has those of the keys in Files.
	Globs             map[string]paths.Globs
	Branches, Domains names.List
	Texts             []string
}

// Add compiles one item of a filter. what names such an item, for the error.
func (m *Matchers) Add(key, text string) (what string, err error) {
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
