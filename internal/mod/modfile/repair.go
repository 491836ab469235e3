package modfile

import (
	"slices"

	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/interp/lang"
)

// Repair makes the fixes that are certain, in memory, and returns the problems
// that they were for. One fix may bring the next to light, so it works in rounds.
func (m *Mod) Repair() (repaired lang.Diagnostics) {
	const maxRounds = 20
	seen := map[string]bool{m.Text: true}
	for range maxRounds {
		var edits []lang.Edit
		var mended lang.Diagnostics
		text := m.Text
		for _, d := range m.Problems {
			if d.Fix == nil || !d.Fix.Certain {
				continue
			}
			more := slices.Concat(edits, d.Fix.Edits)
			if fixed, ok := lang.Apply(m.Text, more); ok {
				edits, mended, text = more, append(mended, d), fixed
			}
		}
		if seen[text] {
			break
		}
		seen[text], repaired = true, append(repaired, mended...)
		*m = *FromText(m.Path, []byte(text))
	}
	return repaired
}

// Save replaces the manifest's file with its text.
func (m *Mod) Save() error { return disk.ReplaceText(m.Path, m.Text) }
