package compile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/internal/source"
	"github.com/modctl/modctl/interp/lang"
)

func (c *compiler) hooks(root *source.Node, modOnError onError) {
	n := root.Get("hooks")
	switch {
	case n == nil && c.problems.FirstError() != nil:
		return // Most likely it is misspelt, which has been said.
	case n == nil || n.Kind == source.Empty || n.Kind == source.List && len(n.Items) == 0:
		c.problems.Errorf(keyPos(root, "hooks"), "no-hooks", "this mod has no hooks, so it would do nothing").
			Hintf("List them under the line \"hooks:\", each starting with a dash.")
		return
	case len(n.Items) > maxHooks:
		c.problems.Errorf(n.Items[maxHooks].Pos, "too-many-hooks", "a mod may have at most %d hooks", maxHooks)
		return
	}
	ids := map[string]lang.Pos{}
	triggers := map[lang.Trigger]bool{}
	for _, item := range n.Each() {
		if !c.group(item, hookSection, c.misplacedInHook) {
			continue
		}
		h, tools := c.hook(item, modOnError)
		if first, taken := ids[h.ID]; taken && h.ID != "" {
			c.problems.Errorf(item.Get("id").Pos, "name-taken", "the hook on line %d already has the id %q", first.Line, h.ID)
		}
		ids[h.ID] = h.Pos
		c.mod.Hooks = append(c.mod.Hooks, h)
		for _, ev := range h.Events {
			trigger := lang.Trigger{Event: ev.Name, Tools: tools.pattern, Guards: h.Guards(ev), GuardsResult: h.GuardsResult(ev)}
			if !triggers[trigger] {
				triggers[trigger] = true
				c.mod.Triggers = append(c.mod.Triggers, trigger)
			}
		}
	}
}

func (c *compiler) misplacedInHook(key string) string {
	if c.action(key) != nil || stepSection.has(key) {
		return fmt.Sprintf("%s belongs in a step, under \"do:\".", key)
	}
	return ""
}

func (c *compiler) hook(n *source.Node, modOnError onError) (*Hook, toolFilter) {
	h := &Hook{Pos: n.Pos, ID: c.text(n, "id"), Agent: choice(c, n, "agent", MainAgent, SubAgent, AnyAgent)}
	ownOnError := choice(c, n, "on_error", denyOnError, skipOnError)
	h.onError = cmp.Or(ownOnError, modOnError)
	eventsKnown := c.events(h, n)
	tools := c.tools(h, n)
	if eventsKnown {
		c.checkFilters(h, n, ownOnError)
	}

	scope := c.scope.Nested()
	scope.DeclareHost()
	scope.Explain = explainAbsence(h, tools)
	event, result := lang.Type{}, lang.Type{}
	if eventsKnown {
		event, result = eventTypes(h.Events, tools)
	}
	scope.Declare("e", event)
	h.Conditions = c.conditions(n, scope)

	do, after := n.Get("do"), n.Get("after")
	if do != nil {
		h.Do = c.steps(do, "do", place{hook: h, scope: scope})
	}
	if after != nil {
		scope.Declare("result", result)
		h.After = c.steps(after, "after", place{hook: h, scope: scope, after: true})
	}
	if do == nil && after == nil && !slices.ContainsFunc(n.Pairs, func(p source.Pair) bool { return !hookSection.has(p.Key.Text) }) {
		c.problems.Errorf(n.Pos, "no-steps", "this hook does nothing").Hintf("Add \"do:\" with its steps, lined up with the hook's other keys.")
	}
	return h, tools
}

// events reads on, and reports whether all of it was understood.
func (c *compiler) events(h *Hook, hook *source.Node) bool {
	n := hook.Get("on")
	switch {
	case n == nil && hook.Get("tool") != nil:
		h.Events = []*lang.Event{lang.FindEvent("tool.call")}
		return true
	case n == nil || n.Kind == source.List && len(n.Items) == 0:
		c.problems.Errorf(hook.Pos, "no-event", "this hook does not say when it runs").
			Hintf("Add a line such as \"on: tool.call\" or \"on: prompt.submit\".")
		return false
	}
	understood := true
	for _, item := range n.Each() {
		if !c.expect(item, source.Scalar, "on") {
			understood = false
			continue
		}
		named := eventsNamed(item.Text)
		if named == nil {
			c.problems.Errorf(item.Pos, "unknown-event", "there is no event %q", item.Text).Hint = suggest(item.Text, eventNames())
			understood = false
		}
		h.observes = h.observes || item.Text == "any"
		for _, ev := range named {
			if !slices.Contains(h.Events, ev) {
				h.Events = append(h.Events, ev)
			}
		}
	}
	return understood
}

func eventsNamed(name string) []*lang.Event {
	if name == "any" {
		return slices.DeleteFunc(lang.Events(), func(ev *lang.Event) bool { return ev.Is(lang.NotInAny) })
	}
	if ev := lang.FindEvent(name); ev != nil {
		return []*lang.Event{ev}
	}
	return nil
}

func eventNames() []string {
	var names []string
	for _, ev := range lang.Events() {
		names = append(names, ev.Title())
	}
	return append(names, "any")
}

// checkFilters reports keys that cannot mean anything on one of the hook's events.
func (c *compiler) checkFilters(h *Hook, n *source.Node, ownOnError onError) {
	reject := func(key, format string, unfit func(*lang.Event) bool) {
		if i := slices.IndexFunc(h.Events, unfit); i >= 0 {
			c.problems.Errorf(keyPos(n, key), "misplaced-key", format, h.Events[i].Title()).
				Hintf("Remove %s, or give that event a hook of its own.", key)
		}
	}
	if n.Get("tool") != nil {
		reject("tool", "%s is not about a tool, so this would never match", func(ev *lang.Event) bool { return !ev.Is(lang.AboutTool) })
	}
	if h.Agent == SubAgent {
		reject("agent", "%s does not happen inside a subagent, so this would never match", func(ev *lang.Event) bool { return ev.AgentField() == "" })
	}
	if ownOnError == denyOnError {
		reject("on_error", "%s cannot be refused, even after a fault", func(ev *lang.Event) bool { return !ev.Is(lang.Refusable) })
	}
}

// eventTypes returns the types of e and of result.
func eventTypes(events []*lang.Event, tools toolFilter) (event, result lang.Type) {
	raw := lang.Type{Taint: lang.Private}.Named("raw", "Everything that Claude Code sent, unchecked.")
	event = lang.ObjectOf()
	result = lang.ObjectOf(lang.Text.Type().Tainted(lang.Private).Named("error", "Set when the chain beneath threw."))
	for _, ev := range events {
		event, result = event.Or(lang.ObjectOf(ev.Fields...)), result.Or(lang.ObjectOf(ev.Result...))
	}
	if slices.ContainsFunc(events, func(ev *lang.Event) bool { return ev.Is(lang.AboutTool) }) {
		event = event.Or(tools.inputs)
	}
	return event.Or(lang.ObjectOf(raw)), result.Or(lang.ObjectOf(raw))
}

func explainAbsence(h *Hook, tools toolFilter) func(string) string {
	return func(name string) string {
		owner, field, _ := strings.Cut(name, ".")
		switch {
		case name == "result":
			return "result exists only in a hook's after steps."
		case name == "line":
			return "line exists only in the lines of a spawn."
		case owner == "options":
			return "Declare it under \"options:\" at the top of the mod."
		case owner == "e" && field != "" && tools.pattern == "" && len(h.Events) > 0 && h.Events[0].Is(lang.AboutTool):
			return fmt.Sprintf("For an argument of another tool, name that tool in \"tool:\", or write e.raw.%s.", field)
		}
		return ""
	}
}

func (c *compiler) conditions(n *source.Node, scope *exprs.Scope) Conditions {
	list := func(key string) (conditions []*exprs.Expr) {
		if given := n.Get(key); given != nil {
			for _, item := range given.Each() {
				if c.expect(item, source.Scalar, key) {
					conditions = append(conditions, exprs.CompileCondition(sourceOf(item), scope))
				}
			}
		}
		return conditions
	}
	return Conditions{When: list("when"), Unless: list("unless")}
}

func sourceOf(n *source.Node) exprs.Source { return exprs.Source{Text: n.Text, Locate: n.Locate} }
