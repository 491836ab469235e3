package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/protocol"
)

// Fields are those of a JSON object.
type Fields = map[string]any

// A Payload is what a client says of an event.
type Payload struct {
	All   Fields
	Event string
	// Input is a tool's, as the client has it.
	Input Fields
	// Dir is the folder in which a shell command runs, when that is not the session's.
	Dir string
	// data is all of it, as it came.
	data []byte
}

// Rewritten puts changes into the tool's input, and keeps the rest as written, down to the digits of a long number.
func (p *Payload) Rewritten(changes Fields, names map[string]string) Fields {
	var sent struct {
		Input map[string]json.RawMessage `json:"tool_input"`
	}
	_ = json.Unmarshal(p.data, &sent) // It has been read before.
	input := Fields{}
	for name, value := range sent.Input {
		input[name] = value
	}
	for name, value := range changes {
		input[cmp.Or(names[name], name)] = value
	}
	return input
}

// Text returns a field that is text, or "".
func (p *Payload) Text(name string) string { return TextIn(p.All, name) }

// TextIn returns a field that is text, or "".
func TextIn(group Fields, name string) string {
	text, _ := group[name].(string)
	return text
}

var eventName = lazy.Regexp(`"hook_event_name"\s*:\s*"(\w+)"`)

// ReadPayload returns what it could make out, even with an error.
func ReadPayload(in io.Reader) (*Payload, error) {
	data, err := io.ReadAll(io.LimitReader(in, protocol.MaxEventBytes+1))
	p := &Payload{All: Fields{}}
	switch {
	case err != nil:
	case len(data) > protocol.MaxEventBytes:
		_, _ = io.Copy(io.Discard, in) // A client that cannot finish writing takes that for the hook's failure.
		err = fmt.Errorf("this event is larger than the limit of %d MiB", protocol.MaxEventBytes>>20)
	default:
		data = bytes.TrimPrefix(data, []byte("\uFEFF"))
		p.data = data
		if p.All, err = plainjson.ParseObject(data); err != nil {
			err = errors.New("what it was sent is not a JSON object")
		}
	}
	p.Input, _ = p.All["tool_input"].(Fields)
	p.Event = p.Text("hook_event_name")
	if err != nil {
		if match := eventName().FindSubmatch(data); match != nil {
			p.Event = string(match[1])
		}
	} else if p.Event == "" {
		err = errors.New("what it was sent names no event")
	}
	return p, err
}
