package lang

import "slices"

// An Event is a moment in a session at which hooks can run.
type Event struct {
	// Name is the host's name for it.
	Name string
	// Short is another name that a manifest may use.
	Short string
	Doc   string
	// Fields are those of e, and Result those of result in after.
	Fields, Result []Field
	Traits         Trait
}

// A Trait is a way in which events differ.
type Trait uint8

// The traits.
const (
	// Refusable events can be denied in do.
	Refusable Trait = 1 << iota
	// FailsClosed events are refused, by default, when a hook that can deny them faults.
	FailsClosed
	// Withholds means that deny in after keeps the result from Claude.
	Withholds
	// AboutTool events carry a tool's name and arguments.
	AboutTool
	// Stopping events send an agent back to work when denied.
	Stopping
	// MainOnly events reach a hook from subagents only when it asks for them.
	MainOnly
	// NotInAny events are left out of "on: any".
	NotInAny
)

// Is reports whether the event has a trait.
func (ev *Event) Is(t Trait) bool { return ev.Traits&t != 0 }

// Title is the name to use when speaking to an author.
func (ev *Event) Title() string {
	if ev.Short != "" {
		return ev.Short
	}
	return ev.Name
}

// AgentField names the field that is set when the event happens inside a
// subagent. It is empty for events that cannot tell.
func (ev *Event) AgentField() string {
	for _, f := range ev.Fields {
		if f.Doc == agentID.Doc {
			return f.Name
		}
	}
	return ""
}

// AnyDoc describes "on: any".
const AnyDoc = "Every event but turn.step, stop and the classic ones. Such a hook only watches: it cannot deny, ask or allow."

// Events lists every event.
func Events() []*Event { return slices.Clone(events) }

// FindEvent returns the event with this name or short name, or nil.
func FindEvent(name string) *Event {
	for _, ev := range events {
		if name == ev.Name || name != "" && name == ev.Short {
			return ev
		}
	}
	return nil
}
