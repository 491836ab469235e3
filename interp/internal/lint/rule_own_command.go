package lint

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/check"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { register(each(steps, slashOfOwnCommand)) }

// slashOfOwnCommand reports a slash of one of the mod's own commands, which Claude Code never hands back to it.
func slashOfOwnCommand(p pass, s check.Step) {
	n := s.Node.Get("slash")
	if n.Get("command") != nil {
		n = n.Get("command")
	}
	if name, _, _ := strings.Cut(strings.TrimPrefix(n.String(), "/"), " "); slices.Contains(p.Plan.Commands, name) {
		p.Errorf(n.Pos, checks.WrongValue, "Claude Code does not let a mod run its own command").
			Hintf(`Give its steps a name under "steps:", and run them from both places with do.`)
	}
}
