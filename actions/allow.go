package actions

import (
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

func allow() *lang.Action {
	return &lang.Action{
		Name:  "allow",
		Title: "Approve it without asking",
		Can:   "approve EVENTS without asking you",
		Doc:   "Skips the permission dialog for a tool call. A deny or an ask of the same call always wins, whether it comes from another rule, another mod, or the permissions of the person or their organisation.",
		Example: `tool: Bash
when: onlyRuns(["git status", "git diff"])
do:
  - allow: These only look.`,
		Keys:    []lang.Key{{Name: "reason", Required: true, Doc: "Why it is safe."}},
		Decides: protocol.Allow,
		// What it allows is compared with what is about to run.
		SeesAll: true,
		Check:   checkAllow,
		Run:     func(step *lang.Step) (any, error) { return decide(step, protocol.Allow, messages.DefaultAllow) },
	}
}

func checkAllow(site *lang.Site) {
	checkOnTool(site, "allow")
	if site.LooseTest != "" {
		site.Errorf(site.Pos, checks.UnsafeAllow, "%s looks at only a part of a shell line, so this would also approve whatever else is on it", site.LooseTest).
			Hintf(`Test the whole line, as in "when: onlyRuns('git status')", or name tools other than the shell in tool.`)
	}
}
