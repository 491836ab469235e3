package agent

import (
	"maps"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/protocol"
)

// A Call is a tool call in Claude Code's terms.
type Call struct {
	Tool  string
	Input Fields
	// Names maps Claude Code's name for an argument to the client's, where they differ.
	Names map[string]string
	// IsPart means that the client's call holds more, so that this one cannot be rewritten.
	IsPart bool
}

var windowsFolder = lazy.Regexp(`^(?:[A-Za-z]:|\\\\)`)

// CallsIn gives those of a payload. A shell call that is run by PowerShell has that name.
func (c *Client) CallsIn(p *Payload) ([]Call, error) {
	calls, err := c.Calls(p)
	for i := range calls {
		if cwd := p.Text("cwd"); c.RunsPowerShell && calls[i].Tool == "Bash" && !strings.HasPrefix(cwd, "/") && windowsFolder().MatchString(cwd) {
			calls[i].Tool = "PowerShell"
		}
	}
	return calls, err
}

// SameCall is for a payload that is in Claude Code's terms already.
func SameCall(p *Payload) []Call { return []Call{{Tool: p.Text("tool_name"), Input: p.Input}} }

// Renamed makes a call that has its arguments under Claude Code's names as well as the client's.
func Renamed(tool string, input Fields, names map[string]string) Call {
	c := Call{Tool: tool, Input: maps.Clone(input), Names: names}
	for ours, theirs := range names {
		if value, ok := input[theirs]; ok {
			c.Input[ours] = value
		}
	}
	return c
}

// A Result is what a tool has given.
type Result struct {
	Text   string
	Failed bool
	// Record is the result in the tool's own shape, which only Claude Code gives.
	Record any
	// SavedTo is the file with the whole result, when Text is only a part.
	SavedTo string
}

// Outcome is the result as the engine gets it from a plugin.
func (r Result) Outcome(tool string) protocol.Outcome {
	record := r.Record
	switch {
	case r.Failed:
		return protocol.Outcome{Ran: true, SavedTo: r.SavedTo, Result: Fields{"isError": true, "text": r.Text, "result": r.Text}}
	case record != nil:
	case tool == "Bash" || tool == "PowerShell":
		record = Fields{"stdout": r.Text, "stderr": ""}
	case tool == "Read":
		record = Fields{"file": Fields{"content": r.Text}}
	case tool == "Grep":
		record = Fields{"content": r.Text}
	default:
		record = r.Text
	}
	return protocol.Outcome{Ran: true, SavedTo: r.SavedTo, Result: Fields{"text": r.Text, "result": record}}
}
