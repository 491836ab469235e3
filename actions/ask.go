package actions

import (
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

func ask() *lang.Action {
	return &lang.Action{
		Name:  "ask",
		Title: "Ask me to approve it",
		Can:   "have you approve EVENTS",
		Doc: "Has the person approve a tool call in Claude Code's own dialog, also in auto mode. With nobody there, as under claude -p, the call is refused. " +
			"Later steps do not wait for the answer. If any rule denies the same call, the call is refused.",
		Example: `runs: npm publish
do:
  - ask: This publishes the package for everyone.`,
		Keys:    []lang.Key{{Name: "reason", Required: true, Doc: "Shown in the dialog, or just above it."}},
		Decides: protocol.Ask,
		Check:   func(site *lang.Site) { checkOnTool(site, "ask") },
		Run:     func(step *lang.Step) (any, error) { return decide(step, protocol.Ask, messages.DefaultAsk) },
	}
}

func checkOnTool(site *lang.Site, name string) {
	for _, event := range site.Events {
		switch {
		case !event.Is(lang.AboutTool):
			site.Errorf(site.Pos, checks.MisplacedAction, "%s has no permission dialog, so %s would do nothing", event.Title(), name).
				Hintf("%s works on tool.call and tool.check.", name)
			return
		case site.After && event.Is(lang.Withholds):
			site.Errorf(site.Pos, checks.MisplacedAction, "in after, the tool has already run, so %s would do nothing", name).
				Hintf("Move the step to do.")
			return
		}
	}
}
