package lint

import (
	"regexp"
	"slices"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/internal/check"
	"github.com/modctl/modctl/interp/internal/filter"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { register(each(hooks, deniesTooLate), each(steps, misreadValue)) }

// deniesTooLate warns of a deny that looks as if it kept files from being changed.
func deniesTooLate(p pass, h *check.Hook) {
	if at := slices.IndexFunc(h.After, func(s *plan.Step) bool { return s.Action == "deny" }); at >= 0 && h.Has(filter.Changed) && !h.KeepsCopies {
		p.Warnf(h.After[at].Pos, checks.Loophole, "the files have been changed by now, and deny only keeps the result from Claude").
			Hintf("To put them back, write restore in its place.")
	}
}

// misread has, for an action, the values that people give it when they take it for something else, and what it does take.
var misread = map[string]struct {
	value func() *regexp.Regexp
	takes string
}{
	"mask":    {lazy.Regexp(`^(?:true|false|yes|[\pL]+ [\pL ]+)$`), "the names of files, and hides the secrets that those hold"},
	"backup":  {lazy.Regexp(`^(?:true|false|[~.]?/.*)$`), "a label, and keeps its copies where modctl undo finds them"},
	"restore": {lazy.Regexp(`^(?:true|false)$`), "the reason that Claude is told"},
}

func misreadValue(p pass, s check.Step) {
	m, isKnown := misread[s.Action]
	if !isKnown {
		return
	}
	given := s.Node.Get(s.Action)
	for _, n := range append(slices.Clone(given.Items), given) {
		if m.value().MatchString(n.Text) {
			p.Warnf(n.Pos, checks.WrongValue, "%s takes %s", s.Action, m.takes).Hintf(`"modctl docs %s" has an example.`, s.Action)
		}
	}
}
