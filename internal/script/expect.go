package script

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/session"
)

// A test picks out happenings.
type test func(*session.Happening) bool

// having tests for a kind, and for texts that stand in it in this order.
func having(kind session.Kind, texts ...string) test {
	return func(h *session.Happening) bool {
		rest := h.Text
		for _, text := range texts {
			var found bool
			if _, rest, found = strings.Cut(rest, text); !found {
				return false
			}
		}
		return h.Kind == kind
	}
}

func (p *player) unchecked(from int, wanted test) *session.Happening {
	for _, h := range p.stage.Log.Since(from) {
		if !h.Checked && wanted(h) {
			return h
		}
	}
	return nil
}

// expect ticks off one happening, so that expecting it twice needs two.
func (p *player) expect(from int, wanted test, what string) error {
	if !p.client.Eventually(func() bool { return p.unchecked(from, wanted) != nil }) {
		return p.unmet(from, what, false)
	}
	p.unchecked(from, wanted).Checked = true
	return nil
}

// expectNone fails on any such happening that no check has ticked off.
func (p *player) expectNone(from int, unwanted test, what string) error {
	if h := p.unchecked(from, unwanted); h != nil {
		return &Failure{Expected: what, Happened: []string{p.describe(h)}}
	}
	return nil
}

// unmet lists what happened in the place of what was expected.
func (p *player) unmet(from int, what string, withTold bool) *Failure {
	failure := &Failure{Expected: what}
	for _, h := range p.stage.Log.Since(from) {
		if text := p.describe(h); h.Checked {
			failure.Happened = append(failure.Happened, text+" (already checked)")
		} else if withTold || h.Kind != session.Told {
			failure.Happened = append(failure.Happened, text)
		}
	}
	if p.client.State().Held {
		failure.Happened = append(failure.Happened, "it is still waiting, for a program or for the person")
	}
	return failure
}

// quoting describes the texts that a check looks for.
func quoting(what, link string, texts []string) string {
	texts = slices.Clone(texts)
	for i, text := range texts {
		texts[i] = `"` + text + `"`
	}
	if len(texts) == 0 {
		return what
	}
	return what + " " + link + " " + strings.Join(texts, ", then ")
}
