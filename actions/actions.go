// Package actions holds what a step can do, a file for each action.
package actions

import (
	"cmp"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

// All returns every action, to be handed to package interp.
func All() []*lang.Action {
	return []*lang.Action{
		deny(), ask(), allow(), rewrite(), mask(), reply(), tell(), relay(),
		toast(), status(), printLine(), notify(), fill(), copyText(), sound(), openPane(), closePane(), togglePane(),
		choose(), call(), slash(), wait(),
		set(), reset(), count(), add(), record(),
		spawn(), kill(), fetch(), write(), model(), backup(), restore(),
	}
}

// decide gives the step's verdict. There is a fallback reason, as the host ignores some verdicts that have none.
func decide(step *lang.Step, decision protocol.Decision, fallback string) (any, error) {
	reason := cmp.Or(strings.TrimSpace(step.Mod.Mask(step.Args.Text("reason"))), fallback)
	step.Verdict = &protocol.Verdict{Decision: decision, Reason: reason}
	return nil, nil
}

// errorText is the field error of a step's result.
func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

// warnAtExit warns of a step on session.end that works only after /clear and /resume.
func warnAtExit(site *lang.Site, why string) {
	if !site.Conditional && slices.Contains(site.Events, lang.SessionEnd) && len(site.Events) == 1 {
		site.Warnf(site.Pos, checks.MisplacedAction, "when Claude Code exits, %s", why).
			Hintf(`To keep the step to /clear, add "when: e.reason == 'clear'".`)
	}
}
