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
	// Events are those that it fits, besides the ones about tools.
	Events []*lang.Event
}

// Filters lists them in the order in which they are tested.
var Filters = []Filter{
	{"tool", "a tool", nil},
	{"runs", "a shell command", nil},
	{"except", "a shell command", nil},
	{"domain", "a site", nil},
	{"path", "a file", []*lang.Event{lang.PromptMention}},
	{"reads", "a file", []*lang.Event{lang.PromptMention}},
	{"writes", "changing a file", nil},
	{"contains", "a prompt or a tool", []*lang.Event{lang.PromptSubmit, lang.TurnStart}},
	{"branch", "", nil},
}

// Fits reports whether the filter can hold for an event.
func (f Filter) Fits(event *lang.Event) bool {
	return f.About == "" || event.Is(lang.AboutTool) || slices.Contains(f.Events, event)
}

// ImpliedEvent is what a hook without on runs for, by its other keys. It is nil when they do not say.
func ImpliedEvent(has func(key string) bool) *lang.Event {
	switch {
	case slices.ContainsFunc(Filters, func(f Filter) bool { return has(f.Name) && (f.About != "" || !has("every")) }):
		return lang.ToolCall
	case has("every"):
		return lang.Timer
	}
	return nil
}
