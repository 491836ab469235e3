package actions

import (
	"slices"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

func deny() *lang.Action {
	return &lang.Action{
		Name:  "deny",
		Title: "Refuse it",
		Can:   "refuse EVENTS",
		Doc: "Refuses the event and ends the rule. The reason goes to Claude. Where Claude is not involved, as with a refused prompt, it goes to the person. " +
			"Under after, deny withholds a tool's result or the model's response.",
		Example: `runs: sudo
do:
  - deny: Ask me to run this myself.`,
		Keys: []lang.Key{
			{Name: "reason", Required: true, Doc: "Say why, and what to do instead."},
			{Name: "max", Label: "How often in a row", Form: lang.CountForm, AllowNone: true, Doc: "In a rule on stop, how many times in a row Claude is sent back to work. 3 unless given. " +
				"With none, Claude Code's own limit holds, which is 8 unless the environment variable CLAUDE_CODE_STOP_HOOK_BLOCK_CAP sets another."},
		},
		Decides: protocol.Deny,
		Check:   checkDeny,
		Run:     runDeny,
	}
}

func checkDeny(site *lang.Site) {
	for _, event := range site.Events {
		switch {
		case !event.Is(lang.Refusable):
			site.Errorf(site.Pos, checks.MisplacedAction, "%s cannot be refused, so deny would do nothing", event.Title()).
				Hintf("deny works on %s.", prose.And(eventsWith(lang.Refusable)))
			return
		case site.After && !event.Is(lang.Withholds):
			site.Errorf(site.Pos, checks.MisplacedAction, "in after, it is too late to deny %s", event.Title()).
				Hintf("Move the step to do.")
			return
		}
	}
	site.Insists = site.Known.Int("max", 0) == lang.Unlimited
	isStop := func(event *lang.Event) bool { return event.Is(lang.Stopping) }
	if limit := site.Key("max"); limit != nil && len(site.Events) > 0 && !slices.ContainsFunc(site.Events, isStop) {
		site.Errorf(limit.Pos, checks.MisplacedKey, "max counts only on stop, where deny sends Claude back to work").Hintf("Remove max.")
	}
}

func eventsWith(trait lang.Trait) []string {
	var titles []string
	for _, event := range lang.Events() {
		if event.Is(trait) {
			titles = append(titles, event.Title())
		}
	}
	return titles
}

func runDeny(step *lang.Step) (any, error) {
	if step.Event.Is(lang.Stopping) && !step.Mod.MaySendBack(step.Task, step.Pos, step.Fields, step.Args.Int("max", lang.DefaultSendBacks)) {
		return nil, nil
	}
	return decide(step, protocol.Deny, messages.DefaultDeny)
}
