package lint

import (
	"slices"

	"github.com/modctl/modctl/interp/internal/check"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { register(each(steps, backgroundAtExit)) }

// backgroundAtExit warns of work that starts too late.
func backgroundAtExit(p pass, s check.Step) {
	if s.Background && !s.IsConditional && slices.Contains(s.Events, lang.SessionEnd) {
		p.Warnf(s.Node.KeyPos("background"), checks.MisplacedKey, "when Claude Code exits, nothing more starts in the background").
			Hintf(`Remove background, or keep the step to /clear with "when: e.reason == 'clear'".`)
	}
}
