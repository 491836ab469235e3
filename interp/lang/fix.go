package lang

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Fix is a change to a manifest that mends one problem.
type Fix struct {
	Edits []Edit
	// Certain means that the author can have meant nothing else.
	Certain bool
}

// An Edit replaces text that stands at a place.
type Edit struct {
	Pos      Pos
	Old, New string
}

// Replace sets a certain fix of one edit.
func (d *Diagnostic) Replace(pos Pos, old, replacement string) *Diagnostic {
	d.Fix = &Fix{Edits: []Edit{{pos, old, replacement}}, Certain: true}
	return d
}

// Guess marks the fix as one to show, but not to apply unasked.
func (d *Diagnostic) Guess() *Diagnostic {
	if d.Fix != nil {
		d.Fix.Certain = false
	}
	return d
}

// Apply makes edits in a manifest's text. It fails when one of them does not
// find its old text, or when two overlap.
func Apply(text string, edits []Edit) (string, bool) {
	edits = slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int { return a.Pos.Compare(b.Pos) })
	var out strings.Builder
	at, offset, copied := Pos{Line: 1, Col: 1}, 0, 0
	for _, edit := range edits {
		for ; at.Line < edit.Pos.Line; at = (Pos{Line: at.Line + 1, Col: 1}) {
			length := strings.IndexByte(text[offset:], '\n')
			if length < 0 {
				return "", false
			}
			offset += length + 1
		}
		for ; at.Col < edit.Pos.Col && offset < len(text) && text[offset] != '\n'; at.Col++ {
			_, size := utf8.DecodeRuneInString(text[offset:])
			offset += size
		}
		if at != edit.Pos || offset < copied || !strings.HasPrefix(text[offset:], edit.Old) {
			return "", false
		}
		out.WriteString(text[copied:offset] + edit.New)
		copied = offset + len(edit.Old)
	}
	return out.String() + text[copied:], true
}

// Compare orders places as they stand in a file.
func (p Pos) Compare(q Pos) int {
	return cmp.Or(cmp.Compare(p.Line, q.Line), cmp.Compare(p.Col, q.Col))
}
