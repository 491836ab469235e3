package compile

import (
	"maps"
	"slices"

	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/lang"
)

// checkUnused warns of the lets and named steps that nothing uses, and of the mistakes in them.
func (c *compiler) checkUnused() {
	var lets []*exprs.Let
	for _, name := range slices.Sorted(maps.Keys(c.scope.Lets.All)) {
		if l := c.scope.Lets.All[name]; !l.Used {
			c.problems.Warnf(l.Pos, "unused", "no expression uses %s", name).Hintf("Use it, or remove it.")
			lets = append(lets, l)
		}
	}
	var groups []*namedGroup
	for _, name := range slices.Sorted(maps.Keys(c.groups.named)) {
		if g := c.groups.named[name]; !g.used {
			c.problems.Warnf(g.Key.Pos, "unused", "nothing runs the steps %s", name).Hintf(`Run them with "do: %s", or remove them.`, name)
			groups = append(groups, g)
		}
	}
	if lets == nil && groups == nil {
		return
	}
	before := len(*c.problems)
	trial := c.forTrial()
	for _, l := range lets {
		scope := trial.anywhere().scope
		for _, param := range l.Params {
			scope.Declare(param, lang.Type{})
		}
		l.Compile(scope)
	}
	for _, g := range groups {
		trial.namedGroup(g.Key, trial.anywhere())
	}
	// They do no harm yet. A name that is not known may be one that the place of use will give.
	found := slices.DeleteFunc((*c.problems)[before:], func(d *lang.Diagnostic) bool {
		d.Guess().Severity = lang.Warning
		return d.Check == "unknown-name" && d.Fix == nil || d.Check == "misplaced-action" || d.Check == "unsafe-allow"
	})
	*c.problems = (*c.problems)[:before+len(found)]
}

// forTrial returns a compiler that reports problems, and adds nothing to the mod.
func (c *compiler) forTrial() *compiler {
	trial := *c
	trial.mod = Mod{Manifest: lang.Manifest{Options: c.mod.Options}}
	trial.abilities, trial.triggers, trial.things = map[lang.Ability]bool{}, map[lang.Trigger]bool{}, things{}
	trial.kept.assigned, trial.kept.namesakes = maps.Clone(c.kept.assigned), nil
	trial.scope = c.scope.Nested()
	trial.scope.Reads, trial.scope.Ops, trial.scope.Can, trial.scope.Sees = map[string]bool{}, map[string]bool{}, trial.can, nil
	return &trial
}

// anywhere is a place that has the names of every place.
func (c *compiler) anywhere() place {
	at := c.start(new(Hook))
	at.conditional, at.scope.HasLine = true, true
	event, result := eventTypes(lang.Events(), toolFilter{open: true})
	at.scope.Declare("e", event)
	at.scope.Declare("result", result)
	for _, name := range []string{"trace", "view", "line"} {
		at.scope.Declare(name, lang.Type{})
	}
	return at
}
