package check

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/eval"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
)

// A fact is a field of session that is worked out from others, or from what an upkeep has noted.
type fact struct {
	name, body string
	// upkeep names what has to be kept up for it, if anything.
	upkeep string
}

// limitFact takes a limit whose time has passed for unused, since Claude Code hears of that only with its next request.
func limitFact(name, kind string) fact {
	return fact{name: "session.limits." + name, body: `let modctl_limit = find(session.usage.rateLimits, .kind == "` + kind + `");
		let modctl_used = until(modctl_limit.resetsAt) == seconds(0) ? 0 : modctl_limit.percentUsed;
		modctl_limit == nil ? nil : {used: modctl_used, left: max(100 - modctl_used, 0), resetsIn: until(modctl_limit.resetsAt)}`}
}

// lastText gives what has been noted, or after a resume the last message of a role.
func lastText(place, role string) string {
	return place + ` ?? (findLast(session.messages, .role == "` + role + `" and ` + eval.IsSaid + `).text ?? "")[:100000]`
}

var facts = []fact{
	{"session.idle", `state.modctl_ended == nil ? seconds(0) : since(state.modctl_ended)`, "clock"},
	{"session.turn.elapsed", `state.modctl_began == nil ? seconds(0) : (state.modctl_ended ?? now()) - state.modctl_began`, "clock"},
	{"session.turn.cost", `state.modctl_cost == nil ? 0 : max((session.usage.cost.usd ?? 0) - state.modctl_cost, 0)`, "cost"},
	{name: "session.turn", body: `{elapsed: session.turn.elapsed, cost: session.turn.cost}`},
	limitFact("week", "seven_day"), limitFact("fiveHour", "five_hour"),
	{name: "session.limits", body: `{week: session.limits.week, fiveHour: session.limits.fiveHour}`},
	{"session.lastPrompt", lastText("state.modctl_prompt", "user"), "prompt"},
	{"session.lastAnswer", lastText("state.modctl_answer", "assistant"), "answer"},
}

// An upkeep sets values of state at events, before the mod's own hooks run.
type upkeep struct {
	name  string
	state []string
	steps map[*lang.Event]group
}

var upkeeps = []upkeep{
	{"clock", []string{"modctl_began", "modctl_ended"}, map[*lang.Event]group{
		// A reload raises session.start too, and may come in the middle of a turn.
		lang.SessionStart: append(setting("state.modctl_ended", "state.modctl_ended ?? now()"), entry{"when", text("state.modctl_began == nil")}),
		lang.TurnStart:    setting("state.modctl_began", "now()", "state.modctl_ended", "nil"),
		lang.TurnComplete: setting("state.modctl_ended", "now()"),
	}},
	{"cost", []string{"modctl_cost"}, map[*lang.Event]group{
		lang.TurnStart:  setting("state.modctl_cost", "session.usage.cost.usd ?? 0"),
		lang.SessionEnd: setting("state.modctl_cost", "nil"),
	}},
	{"prompt", []string{"modctl_prompt"}, map[*lang.Event]group{
		lang.TurnStart:  setting("state.modctl_prompt", "e.text[:100000]"),
		lang.SessionEnd: setting("state.modctl_prompt", "nil"),
	}},
	{"answer", []string{"modctl_answer"}, map[*lang.Event]group{
		lang.TurnComplete: setting("state.modctl_answer", "e.answer[:100000]"),
		lang.SessionEnd:   setting("state.modctl_answer", "nil"),
	}},
}

func (c *checker) neededUpkeeps() []upkeep {
	return slices.DeleteFunc(slices.Clone(upkeeps), func(u upkeep) bool {
		_, isNeeded := c.kept.needed(u.name)
		return !isNeeded
	})
}

// builtInLets declares the facts, and the functions that are written in the language.
func (c *checker) builtInLets() {
	c.Lets.BuiltIn = map[string]*exprs.Let{}
	for _, f := range facts {
		c.Lets.BuiltIn[f.name] = &exprs.Let{Name: f.name, Check: func(scope *exprs.Scope) (plan.Value, lang.Type) { return c.fact(f, scope) }}
	}
	for _, f := range eval.Functions() {
		if f.Body == "" {
			continue
		}
		var kinds []lang.Kind
		for _, param := range f.Params {
			kinds = append(kinds, param.Type.Kind)
		}
		c.Lets.BuiltIn[f.Name] = &exprs.Let{Name: f.Name, Params: lang.ObjectOf(f.Params...).FieldNames(), Kinds: kinds, Check: func(scope *exprs.Scope) (plan.Value, lang.Type) {
			body := c.generatedExpr(c.Lets.UsedAt, f.Body, scope)
			return body, f.Result.Tainted(body.Type.DeepTaint())
		}}
	}
	c.optionLets()
}

func (c *checker) fact(f fact, scope *exprs.Scope) (plan.Value, lang.Type) {
	t := lang.Session.Type
	for _, name := range strings.Split(f.name, ".")[1:] {
		field, _ := t.Lookup(name)
		t = field.Type
	}
	if f.upkeep != "" {
		c.kept.need(f.upkeep, lang.Type{})
		if _, isSetUp := c.kept.needed(f.upkeep); !isSetUp {
			return plan.Const{}, t
		}
	}
	if f.name == "session.lastAnswer" && isAboutToStop(scope) {
		f.body = `e.last_assistant_message != "" ? e.last_assistant_message[:100000] : (` + f.body + ")" // The turn has not ended yet.
	}
	return c.generatedExpr(c.Lets.UsedAt, f.body, scope), t
}

// isAboutToStop reports whether e may have the last words of the main conversation.
func isAboutToStop(scope *exprs.Scope) bool {
	e, _ := scope.Lookup("e")
	return slices.Contains(e.FieldNames(), "last_assistant_message") && !slices.Contains(e.FieldNames(), "agent_id")
}

// upkeep makes the hooks that the facts in use rely on. They are no Uses, as the author has not written them.
func (c *checker) upkeep(pos lang.Pos) {
	defer func(uses []lang.Use) { c.Plan.Uses = uses }(c.Plan.Uses)
	for _, event := range []*lang.Event{lang.SessionStart, lang.TurnStart, lang.TurnComplete, lang.SessionEnd} {
		var steps list
		for _, u := range c.neededUpkeeps() {
			if step := u.steps[event]; step != nil {
				steps = append(steps, step)
			}
		}
		if steps == nil {
			continue
		}
		h := &Hook{Hook: &plan.Hook{Hook: lang.Hook{Pos: pos, Events: []*lang.Event{event}}}}
		at := c.topOfHook(h)
		e, _ := c.eventTypesOf(h)
		at.scope.Declare("e", e)
		h.Do = c.generatedSteps(pos, steps, at)
		c.Plan.Upkeep = append(c.Plan.Upkeep, h.Hook)
		c.trigger(lang.Trigger{Event: event.Name})
	}
}
