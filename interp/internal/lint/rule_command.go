package lint

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/spec/slash"
)

func init() { register(declaredCommands) }

// declaredCommands reports a command that Claude Code has already, or that would show nothing.
func declaredCommands(p pass) {
	for _, h := range p.Plan.Chain {
		if h.Offer == nil || h.Events[0] != lang.CommandRun {
			continue
		}
		if slices.Contains(slash.BuiltIn(), strings.ToLower(h.ID)) {
			p.Errorf(h.Pos, checks.NameTaken, "Claude Code has a command /%s of its own", h.ID).Hintf("Choose another name.")
		}
		if len(h.Do) == 1 && h.Do[0].Action == "tell" {
			p.Warnf(h.Do[0].Pos, checks.MisplacedAction, "this command would show nothing, and Claude would not start on it").
				Hintf("To have Claude act, use relay. To only leave it a note, add a reply for the person.")
		}
	}
}
