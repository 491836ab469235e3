package cmdhook

import (
	"maps"

	"github.com/modctl/modctl/interp/protocol"
)

// A call is a tool call in Claude Code's terms.
type call struct {
	tool  string
	input fields
	// names gives the client's own for the arguments that have another.
	names map[string]string
	// isPart means that the client's call holds more, so that this one cannot be rewritten.
	isPart bool
}

func sameCall(p *payload) []call { return []call{{tool: p.text("tool_name"), input: p.input}} }

// renamed makes a call of a tool whose arguments have other names. It keeps those too.
func renamed(tool string, input fields, names map[string]string) call {
	c := call{tool: tool, input: maps.Clone(input), names: names}
	for ours, theirs := range names {
		if value, ok := input[theirs]; ok {
			c.input[ours] = value
		}
	}
	return c
}

// A toolResult is what a tool has given.
type toolResult struct {
	text   string
	failed bool
	// record is Claude Code's own, if there is one.
	record any
}

// outcome is the result as the engine gets it from a plugin.
func (r toolResult) outcome(tool string) protocol.Outcome {
	record := r.record
	switch {
	case r.failed:
		return protocol.Outcome{Ran: true, Result: fields{"isError": true, "text": r.text, "result": r.text}}
	case record != nil:
	case tool == "Bash":
		record = fields{"stdout": r.text, "stderr": ""}
	case tool == "Read":
		record = fields{"file": fields{"content": r.text}}
	case tool == "Grep":
		record = fields{"content": r.text}
	default:
		record = r.text
	}
	return protocol.Outcome{Ran: true, Result: fields{"text": r.text, "result": record}}
}
