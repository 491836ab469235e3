package stats

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/decisions"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/protocol"
)

// A Rule is one hook, with how often it has decided what.
type Rule struct {
	Mod        string `json:"mod"`
	Rule       string `json:"rule"`
	Refused    int    `json:"refused"`
	Asked      int    `json:"asked"`
	Warned     int    `json:"warned"`
	Exceptions int    `json:"exceptions"`
}

func (r *Rule) fired() int { return r.Refused + r.Asked + r.Warned }

// countDecisions lists the rules, the noisiest first.
func (t *tally) countDecisions(dir string) {
	rules := map[Rule]*Rule{}
	skipped, err := decisions.Read(dir, decisions.Query{Days: t.Days, Now: t.Now, Mod: t.Mod}, func(e decisions.Entry) {
		if t.Projects != nil && !slices.Contains(t.Projects, filepath.Base(e.Project)) {
			return
		}
		key := Rule{Mod: prose.Clip(prose.Line(e.Mod), longestName), Rule: prose.Clip(prose.Line(e.Rule), 2*longestName)}
		if rules[key] == nil && len(rules) >= mostRules {
			key = Rule{Mod: otherName}
		}
		if rules[key] == nil {
			rules[key] = new(key)
		}
		switch r := rules[key]; e.Decision {
		case protocol.Ask:
			r.Asked++
		case protocol.Warned:
			r.Warned++
		case protocol.Excepted:
			r.Exceptions++
		default:
			r.Refused++
		}
	})
	t.Skipped += skipped
	t.noteUnread(err)
	t.Rules = slices.AppendSeq(t.Rules, maps.Values(rules))
	slices.SortFunc(t.Rules, func(a, b *Rule) int {
		return cmp.Or(b.fired()-a.fired(), strings.Compare(a.Mod, b.Mod), strings.Compare(a.Rule, b.Rule))
	})
}
