package filter

import (
	"strings"

	"github.com/modctl/modctl/interp/protocol"
)

// Contains finds plain text.
var Contains = &Kind{
	Name: "contains", Label: "its text contains", Example: "console.log", About: "a prompt or a tool", Events: textEvents,
	Doc: "Only prompts, shell lines and newly written text with one of these plain texts in them, in any letter case and inside words too. " +
		"Beside tool, connector or does, it also looks at the arguments of other tools.",
	Ops:     []protocol.Op{protocol.ReadFile{}},
	Compile: func(items []string) (Test, error) { return Test{Holds: texts(items).holds}, nil },
}

type texts []string

func (t texts) holds(e Event, m *Match) (bool, error) {
	// Unless the hook names its tools, a search for the text would count.
	given, name := e.Text(m.NamesTools)
	text := strings.ToLower(given)
	var replaced *string
	for _, wanted := range t {
		lower := strings.ToLower(wanted)
		if !strings.Contains(text, lower) {
			continue
		}
		if replaced == nil {
			replaced = new(strings.ToLower(e.ReplacedText()))
		}
		if !strings.Contains(*replaced, lower) {
			e.Because("contains: %q is in %s", wanted, name)
			m.Excerpt = func() string { return excerpt(given, min(strings.Index(text, lower), len(given))) }
			return true, nil
		}
		e.Because("contains: %q was there before", wanted)
	}
	if e.Explains() && replaced == nil {
		e.Because("contains: it wants %s, and that is not in %s", quoted(t), name)
	}
	return false, nil
}
