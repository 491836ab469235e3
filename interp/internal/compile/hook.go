package compile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

const declareOption = "Declare it under \"options:\" at the top of the mod."

func (c *compiler) hooks(root *yamltree.Node, modOnError onError) {
	n := root.Get("hooks")
	switch {
	case n == nil && slices.ContainsFunc(root.Pairs, func(p yamltree.Pair) bool { return !spec.Mod.Has(p.Key.Text) }):
		return // Most likely it is misspelt, which has been said.
	case n == nil && (root.Get("commands") != nil || root.Get("tools") != nil || root.Get("views") != nil):
		return
	case n == nil || n.Kind == yamltree.Empty || n.Kind == yamltree.List && len(n.Items) == 0:
		c.problems.Errorf(keyPos(root, "hooks"), "no-hooks", "this mod has no hooks, so it would do nothing").
			Hintf("List them under the line \"hooks:\", each starting with a dash.")
		return
	case len(n.Items) > maxHooks:
		c.problems.Errorf(n.Items[maxHooks].Pos, "too-many-hooks", "a mod may have at most %d hooks", maxHooks)
		return
	}
	ids := map[string]lang.Pos{}
	keys := map[string]int{}
	var outlines []outline
	for _, item := range n.Each() {
		if c.isSwamped() || !c.group(item, spec.Hook, c.misplacedInHook) {
			continue
		}
		o := c.hook(item, modOnError)
		h, tools := o.Hook, o.tools
		outlines = append(outlines, o)
		if first, taken := ids[h.ID]; taken && h.ID != "" {
			c.problems.Errorf(item.Get("id").Pos, "name-taken", "the hook on line %d already has the id %q", first.Line, h.ID)
		}
		ids[h.ID] = h.Pos
		c.pace(h, item, keys)
		c.add(h)
		for _, ev := range h.Events {
			if ev == lang.Timer {
				continue
			}
			c.trigger(lang.Trigger{Event: ev.Name, Tools: ToolPattern(tools.matcher), Guards: h.Guards(ev), GuardsResult: h.GuardsResult(ev)})
			if c.mod.Metrics {
				c.listen(ev.Name) // A call counts whatever its tool is.
			}
		}
	}
	if !c.scope.Checked && c.mod.Advises && c.problems.FirstError() == nil {
		c.checkOverruled(outlines)
	}
}

func (c *compiler) add(h *Hook) {
	c.mod.Chain, c.mod.Hooks = append(c.mod.Chain, h), append(c.mod.Hooks, h.Hook)
}

// start returns the place at the top of a hook, with the names that all steps and views can use.
func (c *compiler) start(h *Hook) place {
	at := place{hook: h, scope: c.scope.Nested()}
	at.scope.DeclareHost()
	at.scope.Declare("state", c.kept.state)
	at.scope.Declare("saved", c.kept.saved)
	at.scope.Explain = explainAbsence(h, toolFilter{})
	return at
}

func (c *compiler) misplacedInHook(key string) string {
	switch {
	case c.action(key) != nil || spec.Step.Has(key):
		return fmt.Sprintf("%s belongs in a step, under \"do:\".", key)
	case key == "command" || key == "pattern":
		return "To match a shell command, write runs. To match anything else, write a condition under when."
	}
	return ""
}

func hasUnknownKey(hook *yamltree.Node) bool {
	return slices.ContainsFunc(hook.Pairs, func(p yamltree.Pair) bool { return !spec.Hook.Has(p.Key.Text) })
}

func (c *compiler) hook(n *yamltree.Node, modOnError onError) outline {
	h := &Hook{
		Hook:    lang.Hook{Pos: n.Pos, ID: c.text(n, "id")},
		Agent:   Agent(c.choice(n, spec.Hook, "agent")),
		onError: onError(c.choice(n, spec.Hook, "on_error")),
	}
	written := c.filters(h, n)
	if h.Agent == MainAgent || h.Agent == SubAgent {
		c.uses("agent", keyPos(n, "agent"))
	}
	eventsKnown := c.events(h, n)
	tools := c.tools(h, n)
	event, result := lang.Type{}, lang.Type{}
	if eventsKnown {
		c.checkFilters(h, n, tools)
		event, result = eventTypes(h.Events, tools)
	}
	h.onError = cmp.Or(h.onError, modOnError)

	at := c.start(h)
	h.Reads = map[string]bool{}
	at.tools, at.scope.Reads = tools.names, h.Reads
	at.conditional = n.Get("tool") != nil || n.Get("once") != nil && c.choice(n, spec.Hook, "once") != string(OncePerTurn) || n.Get("cooldown") != nil
	at.scope.Explain = explainAbsence(h, tools)
	at.scope.HasLine = !eventsKnown || onTools(h.Events) && tools.mayBeIn(lang.AnyShell)
	at.scope.Declare("e", event)
	if h.IsFiltered() {
		at.conditional, at.looseTest = true, h.filterKeys[0]
	}
	h.Conditions = c.conditions(n, at.scope)
	at = at.under(h.Conditions)

	do, after := n.Get("do"), n.Get("after")
	if do != nil {
		h.Do = c.steps(do, "do", at)
	}
	if after != nil {
		at.scope.Declare("result", result)
		at.scope.Declare("trace", lang.Trace.Type)
		at.after = true
		h.After = c.steps(after, "after", at)
		c.checkReached(h.Do, keyPos(n, "after"), "after", lang.Warning)
	}
	if do == nil && after == nil && !hasUnknownKey(n) {
		c.problems.Errorf(n.Pos, "no-steps", "this hook does nothing").Hintf("Add \"do:\" with its steps, lined up with the hook's other keys.")
	}
	maps.Copy(c.scope.Reads, h.Reads)
	c.needsForFilters(h)
	if n.Get("on") == nil && h.guardsReading() {
		h.Events = append(h.Events, lang.FindEvent("prompt.mention"))
		for _, action := range h.actions {
			c.canDo(action.Can, h)
		}
	}
	c.checkLoopholes(h, n, tools)
	written.Hook, written.tools = h, tools
	return written
}

// guardsReading reports whether a hook keeps files from being read, in a way that suits an @ mention too.
func (h *Hook) guardsReading() bool {
	isOther := func(key string) bool { return key != "path" && key != "reads" && key != "branch" }
	needsTool := func(a *lang.Action) bool { return a.SeesAll || a.Decides != "" && a.Decides != protocol.Deny }
	return (h.Has("path") || h.Has("reads")) && h.decides(protocol.Deny) && h.Tools == nil && h.After == nil && h.readsOnly("path") &&
		!slices.ContainsFunc(h.filterKeys, isOther) && !slices.ContainsFunc(h.actions, needsTool)
}

func explainAbsence(h *Hook, tools toolFilter) func(string) string {
	return func(name string) string {
		owner, field, _ := strings.Cut(name, ".")
		switch {
		case name == "result" || name == "trace":
			return name + " exists only in a hook's after steps."
		case name == "view":
			return "view exists only in a view."
		case name == "e":
			return "There is no event here. Have a hook keep what you need in state."
		case (owner == "state" || owner == "saved") && field != "":
			return fmt.Sprintf("Declare it, with its first value, under \"%s:\" at the top of the mod.", owner)
		case name == "line":
			return "line exists only in the lines of a spawn."
		case owner == "options" && field != "":
			return declareOption
		case owner != "e" || field == "" || !onTools(h.Events):
		case field == "isReadOnly":
			return explainReadOnly
		case field == "tool_input" || field == "input":
			return "A tool's arguments stand directly on e, as in e.command."
		case tools.matcher == nil:
			return fmt.Sprintf("For an argument of another tool, name that tool in \"tool:\", or write e.raw.%s.", field)
		}
		return ""
	}
}

func (c *compiler) conditions(n *yamltree.Node, scope *exprs.Scope) Conditions {
	list := func(key string) (conditions []*exprs.Expr) {
		if given := n.Get(key); given != nil {
			for _, item := range given.Each() {
				if c.expect(item, yamltree.Scalar, key) {
					conditions = append(conditions, exprs.CompileCondition(sourceOf(item), scope))
				}
			}
		}
		return conditions
	}
	conditions := Conditions{When: list("when"), Unless: list("unless")}
	exprs.CheckTogether(conditions.When, conditions.Unless, c.problems)
	return conditions
}

func sourceOf(n *yamltree.Node) exprs.Source {
	return exprs.Source{Text: n.Text, Locate: n.Locate, Spell: n.Spell}
}
