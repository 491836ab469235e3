package script

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/modtest/session"
)

// A filter picks out happenings.
type filter func(*session.Happening) bool

// having picks the happenings of a kind that have these texts, in this order.
func having(kind session.Kind, texts ...string) filter {
	return func(h *session.Happening) bool { return h.Kind == kind && containsInOrder(h.Text, texts...) }
}

// isSame takes the two separators of Windows for one, so that a test passes on any system.
func isSame(a, b string) bool { return filepath.ToSlash(a) == filepath.ToSlash(b) }

func containsInOrder(text string, parts ...string) bool {
	text = filepath.ToSlash(text)
	for _, part := range parts {
		_, rest, found := strings.Cut(text, filepath.ToSlash(part))
		if !found {
			return false
		}
		text = rest
	}
	return true
}

func (p *player) all(from int, wanted filter) []*session.Happening {
	return slices.DeleteFunc(p.stage.Log.Since(from), func(h *session.Happening) bool { return !wanted(h) })
}

func (p *player) unchecked(from int, wanted filter) *session.Happening {
	for _, h := range p.stage.Log.Since(from) {
		if !h.Checked && wanted(h) {
			return h
		}
	}
	return nil
}

// expect ticks off one happening, so that expecting it twice needs two.
func (p *player) expect(from int, wanted filter, what string, texts ...string) error {
	if !p.client.Eventually(func() bool { return p.unchecked(from, wanted) != nil }) {
		return p.unmet(from, what, false)
	}
	h := p.unchecked(from, wanted)
	h.Checked, p.foundBy[h] = true, p.foundBy[h]+strings.Join(texts, " ")+"\n"
	return nil
}

// unclaimed lists the happenings with these texts that no check for the same texts has ticked off.
func (p *player) unclaimed(kind session.Kind, texts []string) []*session.Happening {
	return slices.DeleteFunc(p.all(p.sinceChecks, having(kind, texts...)), func(h *session.Happening) bool {
		return h.Checked && containsInOrder(p.foundBy[h], texts...)
	})
}

// expectLatest judges the last happening of a sort, and ticks off all of that sort.
// When there is none, it judges an empty status line.
func (p *player) expectLatest(from int, sort, wanted filter, what string) error {
	var all []*session.Happening
	if p.client.Eventually(func() bool {
		all = p.all(from, sort)
		return len(all) > 0 && wanted(all[len(all)-1]) || len(all) == 0 && wanted(&session.Happening{Kind: session.Status})
	}) {
		for _, h := range all {
			h.Checked = true
		}
		return nil
	}
	failure := &Failure{Expected: what}
	if len(all) > 0 {
		failure.Happened = []string{p.describe(all[len(all)-1])}
	}
	return failure
}

// expectNone fails on any such happening that no check has ticked off.
func (p *player) expectNone(from int, unwanted filter, what string) error {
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
		} else if !h.Routine() || withTold && h.Kind == session.Told {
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
	if len(texts) == 0 {
		return what
	}
	return what + " " + link + ` "` + strings.Join(texts, `", then "`) + `"`
}
