// Package plan defines what a mod has become once it is checked: plain data, from which a back end runs it.
// Short forms, defaults, lets and named steps are resolved, and nothing in it is a function.
package plan

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/filter"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// PanesRead stands among the Reads of what depends on which panes are open.
const PanesRead = "panes"

// A Plan is a checked manifest.
type Plan struct {
	lang.Manifest
	// Chain has the hooks, and beneath them the commands and tools.
	Chain []*Hook
	// Upkeep has the hooks that modctl adds for facts such as session.idle. They run before those of Chain.
	Upkeep []*Hook
	Views  []*View
	// State, Chat and Saved hold the first values.
	State, Chat, Saved map[string]any
	Metrics            bool
	// CountsCost means that it reads session.cost.
	CountsCost bool
	// Within names the outermost mod that uses this one, or is empty.
	Within string
	// Heard names the events that the engine needs for itself.
	Heard []string
}

// A Hook is one of the mod's hooks, commands or tools.
type Hook struct {
	lang.Hook
	// Filters are in the order of spec.Filters.
	Filters []Filter
	// The hook skips a shell line that Prefilter rules out. When NeedsFiles is set,
	// it also skips one that names no file with that kind of access.
	Prefilter  lang.Prefilter
	NeedsFiles paths.Access
	Agent      Agent
	// Watch notes the value of the key watch, before the Conditions are tested.
	Watch []*Step
	Conditions
	Do, After []*Step
	// Every and Cooldown give a time.Duration from the options, or are nil.
	Every, Cooldown Value
	Once            Once
	// Key identifies the hook across a reload, for once and cooldown.
	Key string
	// Offer is set when the hook serves a command or tool.
	Offer *Offer
	// Insists means that one of its steps sends Claude back without limit.
	Insists bool
	// Reads is as in lang.Manifest, for this hook.
	Reads map[string]bool
	// ChangesResult means that an after step may deny or rewrite.
	ChangesResult bool
	// RewritesResult means that an after step may rewrite.
	RewritesResult bool
	// DeniesResult means that an after step may deny.
	DeniesResult bool
	// Masks means that a step hides secrets, and so looks at the files of the call.
	Masks bool
	// KeepsCopies means that a step needs what the changed files held, and Restores that one puts it back.
	KeepsCopies, Restores bool
	// Watches means that it is on any, and changes nothing.
	Watches bool
	OnError OnError
	// Exceptions means that the person can let through what it refuses.
	Exceptions bool
}

// Owner names the mod that the person knows: this one, or the outermost that uses it.
func (p *Plan) Owner() string { return cmp.Or(p.Within, p.Name) }

// MayRefuse reports whether a step or a fault may refuse an event that has a trait.
func (h *Hook) MayRefuse(trait lang.Trait) bool {
	return h.Offer == nil && slices.ContainsFunc(h.Events, func(ev *lang.Event) bool { return ev.Is(trait) && (h.Refuses || h.Guards(ev)) })
}

// Once says when a hook that has run may run again. When it is empty, there is no limit.
type Once string

// The values of once, besides session.
const (
	OncePerTurn   Once = "turn"
	OnceWhileTrue Once = "while-true"
)

// An Offer is a command or a tool.
type Offer struct {
	Name        string
	Description Value
	Conditions
	Immediate bool
	// Hint gives text or is nil, and Key is as in protocol.Key or empty.
	Hint Value
	Key  string
	// Input is a tool's JSON Schema, and nil for a command.
	Input json.RawMessage
}

// A Filter is a key such as runs. Only options are filled into its items.
type Filter struct {
	*filter.Kind
	Items []Template
}

// An Agent says whose events a hook wants.
type Agent string

// The agents. Any other value takes the events of both. When it is empty, each event has its own default.
const (
	MainAgent Agent = "main"
	SubAgent  Agent = "sub"
)

// OnError says what a fault does. The empty one leaves that to the event.
type OnError string

// DenyOnError refuses the event.
const DenyOnError OnError = "deny"

// Has reports whether the hook has a filter.
func (h *Hook) Has(kind *filter.Kind) bool {
	return slices.ContainsFunc(h.Filters, func(f Filter) bool { return f.Kind == kind })
}

// OtherFilters lists its filters other than tool.
func (h *Hook) OtherFilters() (kinds []*filter.Kind) {
	for _, f := range h.Filters {
		if f.Kind != filter.Tool {
			kinds = append(kinds, f.Kind)
		}
	}
	return kinds
}

// IsOnTool reports whether one of its events is about a tool.
func (h *Hook) IsOnTool() bool {
	return slices.ContainsFunc(h.Events, func(ev *lang.Event) bool { return ev.Is(lang.AboutTool) })
}

// ReadsWorkedOut reports whether it reads one of lang.WorkedOutFields.
func (h *Hook) ReadsWorkedOut() bool {
	return slices.ContainsFunc(lang.WorkedOutFields(), func(name string) bool { return h.Reads["e."+name] })
}

// ReadsFiles reports whether it reads one of those that take a look at the disk.
func (h *Hook) ReadsFiles() bool {
	return h.Reads["e.reads"] || h.Reads["e.writes"] || h.Reads["e.deletes"] || h.Reads["e.commands"]
}

// Guards reports whether ev is refused when the hook fails before the after steps.
func (h *Hook) Guards(ev *lang.Event) bool {
	if h.Watches || !ev.Is(lang.Refusable) {
		return false
	}
	byDefault := ev.Is(lang.FailsClosed) && (h.Refuses || h.DeniesResult)
	return h.OnError == DenyOnError || h.OnError == "" && byDefault
}

// GuardsResult reports whether a fault in after withholds the result of ev.
func (h *Hook) GuardsResult(ev *lang.Event) bool {
	stillOpen := ev.Is(lang.Withholds) || ev == lang.ToolCheck
	return h.Guards(ev) && stillOpen && len(h.After) > 0 &&
		(h.DeniesResult || h.OnError == DenyOnError)
}

// MayWithhold reports whether the hook may still refuse the result of ev, or rewrite a response that streams.
func (h *Hook) MayWithhold(ev *lang.Event) bool {
	return h.DeniesResult || h.GuardsResult(ev) || h.RewritesResult && ev == lang.TurnStep
}

// Conditions hold when all of When do and none of Unless.
type Conditions struct {
	When, Unless []*Expr
}

// IsEmpty reports whether they always hold.
func (c Conditions) IsEmpty() bool { return len(c.When)+len(c.Unless) == 0 }

// A Step is an action with its arguments, or else a group of steps.
type Step struct {
	Pos  lang.Pos
	Loop *Loop
	Conditions
	As                   string
	Background, Optional bool
	// Lasting steps may run for the rest of the session.
	Lasting bool
	// IsGenerated means that modctl has written it, so an explanation shows it only if it answers.
	IsGenerated bool

	// Action is its name, and empty for a group. Decides is as in lang.Action.
	Action  string
	Decides protocol.Decision
	Args    []Arg
	// Variant is the key that selects another twin of the action, if one is given.
	Variant string
	// Reason is that of a decision as it is written, for the log.
	Reason string

	Do, Else []*Step
}

// A Loop repeats a step or a node. Key is empty when only one name is given.
type Loop struct {
	Key, Item string
	Over      *Expr
}

// A View is what the mod draws in one place.
type View struct {
	// Hook stands for the view in messages, and has its conditions.
	*Hook
	// Site names a spec.Site.
	Site string
	// Title gives text, and Refresh a time.Duration from the options or is nil.
	Title, Refresh Value
	Show           []*Part
	// Width is what a pane asks for, or 0. HasOptional means that some of its parts may be dropped.
	Width       int
	HasOptional bool
	// Keys has the steps for each, by the names of protocol.Key.
	Keys    map[string][]*Step
	OnClose []*Step
	// RestsWhenHidden means that the view needs no refresh while its conditions hide it,
	// because they can change only through something that redraws it anyway.
	RestsWhenHidden bool
	// Reads is as in lang.Manifest, for drawing this view.
	Reads map[string]bool
}

// ReadsSession reports whether the view reads session, chat or saved, which the engine does not change itself.
func (v *View) ReadsSession() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(v.Reads)), func(name string) bool {
		return strings.HasPrefix(name, "session.") || strings.HasPrefix(name, "saved") || strings.HasPrefix(name+".", "chat.")
	})
}

// A Part is one element of a view, such as a text or a button.
type Part struct {
	Pos  lang.Pos
	Loop *Loop
	Conditions
	// Kind names a spec.PartKind, and Args are those of its keys that are drawn.
	Kind string
	Args []Arg
	// Children are, for a table, a row of headings and a row with the loop.
	Children []*Part
	// Else is drawn in its place when its conditions do not hold.
	Else []*Part
	// Do is that of a button, an input or a select.
	Do []*Step
}

// An Arg is a key of an action or of a part.
type Arg struct {
	Name  string
	Pos   lang.Pos
	Value Value
	// Late means that the action works the value out itself, when it needs it.
	Late bool
}

// Concerns reports whether the mod has anything to do at the event.
func (p *Plan) Concerns(event *lang.Event) bool {
	switch event {
	case lang.Draw, lang.Press:
		return len(p.Views) > 0
	case lang.KeyPress:
		return len(p.Shortcuts) > 0 || slices.ContainsFunc(p.Views, func(v *View) bool { return len(v.Keys) > 0 })
	case lang.PaneClosed:
		return slices.ContainsFunc(p.Views, func(v *View) bool { return v.OnClose != nil })
	case lang.ToolCheck:
		if p.Advises {
			return true
		}
	}
	return slices.ContainsFunc(p.Triggers, func(t lang.Trigger) bool { return t.Event == event.Name }) ||
		slices.ContainsFunc(p.Chain, func(h *Hook) bool { return slices.Contains(h.Events, event) })
}
