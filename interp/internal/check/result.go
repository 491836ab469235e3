package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/filter"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/yamltree"
)

// A Result is a plan, with what was found out on the way to it.
type Result struct {
	// Plan is whole only when none of the Problems is an error.
	Plan     *plan.Plan
	Problems *lang.Diagnostics
	Root     *yamltree.Node

	Hooks      []*Hook
	Steps      []Step
	Args       []Arg
	Commands   []Command
	Conditions []plan.Conditions
	// Texts are the values in which expressions may be filled in.
	Texts []Text
	// Identifiers are the names that expressions use, and Labels the other names that the author gives.
	Identifiers, Labels []Name
	// Namesakes are the plain names that steps set although state or saved has the same name.
	Namesakes []Namesake
	// Opened has the names of the panes that steps refer to. A name with ${{ }} in it stands here as "".
	Opened []string
	Lets   *exprs.Lets
	exprs.Log

	checker *checker
}

// A Hook is a hook of the plan, with its source.
type Hook struct {
	*plan.Hook
	Node *yamltree.Node
	// Named are the events that it names or implies. They are nil when one is not understood.
	Named []*lang.Event
	Tools Tools
	// Items are the values of its filters.
	Items []Item

	actions   []*lang.Action
	questions []question
	maskStep  *plan.Step
}

// Decides reports whether one of its steps can give a decision.
func (h *Hook) Decides(decision protocol.Decision) bool {
	return slices.ContainsFunc(h.actions, func(a *lang.Action) bool { return a.Decides == decision })
}

// ReadsOnly reports whether the hook reads no more of e than these fields.
func (h *Hook) ReadsOnly(fields ...string) bool {
	return !slices.ContainsFunc(slices.Collect(maps.Keys(h.Reads)), func(read string) bool {
		root, field, _ := strings.Cut(read, ".")
		return root == "e" && !slices.Contains(fields, field)
	})
}

// An Item is one value of a filter.
type Item struct {
	*yamltree.Node
	Filter *filter.Kind
	// IsConstant means that nothing is filled in.
	IsConstant bool
}

// A Step is a step of the plan, with where it stands.
type Step struct {
	*plan.Step
	Node   *yamltree.Node
	Events []*lang.Event
	// Previous is the one before it in its list, or nil.
	Previous *plan.Step
	// IsConditional means that it, or something around it, has a condition.
	IsConditional bool
}

// An Arg is a key of an action, as it is written.
type Arg struct {
	*yamltree.Node
	Key *lang.Key
}

// A Command is a program with its arguments, which no shell reads.
type Command struct {
	*yamltree.Node
	Words plan.Command
}

// A Text is a value with the names in scope there.
type Text struct {
	*yamltree.Node
	Names exprs.Names
}

// A Name is given by the author, and What describes it in a message.
type Name struct {
	*yamltree.Node
	What string
}

// A Namesake is a step's plain name, such as calls, where Root has a field of that Name, such as state.calls.
type Namesake struct {
	Node       *yamltree.Node
	Root, Name string
}
