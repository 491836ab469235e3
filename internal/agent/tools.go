package agent

import "slices"

// A Tool is one of a client's, under Claude Code's Name for it. Names has the client's own for the arguments that differ.
type Tool struct {
	Name  string
	Names map[string]string
}

// Tools are a client's, by its own names.
type Tools map[string]Tool

// Names are Claude Code's for them.
func (tools Tools) Names() (names []string) {
	for _, tool := range tools {
		names = append(names, tool.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ByOwnName is for an Adapter.
func (tools Tools) ByOwnName() map[string][]string {
	names := map[string][]string{}
	for own, tool := range tools {
		names[own] = []string{tool.Name}
	}
	return names
}

// Call translates a payload's call, and leaves that of an unknown tool as it is.
func (tools Tools) Call(p *Payload) Call {
	if tool, isKnown := tools[p.Text("tool_name")]; isKnown {
		return Renamed(tool.Name, p.Input, tool.Names)
	}
	return SameCall(p)[0]
}
