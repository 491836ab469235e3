package explain

import (
	"errors"
	"fmt"
	"maps"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/text/textfile"
	"github.com/modctl/modctl/interp/lang"
)

type fields = map[string]any

// An Event is what is to be explained, with a tool's arguments directly in E.
type Event struct {
	Name string
	E    fields
}

// Bash is Claude running a command.
func Bash(command string) Event {
	return Event{lang.ToolCall.Name, fields{"tool": "Bash", "command": command}}
}

var slashCommand = lazy.Regexp(`(?s)^/([\w:-]+)(?:\s+(.*))?$`)

// Prompt is the person sending a prompt, or typing a slash command.
func Prompt(text string) Event {
	if match := slashCommand().FindStringSubmatch(text); match != nil {
		return Event{lang.CommandRun.Name, fields{"command": match[1], "args": match[2], "origin": fields{"kind": "composer"}}}
	}
	return Event{lang.PromptSubmit.Name, fields{"text": text, "origin": fields{"kind": "composer"}}}
}

// ParseEvent reads an event from a file's content.
func ParseEvent(data []byte) (Event, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return Event{}, err
	}
	value, err := lang.ParseJSON([]byte(text))
	given, _ := value.(fields)
	var event Event
	event.Name, _ = given["event"].(string)
	event.E, _ = given["e"].(fields)
	if event.Name == "" || event.E == nil && given["e"] != nil {
		return event, errors.Join(errors.New(`an event is JSON of the form {"event": "tool.call", "e": {"tool": "Bash", "command": "ls"}}`), err)
	}
	known := lang.FindEvent(event.Name)
	if known == nil {
		var names []string
		for _, ev := range lang.Events() {
			names = append(names, ev.Title())
		}
		return event, fmt.Errorf("there is no event %q; use %s", event.Name, prose.Or(names))
	}
	event.Name = known.Name
	if event.E == nil {
		event.E = fields{}
	}
	if input, ok := event.E["input"].(fields); ok && known.Name == lang.ToolCheck.Name {
		delete(event.E, "input")
		maps.Copy(event.E, input)
	}
	if known.Is(lang.AboutTool) && event.E["tool"] == nil {
		return event, fmt.Errorf("a %s event needs the field tool in e", known.Name)
	}
	return event, nil
}

// asSent gives the fields in the shape in which Claude Code sends them.
func (e Event) asSent() fields {
	if e.Name != lang.ToolCheck.Name {
		return e.E
	}
	sent := maps.Clone(e.E)
	sent["input"] = e.E
	return sent
}
