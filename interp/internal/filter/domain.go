package filter

import (
	"slices"

	"github.com/modctl/modctl/interp/internal/names"
)

// Domain finds the sites that a call reaches.
var Domain = &Kind{
	Name: "domain", Label: "it reaches the site", Example: "github.com", About: "a site",
	Doc:   "Only calls that reach these sites, or ones beneath them. Put ! before a site to leave it out.",
	Tools: []string{"WebFetch"}, ToolsDo: "is given an address", ShellReader: "shellURLs", NeedsAllPrograms: true,
	Compile: func(items []string) (Test, error) {
		patterns, err := CompileItems(items, "domain", names.Domain)
		return Test{Holds: domains(patterns).holds, Covers: domains(patterns).covers}, err
	},
}

type domains names.List

func (d domains) holds(e Event, _ *Match) (bool, error) {
	var misses []string
	for _, host := range e.Hosts() {
		matched, by := names.List(d).Match(host)
		if matched {
			found(e, "domain", host, by)
			return true, nil
		}
		misses = append(misses, miss(host, by, "is none of its sites"))
	}
	e.Because("domain: %s", summary(misses, "no site is reached"))
	return notFound(e)
}

func (d domains) covers(e Event) bool {
	return !slices.ContainsFunc(e.Hosts(), func(host string) bool { matched, _ := names.List(d).Match(host); return !matched })
}
