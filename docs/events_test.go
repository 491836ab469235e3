package docs_test

import (
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/host/company"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec"
)

// sortedEvents parts the events into those that most mods use, the others, and the classic ones of the appendix.
// A classic event that has been given a plain name is among the first, since that is why it was given one.
func sortedEvents(t *testing.T) (common, others, classic []*lang.Event) {
	t.Helper()
	common, rest := pick(t, lang.Events(), (*lang.Event).Title, "tool.call", "prompt.submit", "stop", "turn.complete", "session.start", "conversation.start", "waiting")
	for _, ev := range rest {
		switch {
		case strings.HasPrefix(ev.Title(), "classic."):
			classic = append(classic, ev)
		case strings.HasPrefix(ev.Name, "classic."):
			common = append(common, ev)
		default:
			others = append(others, ev)
		}
	}
	return common, others, classic
}

func events(t *testing.T) string {
	var w writer
	common, others, _ := sortedEvents(t)
	w.printf("\n## The events that most mods use\n")
	w.events(common)
	w.printf("\n## The other events\n")
	w.events(others)
	w.printf("\n### any\n\n%s\n", spec.AnyDoc())
	w.printf("\n## Classic events\n\nFew mods need the events whose names start with `classic.`, so [the appendix](appendix.md#classic-events) describes them.\n")
	w.printf("\n## tools\n\nOn `tool.call` and `tool.check`, `e` has the tool's arguments, such as `e.command`. These are the common tools, with their arguments and the group by which the filter `tool` can name them. You can read the arguments of other tools too, but `validate` may not notice when one is misspelt.\n\n")
	for _, tool := range lang.Tools() {
		w.item(tool.Name, strings.TrimSuffix(strings.Join(lang.ObjectOf(tool.Inputs...).FieldNames(), ", ")+". In "+tool.Group+".", " In ."))
	}
	w.printf("\nClaude Code's other tools are %s.\n", markdown.Replace(prose.And(lang.ToolNames()[len(lang.Tools()):])))
	w.printf("\n## session\n\nEvery expression can read these facts about the session. `session.turn` is the turn that is under way, or else the last one. " +
		"`session.usage` is about this session, and `session.cost` about all your sessions that the mod has seen. `session.limits.week` and `session.limits.fiveHour` are a subscription's limits. " +
		"Each is `nil` until Claude Code has heard of it, and always without a subscription.\n\n")
	w.fields("session", lang.Session.Type.Fields)
	w.printf("\n## trace\n\nThe steps under `after` can read `trace`. It lists the plugins that got the event after this mod, in the order in which they got it.\n\n")
	w.fields("trace[0]", lang.Trace.Type.Item.Fields)
	return w.String()
}

func classicEvents(t *testing.T) string {
	var w writer
	_, _, classic := sortedEvents(t)
	w.events(classic)
	return w.String()
}

func (w *writer) events(events []*lang.Event) {
	for _, ev := range events {
		w.printf("\n### %s\n\n%s", ev.Title(), ev.Doc)
		switch {
		case ev.Is(lang.Withholds):
			w.printf(" It can be denied, in `after` too.")
		case ev.Is(lang.Refusable):
			w.printf(" It can be denied.")
		}
		if rewrites := rewritten(ev); rewrites != nil {
			w.printf(" `rewrite` can change %s.", prose.And(rewrites))
		}
		if effect := company.Effect(ev); effect != "" {
			w.printf(" [At a company](trust.md#at-a-company), a rule on it %s.", effect)
		}
		if ev.Name != ev.Title() {
			w.printf(" Claude Code's own name for this event is `%s`.", ev.Name)
		}
		w.printf("\n\n")
		w.fields("e", ev.Fields)
		w.fields("result", ev.Result)
	}
}

func rewritten(ev *lang.Event) (fields []string) {
	if ev.Name == "tool.call" {
		fields = []string{"the tool's arguments"}
	}
	for _, name := range ev.Rewrites {
		fields = append(fields, "`"+name+"`")
	}
	for _, name := range ev.RewritesResult {
		fields = append(fields, "the result's `"+name+"`")
	}
	return fields
}
