package hook

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"

	"github.com/modctl/modctl/internal/lazy"
	"github.com/modctl/modctl/internal/plainjson"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

type fields = map[string]any

// A payload is what a client says of an event.
type payload struct {
	all   fields
	event string
	// input is a tool's, as the client has it.
	input fields
}

func (p *payload) text(name string) string { return textIn(p.all, name) }

func textIn(group fields, name string) string {
	text, _ := group[name].(string)
	return text
}

var eventName = lazy.Regexp(`"hook_event_name"\s*:\s*"(\w+)"`)

// readPayload returns what it could make out, even with an error.
func readPayload(in io.Reader) (*payload, error) {
	data, err := io.ReadAll(io.LimitReader(in, protocol.MaxEventBytes+1))
	p := &payload{all: fields{}}
	switch {
	case err != nil:
	case len(data) > protocol.MaxEventBytes:
		_, _ = io.Copy(io.Discard, in) // A client that cannot finish writing takes that for the hook's failure.
		err = fmt.Errorf("this event is larger than the limit of %d MiB", protocol.MaxEventBytes>>20)
	default:
		data = bytes.TrimPrefix(data, []byte("\uFEFF"))
		if plainjson.Read(data, func(r *plainjson.Reader) { r.Object(func(name string) { p.all[name] = r.Any() }) }) != nil {
			err = errors.New("what it was sent is not a JSON object")
		}
	}
	p.input, _ = p.all["tool_input"].(fields)
	if p.event = p.text("hook_event_name"); err != nil {
		if match := eventName().FindSubmatch(data); match != nil {
			p.event = string(match[1])
		}
	} else if p.event == "" {
		err = errors.New("what it was sent names no event")
	}
	return p, err
}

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
	default:
		record = r.text
	}
	return protocol.Outcome{Ran: true, Result: fields{"text": r.text, "result": record}}
}

func claudeOutcome(p *payload) toolResult {
	if failure, failed := p.all["error"].(string); failed {
		return toolResult{text: failure, failed: true}
	}
	record, _ := p.all["tool_response"].(fields)
	file, _ := record["file"].(fields)
	text := strings.TrimSpace(textIn(record, "stdout") + "\n" + textIn(record, "stderr") + textIn(file, "content"))
	if record["stdout"] == nil && file["content"] == nil {
		text = lang.Payload(p.all["tool_response"])
	}
	return toolResult{text: text, record: p.all["tool_response"]}
}
