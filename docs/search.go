package docs

import (
	"cmp"
	"slices"
)

// A Place is a section of the manual that fits some words.
type Place struct {
	// Page is the page's title. Heading is empty for the opening of the page.
	Page, Heading string
	// Sentence is the one that fits best. It is empty when the section has only code.
	Sentence string
	// Topic is what Find takes to give the section.
	Topic string
}

// Search returns at most limit places that fit some words, the best first.
// A page is named once, for its best section, but each entry of a catalogue stands for itself.
func (m *Manual) Search(words string, limit int) []Place {
	q := query(stems(words))
	var matches []match
	for _, p := range m.pages {
		found := q.matchesOn(p)
		if len(found) > 1 && !p.isCatalogue() {
			found = []match{slices.MinFunc(found, bestFirst)}
		}
		matches = append(matches, found...)
	}
	slices.SortStableFunc(matches, bestFirst)

	var places []Place
	for _, found := range matches[:min(limit, len(matches))] {
		place := Place{Page: found.page.title(), Sentence: found.sentence, Topic: found.address()}
		if !found.isOpening() {
			place.Heading = found.heading
		}
		places = append(places, place)
	}
	return places
}

func bestFirst(a, b match) int {
	return cmp.Or(cmp.Compare(a.page.tier(), b.page.tier()), cmp.Compare(b.words, a.words), cmp.Compare(b.score, a.score))
}

// tier is 1 for the pages that come last however well they fit, because few who search are looking for them. Otherwise it is 0.
func (p *page) tier() int {
	if p.part == contributing || p.name == "upgrading" || p.name == "checks" {
		return 1
	}
	return 0
}
