package actions

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
)

func rewrite() *lang.Action {
	return &lang.Action{
		Name:  "rewrite",
		Title: "Change it",
		Can:   "change EVENTS",
		Doc: "Changes the event, or under after its result. Later steps see the change. A changed event also goes on to the later rules and plugins, and to Claude Code. " +
			"The list of events says which fields can be rewritten. " +
			"If you rewrite the output of a command that has failed, other plugins and tests take that for a refusal.",
		Example: `tool: Bash
when: e.command == "npm test"
do:
  - rewrite:
      command: npm test -- --silent`,
		Rest:    &lang.Key{Form: lang.ValueForm, Doc: "A field, with its new value."},
		Reads:   []string{"session.cwd"},
		SeesAll: true,
		Check:   checkRewrite,
		Run:     func(step *lang.Step) (any, error) { return nil, step.Scene.Rewrite(step.Args) },
	}
}

const attachmentHint = `To change the text of the file, rewrite text in a rule on prompt.attachment.`

func checkRewrite(site *lang.Site) {
	switch {
	case site.Watches:
		site.Errorf(site.Pos, checks.MisplacedAction, "a rule on any only watches, so it cannot rewrite").Hintf("Name the events in on.")
		return
	case site.Background:
		site.Errorf(site.Pos, checks.MisplacedAction, "rewrite comes too late in the background: the event has already gone on")
		return
	}
	for _, event := range site.Events {
		fields, owner := rewritable(site, event), event.Title()
		if site.After {
			owner = "the result of " + owner
		}
		if len(fields) == 0 {
			d := site.Errorf(site.Pos, checks.MisplacedAction, "Claude Code takes no change to %s, so rewrite would do nothing", owner)
			switch {
			case event == lang.PromptMention:
				d.Hint = attachmentHint
			case site.After && event.Rewrites != nil:
				d.Hintf("Move the step to do.")
			case !site.After && event.RewritesResult != nil:
				d.Hintf("In after, it can change %s.", prose.And(event.RewritesResult))
			case event == lang.ToolCheck:
				d.Hintf("Rewrite the call on tool.call.")
			}
			return
		}
		takesAny := event == lang.ToolCall && !site.After && site.E.Item != nil
		for _, given := range site.Given {
			if !slices.Contains(fields, given.Name) && (!takesAny || slices.Contains(lang.HostArguments(), given.Name)) {
				d := site.Errorf(given.Pos, checks.BadRewrite, "Claude Code takes no change to %s in %s", given.Name, owner).
					Hintf("There, rewrite can change %s.", prose.And(fields))
				if nearest, ok := prose.Nearest(given.Name, fields); ok {
					d.Hintf("Did you mean %s?", nearest).Replace(given.Pos, given.Name, nearest)
				} else if event == lang.PromptMention {
					d.Hint = attachmentHint
				} else if !site.After && slices.Contains(event.RewritesResult, given.Name) {
					d.Message, d.Hint = given.Name+" is not there yet", "Move the step to after."
				}
			} else {
				checkNewValue(site, given, fields)
			}
		}
	}
}

func checkNewValue(site *lang.Site, given lang.Given, fields []string) {
	want, _ := site.E.Lookup(given.Name)
	known := site.Known.Value(given.Name)
	switch {
	case site.After && given.Name == "result" && given.Type.Kind == lang.Text && site.Tools != nil && !slices.ContainsFunc(site.Tools, mayTakeText):
		d := site.Errorf(given.ValuePos, checks.BadRewrite, "this tool's result is a group of fields, and Claude Code takes no text in its place").
			Hintf("To keep it from Claude, use deny.")
		if len(fields) > 1 {
			d.Hintf("Rewrite %s, as in %[1]s: ${{ replace(result.%[1]s, …) }}.", fields[0])
		}
	case site.After:
	case !takes(want.Type.Kind, given.Type.Kind):
		site.Errorf(given.ValuePos, checks.ExpressionType, "%s must be %s, but this is %s", given.Name, want.Type.Kind, given.Type.Kind)
	case known != nil && want.Type.Choices != nil && !slices.Contains(want.Type.Choices, lang.Format(known)):
		site.Errorf(given.ValuePos, checks.WrongValue, "%s must be %s", given.Name, prose.Or(want.Type.Choices))
	case given.Name == "model" && want.Type.Kind == lang.Text && strings.Contains(lang.Format(known), " "):
		site.Errorf(given.ValuePos, checks.WrongValue, "a model's name has no spaces").Hintf("Write haiku, sonnet, opus or a model's full id.")
	}
}

// mayTakeText reports whether a name or glob could be a tool that is not Claude Code's own.
func mayTakeText(tool string) bool {
	_, isBuiltIn := lang.FindTool(tool)
	return !isBuiltIn
}

func takes(want, got lang.Kind) bool {
	return want == got || want == lang.Unknown || got == lang.Unknown || want == lang.Text && got != lang.List && got != lang.Object
}

func rewritable(site *lang.Site, event *lang.Event) []string {
	switch {
	case site.After && (event != lang.ToolCall || site.Tools == nil):
		return event.RewritesResult
	case event != lang.ToolCall:
		return event.Rewrites
	case site.After:
		return slices.DeleteFunc(slices.Clone(event.RewritesResult), func(field string) bool {
			mayBeRead := func(tool string) bool {
				return slices.Contains([]string{"read", "grep"}, strings.ToLower(tool)) || strings.ContainsAny(tool, "*?")
			}
			return field == "content" && !slices.ContainsFunc(site.Tools, mayBeRead) || strings.HasPrefix(field, "std") && !slices.ContainsFunc(site.Tools, mayBeShell)
		})
	}
	return slices.DeleteFunc(site.E.FieldNames(), func(name string) bool {
		return name == "raw" || slices.Contains(slices.Concat(lang.HostArguments(), lang.WorkedOutFields()), name)
	})
}
