package actions

import (
	"strings"

	"github.com/modctl/modctl/interp/protocol"
)

// cut keeps at most limit bytes, and no half of a character.
func cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "")
}

// A lineBuffer puts pieces of stdout together into lines of at most limit bytes.
type lineBuffer struct {
	limit   int
	partial strings.Builder
	full    bool
}

// add returns the lines that a piece completes. A last line needs no line
// break, unless the program was killed in the middle of it.
func (b *lineBuffer) add(piece protocol.Piece) (lines []string) {
	text := piece.Stdout
	if piece.Exit != nil && piece.Exit.Signal == "" && b.partial.Len() > 0 {
		text = "\n"
	}
	for part := range strings.Lines(text) {
		part, ends := strings.CutSuffix(part, "\n")
		if room := b.limit - b.partial.Len(); !b.full {
			b.partial.WriteString(cut(part, room))
			b.full = len(part) > room
		}
		if ends {
			lines = append(lines, strings.TrimSuffix(b.partial.String(), "\r"))
			*b = lineBuffer{limit: b.limit}
		}
	}
	return lines
}
