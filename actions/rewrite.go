package actions

import (
	"slices"

	"github.com/modctl/modctl/internal/prose"
	"github.com/modctl/modctl/interp/lang"
)

func rewrite() *lang.Action {
	return &lang.Action{
		Name: "rewrite",
		Doc: "Changes the event for the hooks and plugins beneath and for Claude Code, or in after changes its result. " +
			"Later steps see the change. The list of events says which fields can be rewritten. " +
			"Rewritten output of a command that failed looks like a refusal to other plugins and to tests.",
		Example: `tool: Bash
when: e.command == "npm test"
do:
  - rewrite:
      command: npm test -- --silent`,
		Rest:  &lang.Key{Form: lang.ValueForm, Doc: "A field, with its new value."},
		Check: checkRewrite,
		Run:   func(step *lang.Step) (any, error) { return nil, step.Scene.Rewrite(step.Args) },
	}
}

func checkRewrite(site *lang.Site) {
	switch {
	case site.Watches:
		site.Errorf(site.Pos, "misplaced-action", "a hook on any only watches, so it cannot rewrite").Hintf("Name the events in on.")
		return
	case site.Background:
		site.Errorf(site.Pos, "misplaced-action", "rewrite comes too late in the background: the event has already gone on")
		return
	}
	for _, event := range site.Events {
		fields, owner := rewritable(site, event), event.Title()
		if site.After {
			owner = "the result of " + owner
		}
		if len(fields) == 0 {
			d := site.Errorf(site.Pos, "misplaced-action", "Claude Code takes no change to %s, so rewrite would do nothing", owner)
			if site.After && event.Rewrites != nil {
				d.Hintf("Move the step to do.")
			} else if event.Name == "tool.check" {
				d.Hintf("Rewrite the call on tool.call.")
			}
			return
		}
		takesAny := event.Name == "tool.call" && !site.After && site.E.Item != nil
		for _, given := range site.Given {
			if !slices.Contains(fields, given.Name) && (!takesAny || slices.Contains(lang.HostArguments(), given.Name)) {
				d := site.Errorf(given.Pos, "bad-rewrite", "Claude Code takes no change to %s in %s", given.Name, owner).
					Hintf("There, rewrite can change %s.", prose.And(fields))
				if nearest, ok := prose.Nearest(given.Name, fields); ok {
					d.Hintf("Did you mean %s?", nearest).Replace(given.Pos, given.Name, nearest)
				}
			} else if want, _ := site.E.Lookup(given.Name); !site.After && !takes(want.Type.Kind, given.Type.Kind) {
				site.Errorf(given.ValuePos, "expression-type", "%s must be %s, but this is %s", given.Name, want.Type.Kind, given.Type.Kind)
			}
		}
	}
}

func takes(want, got lang.Kind) bool {
	return want == got || want == lang.Unknown || got == lang.Unknown || want == lang.Text && got != lang.List && got != lang.Object
}

func rewritable(site *lang.Site, event *lang.Event) []string {
	switch {
	case event.Name != "tool.call" && site.After:
		return event.RewritesResult
	case event.Name != "tool.call":
		return event.Rewrites
	case site.After && site.Tools != nil && !slices.ContainsFunc(site.Tools, mayBeShell):
		return []string{"result"}
	case site.After:
		return event.RewritesResult
	}
	return slices.DeleteFunc(site.E.FieldNames(), func(name string) bool { return name == "raw" || slices.Contains(lang.HostArguments(), name) })
}
