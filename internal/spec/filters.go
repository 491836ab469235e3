package spec

import (
	"slices"

	"github.com/modctl/modctl/interp/lang"
)

// A Filter is a key that keeps a hook to some events, and that implies on: tool.call.
type Filter struct {
	Name string
	// About is what an event must be about, in a sentence. It is empty when any event will do.
	About string
	// Events names those that it fits, besides the ones about tools.
	Events []string
}

// Filters lists them in the order in which they are tested.
var Filters = []Filter{
	{"tool", "a tool", nil},
	{"runs", "a shell command", nil},
	{"except", "a shell command", nil},
	{"domain", "a site", nil},
	{"path", "a file", []string{"prompt.mention"}},
	{"reads", "a file", []string{"prompt.mention"}},
	{"writes", "changing a file", nil},
	{"contains", "a prompt or a tool", []string{"prompt.submit", "turn.start"}},
	{"branch", "", nil},
}

// Fits reports whether the filter can hold for an event.
func (f Filter) Fits(event *lang.Event) bool {
	return f.About == "" || event.Is(lang.AboutTool) || slices.Contains(f.Events, event.Name)
}
