package plugin

import (
	"github.com/modctl/modctl/internal/host/company"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/lang"
)

// watchingCompaction adds its hooks only at a company, so that no tool call pays for it elsewhere.
const watchingCompaction = `on("session.start", { cwd: /^/ }, async ($, e, next) => {
		if (await isAtCompany(bridge, host($))) {
			on("tool.call", { tool: /^/ }, ($, e, next) => addContextToResult(bridge, host($), e, next))
			on("command.run", { command: "compact" }, ($, e, next) => noteCompaction(bridge, host($), e, next))
		}
		return next(e)
	})`

// companyNeeds make up for the events that a company withholds, and say what cannot be made up for.
func companyNeeds(pack *modfile.Pack) (all []need) {
	adapting := func(event *lang.Event, adapter string) need {
		return need{events: []string{event.Name}, adapters: [][2]string{{event.Name, adapter}}}
	}
	if pack.Uses(nil, "on: "+lang.ClassicStop.Title()) {
		stop := adapting(lang.TurnComplete, "forwardTurnEnd").calling(submitCall, sleepCall)
		all = append(all, adapting(lang.TurnStart, "forwardTurnStart"), stop, factNeeds["cwd"], factNeeds["platform"])
	}
	if company.NeedsContext(pack) {
		all = append(all, adapting(lang.PromptSubmit, "forwardWithContext").calling(usageCall),
			need{hooks: []string{watchingCompaction}, imports: []string{"isAtCompany", "addContextToResult", "noteCompaction"}})
	}
	if pack.Uses(nil, "on: "+lang.PromptAttachment.Name, "mask") {
		all = append(all, adapting(lang.PromptMention, "forwardMention").calling(readCall),
			need{extras: []string{"mentionRefusal: " + plainjson.Compact(company.MentionRefusal)}})
	}
	if notice := company.Notice(pack); notice != "" {
		all = append(all, hooking(lang.SessionStart.Name, "{ isInteractive: [true, false] }", "announceAtCompany", plainjson.Compact(notice)))
	}
	if all == nil {
		return nil
	}
	return append(all, hooking("settings.read", `{ source: "flag" }`, "hearProbe").calling(`probe: () => $.settings.read({ source: "flag" })`))
}
