package cmdhook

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

type fields = map[string]any

// A payload is what a client says of an event.
type payload struct {
	all   fields
	event string
	// input is a tool's, as the client has it.
	input fields
	// data is all of it, as it came.
	data []byte
}

// rewritten puts changes into the tool's input. The rest stays as it was written, down to the digits of a long number.
func (p *payload) rewritten(changes fields, names map[string]string) fields {
	var sent struct {
		Input map[string]json.RawMessage `json:"tool_input"`
	}
	_ = json.Unmarshal(p.data, &sent) // It has been read before.
	input := fields{}
	for name, value := range sent.Input {
		input[name] = value
	}
	for name, value := range changes {
		input[cmp.Or(names[name], name)] = value
	}
	return input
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
		p.data = data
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
