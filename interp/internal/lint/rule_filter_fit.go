package lint

import (
	"slices"

	"github.com/modctl/modctl/interp/internal/check"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { register(each(hooks, filterFit)) }

// filterFit reports keys of a hook that cannot mean anything with its events and tools.
func filterFit(p pass, h *check.Hook) {
	if h.Named != nil {
		p.fitsEvents(h)
		p.fitsTools(h)
	}
}

func (p pass) fitsEvents(h *check.Hook) {
	n := h.Node
	reject := func(key, format string, unfit func(*lang.Event) bool) {
		if i := slices.IndexFunc(h.Named, unfit); i >= 0 && n.Get(key) != nil {
			p.Errorf(n.KeyPos(key), checks.MisplacedKey, format, h.Named[i].Title()).
				Hintf("Remove %s, or give that event a hook of its own.", key)
		}
	}
	for _, f := range spec.Filters {
		reject(f.Name, "%s is not about "+f.About+", so this would never match", func(ev *lang.Event) bool { return !f.Fits(ev) })
	}
	if h.Agent == plan.SubAgent {
		reject("agent", "%s does not happen inside a subagent, so this would never match", func(ev *lang.Event) bool { return ev.AgentField() == "" })
	}
	if h.OnError == plan.DenyOnError {
		reject("on_error", "%s cannot be refused, even after a fault", func(ev *lang.Event) bool { return !ev.Is(lang.Refusable) })
	}
	if n.Get("after") != nil && slices.Equal(h.Named, []*lang.Event{lang.Timer}) {
		p.Errorf(n.KeyPos("after"), checks.MisplacedKey, "on a timer, nothing happens between do and after").Hintf("Put the steps under do.")
	}
	if h.Has("except") && !h.Has("runs") {
		p.Errorf(n.KeyPos("except"), checks.MisplacedKey, "except takes commands out of runs, and this hook has no runs").
			Hintf("To leave out a file, site or branch, put ! before it in its list. For anything else, use unless.")
	}
}

func (p pass) fitsTools(h *check.Hook) {
	n, tools := h.Node, h.Tools
	if h.Has("runs") && !tools.MayBeIn(lang.AnyShell) {
		p.Errorf(n.KeyPos("runs"), checks.MisplacedKey, "none of this hook's tools runs shell commands, so this would never match").Hintf("Remove tool.")
	}
	if tools.Open || tools.Matcher == nil || tools.MayBeIn(lang.AnyShell) {
		return
	}
	for _, need := range []struct {
		key, what string
		isMet     bool
	}{
		{"path", "works on files", tools.MayBeIn(lang.AnyEdit, lang.AnyRead)},
		{"reads", "reads files", tools.MayBeIn(lang.AnyRead)},
		{"writes", "writes files", tools.MayBeIn(lang.AnyEdit)},
		{"domain", "is given an address", tools.Matcher.MatchString("WebFetch")},
	} {
		if h.Has(need.key) && !need.isMet {
			p.Errorf(n.KeyPos(need.key), checks.MisplacedKey, "none of this hook's tools %s, so this would never match", need.what)
		}
	}
}
