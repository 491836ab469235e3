// Package compile checks a manifest's tree and turns it into a plan that the
// engine runs. It reports every problem that it finds, and goes on.
package compile

import (
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A Mod is a compiled manifest.
type Mod struct {
	lang.Manifest
	// Chain has the hooks, and beneath them the commands and tools.
	Chain []*Hook
	Views []*View
	// State and Saved hold the first values.
	State, Saved map[string]any
	Metrics      bool
	// Served are the triggers of its commands and tools. Heard names the events that the engine needs for itself.
	Served []lang.Trigger
	Heard  []string
}

// A Hook is a compiled hook.
type Hook struct {
	lang.Hook
	// Tools is nil when the hook has no such filter. The others come from Matchers.
	Tools Filter
	Agent Agent
	Conditions
	Do, After []*Step
	// Every and Cooldown give a time.Duration from the options, or are nil.
	Every, Cooldown Value
	Once            Once
	// Key tells the hook from others across a reload.
	Key string
	// Offer is set when the hook serves a command or tool.
	Offer *Offer
	// Insists is as in lang.Site, for any of its steps.
	Insists bool
	// Reads is as in lang.Manifest, for this hook. SeesAll is as in lang.Action, for any of its steps.
	Reads   map[string]bool
	SeesAll bool
	// ChangesResult means that an after step may deny or rewrite.
	ChangesResult bool

	filters    map[string]Filter
	filterKeys []string
	// actions are those of all its steps.
	actions      []*lang.Action
	onError      onError
	observes     bool
	deniesResult bool
}

// Once says when a hook that has run may run again. The empty one is at once.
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
	// Input is a tool's JSON Schema, and nil for a command.
	Input *jsonschema.Resolved
}

// A Filter gives the items of a key such as runs, with the options filled in.
type Filter func(exprs.Vars) ([]string, error)

// An Agent says whose events a hook wants.
type Agent string

// The agents. Any other takes both, and the empty one leaves the choice to the event.
const (
	MainAgent Agent = "main"
	SubAgent  Agent = "sub"
)

type onError string

const denyOnError onError = "deny"

// IsFiltered reports whether the hook has a filter other than tool.
func (h *Hook) IsFiltered() bool { return len(h.filterKeys) > 0 }

func (h *Hook) decides(decision protocol.Decision) bool {
	return slices.ContainsFunc(h.actions, func(a *lang.Action) bool { return a.Decides == decision })
}

// Guards reports whether a fault before the chain beneath refuses ev.
func (h *Hook) Guards(ev *lang.Event) bool {
	if h.observes || !ev.Is(lang.Refusable) {
		return false
	}
	byDefault := ev.Is(lang.FailsClosed) && (h.Refuses || h.deniesResult)
	return h.onError == denyOnError || h.onError == "" && byDefault
}

// GuardsResult reports whether a fault in after withholds the result of ev.
func (h *Hook) GuardsResult(ev *lang.Event) bool {
	stillOpen := ev.Is(lang.Withholds) || ev.Name == "tool.check"
	return h.Guards(ev) && stillOpen && len(h.After) > 0 &&
		(h.deniesResult || h.onError == denyOnError)
}

// MayWithhold reports whether the result of ev can still be refused after it came.
func (h *Hook) MayWithhold(ev *lang.Event) bool { return h.deniesResult || h.GuardsResult(ev) }

// Conditions hold when all of When do and none of Unless.
type Conditions struct {
	When, Unless []*exprs.Expr
}

// Failing returns the first condition that stands in the way, or nil when they hold.
func (c Conditions) Failing(vars exprs.Vars) (*exprs.Expr, error) {
	for _, condition := range c.When {
		if holds, err := condition.Holds(vars); !holds {
			return condition, err
		}
	}
	for _, condition := range c.Unless {
		if holds, err := condition.Holds(vars); holds || err != nil {
			return condition, err
		}
	}
	return nil, nil
}

// A Step is an action with its arguments, or else a group of steps.
type Step struct {
	Pos  lang.Pos
	Loop *Loop
	Conditions
	As                   string
	Background, Optional bool
	// Lasting steps may run for the rest of the session.
	Lasting bool

	Action *lang.Action
	Args   []Arg

	Do, Else []*Step
}

// A Loop repeats a step or a node. Key is empty when only one name is given.
type Loop struct {
	Key, Item string
	Over      *exprs.Expr
}

// A View is a pane or a band.
type View struct {
	// Hook stands for the view in messages, and has its conditions.
	*Hook
	Band bool
	// Title gives text, and Refresh a time.Duration from the options or is nil.
	Title, Refresh Value
	Show           []*Node
	// Reads is as in lang.Manifest, for drawing this view.
	Reads map[string]bool
}

// A Node is a part of a view.
type Node struct {
	Pos  lang.Pos
	Loop *Loop
	Conditions
	// Draw gives all of it but its children and its handle.
	Draw     func(exprs.Vars) (protocol.Node, error)
	Children []*Node
	// Do is a button's.
	Do []*Step
}

// An Arg is a key of an action. It has a Value, or else nested Steps.
type Arg struct {
	Name  string
	Value Value
	Steps []*Step
	// Late is as in lang.Key.
	Late bool
}

// A Value computes what a key stands for.
type Value func(exprs.Vars) (any, error)
