// Package compile checks a manifest's tree and turns it into a plan that the
// engine runs. It reports every problem that it finds, and goes on.
package compile

import (
	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/lang"
)

// A Mod is a compiled manifest.
type Mod struct {
	lang.Manifest
	Chain []*Hook
}

// A Hook is a compiled hook.
type Hook struct {
	lang.Hook
	// Each filter is nil when the hook has none.
	Tools, Runs, Paths Filter
	Agent              Agent
	Conditions
	Do, After []*Step

	onError      onError
	observes     bool
	refuses      bool
	deniesResult bool
}

// A Filter gives the items of tool, runs or path, with the options filled in.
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

// Guards reports whether a fault before the chain beneath refuses ev.
func (h *Hook) Guards(ev *lang.Event) bool {
	if h.observes || !ev.Is(lang.Refusable) {
		return false
	}
	byDefault := ev.Is(lang.FailsClosed) && (h.refuses || h.deniesResult)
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
	Pos lang.Pos
	Conditions
	As                   string
	Background, Optional bool
	// Lasting steps may run for the rest of the session.
	Lasting bool

	Action *lang.Action
	Args   []Arg

	Do, Else []*Step
}

// An Arg is a key of an action. It has a Value, or else nested Steps.
type Arg struct {
	Name  string
	Value Value
	Steps []*Step
}

// A Value computes what a key stands for.
type Value func(exprs.Vars) (any, error)
