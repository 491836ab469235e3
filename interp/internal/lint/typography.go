package lint

import (
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

var (
	// Word processors turn -- into a long dash, and a lone - into a shorter one.
	longDash   = lazy.Regexp(`(?:^|\s)([–—])(\w)([\w-]*)`)
	curlyQuote = lazy.Regexp(`[“”]|\B[‘’]\b|\b’\B`)
)

// typography reports the curly quotes and long dashes in a command or a path. ok means that it has none.
func (p pass) typography(n *yamltree.Node) (ok bool) {
	var edits []lang.Edit
	for _, at := range longDash().FindAllStringSubmatchIndex(n.Text, lang.MaxProblems) {
		dashes := "-"
		if isLong := at[7]-at[6] > 2; isLong {
			dashes = "--"
		}
		edits = append(edits, lang.Edit{Pos: n.Locate(at[2]), Old: n.Text[at[2]:at[3]], New: dashes})
	}
	certain := len(edits) == 0
	for _, at := range curlyQuote().FindAllStringIndex(n.Text, lang.MaxProblems) {
		old, straight := n.Text[at[0]:at[1]], `"`
		if old == "‘" || old == "’" {
			straight = "'"
		}
		edits = append(edits, lang.Edit{Pos: n.Locate(at[0]), Old: old, New: n.Escape(straight)})
	}
	if len(edits) > 0 {
		p.Errorf(edits[0].Pos, checks.Typography, "%s comes from a document, and is not the same as %s", edits[0].Old, edits[0].New).
			Hintf("Type the plain character in its place.").Fix = &lang.Fix{Edits: edits, Certain: certain}
	}
	return len(edits) == 0
}
