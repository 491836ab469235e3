package compile

import (
	"fmt"
	"slices"

	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/internal/source"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A place is where in a hook a step stands.
type place struct {
	hook       *Hook
	scope      *exprs.Scope
	after      bool
	background bool
}

// inBackground returns the place of work that the event does not wait for.
// Names given there stay there, since later steps would read them too early.
func (p place) inBackground() place {
	p.scope, p.background = p.scope.Nested(), true
	return p
}

// steps compiles the value of key: a list of steps, or one.
func (c *compiler) steps(n *source.Node, key string, at place) []*Step {
	if n.Kind == source.Empty || n.Kind == source.List && len(n.Items) == 0 {
		c.problems.Errorf(n.Pos, "no-steps", "%s has no steps", key).Hintf("List them beneath it, each starting with a dash.")
		return nil
	}
	var steps []*Step
	for _, item := range n.Each() {
		if item.Kind == source.Scalar {
			c.problems.Errorf(item.Pos, "wrong-type", "a step is an action with a colon and a value, but this is only text").
				Hintf("Write it like \"toast: Hello\", with a space after the colon.")
		} else if c.expect(item, source.Map, "a step") {
			steps = append(steps, c.step(item, at))
		}
	}
	return steps
}

func (c *compiler) step(n *source.Node, at place) *Step {
	s := &Step{
		Pos:        n.Pos,
		Conditions: c.conditions(n, at.scope),
		Background: c.flag(n, "background"),
		Optional:   c.flag(n, "optional"),
	}
	inner := at
	if s.Background {
		inner = at.inBackground()
		c.needs(protocol.Hold{})
	}
	var result *lang.Type
	switch main, ok := c.mainKey(n); {
	case !ok:
		result = &lang.Type{}
	case main.Key.Text == "do":
		s.Do = c.steps(main.Value, "do", inner)
		if otherwise := n.Get("else"); otherwise != nil {
			s.Else = c.steps(otherwise, "else", inner)
		}
		s.Lasting = slices.ContainsFunc(slices.Concat(s.Do, s.Else), func(s *Step) bool { return s.Lasting })
	default:
		s.Pos, s.Action = main.Key.Pos, c.action(main.Key.Text)
		result = c.use(s, n, main.Value, inner)
	}
	if n.Get("else") != nil && (s.Action != nil || n.Get("when") == nil && n.Get("unless") == nil) {
		c.problems.Errorf(keyPos(n, "else"), "misplaced-key", "else needs when and do beside it in the same step")
	}
	if n.Get("as") != nil {
		c.nameResult(s, n, result, at.scope)
	}
	return s
}

// mainKey finds the step's one action, or its do.
func (c *compiler) mainKey(n *source.Node) (source.Pair, bool) {
	var mains, unknown []source.Pair
	for _, pair := range n.Pairs {
		switch key := pair.Key.Text; {
		case key == "do" || c.action(key) != nil:
			mains = append(mains, pair)
		case !stepSection.has(key):
			unknown = append(unknown, pair)
		}
	}
	if len(mains) == 0 {
		c.noAction(n, unknown)
		return source.Pair{}, false
	}
	main := mains[0].Key.Text
	for _, pair := range mains[1:] {
		c.problems.Errorf(pair.Key.Pos, "two-actions", "this step already has %s, and a step does one thing", main).
			Hintf("Give each its own step, starting with a dash.")
	}
	for _, pair := range unknown {
		hint := ""
		if action := c.action(main); action != nil && findKey(action, pair.Key.Text) != nil {
			hint = fmt.Sprintf("It belongs to %s. Put \"%s:\" alone on its line, and %s and %s beneath it, indented further.",
				main, main, action.Keys[0].Name, pair.Key.Text)
		}
		c.unknownKey(pair.Key, stepSection, hint)
	}
	return mains[0], true
}

func (c *compiler) noAction(n *source.Node, unknown []source.Pair) {
	names := make([]string, len(c.actions))
	for i, action := range c.actions {
		names[i] = action.Name
	}
	if len(unknown) == 0 {
		c.problems.Errorf(n.Pos, "no-action", "this step has no action").
			Hintf("Its action must line up with its other keys, with no dash of its own.")
	}
	for _, pair := range unknown {
		c.problems.Errorf(pair.Key.Pos, "unknown-action", "there is no action %q", pair.Key.Text).Hint = suggest(pair.Key.Text, names)
	}
}

// reservedNames are those of the language's scope and of expr's syntax.
var reservedNames = []string{
	"e", "result", "trace", "options", "state", "saved", "env", "mod", "session", "view", "line",
	"true", "false", "nil", "not", "and", "or", "in", "matches", "contains", "startsWith", "endsWith", "let", "if", "else",
}

func (c *compiler) nameResult(s *Step, n *source.Node, result *lang.Type, scope *exprs.Scope) {
	name := n.Get("as")
	if !c.expect(name, source.Scalar, "as") {
		return
	}
	c.checkIdentifier(name, "a name")
	switch {
	case slices.Contains(reservedNames, name.Text):
		c.problems.Errorf(name.Pos, "name-taken", "%q already has a meaning in the language", name.Text).Hintf("Choose another name.")
		return
	case result == nil:
		c.problems.Errorf(keyPos(n, "as"), "misplaced-key", "this step has no result to name").Hintf("Remove as.")
		result = &lang.Type{}
	case s.Background:
		c.problems.Errorf(keyPos(n, "as"), "keys-conflict", "later steps do not wait for a background step, so they cannot use its result").
			Hintf("Put this step and those that need it in one do, and give that \"background: true\".")
	}
	t := *result
	if earlier, ok := scope.Lookup(name.Text); ok {
		t = t.Or(earlier)
	}
	s.As = name.Text
	scope.Declare(s.As, t)
}
