package yamltree

import (
	"slices"
	"strings"
	"unicode"

	"github.com/modctl/modctl/interp/lang"
)

// A Span is a scalar's text, or a part of it, that can be traced to the file.
type Span struct {
	Text string
	Node *Node
	// Start is the byte offset of Text in that of the Node.
	Start int

	replaced []replacement
}

// A replacement is a stretch of a span that has changed its length.
type replacement struct{ at, oldLength, newLength int }

// Span returns all of a scalar's text.
func (n *Node) Span() Span { return Span{Text: n.Text, Node: n} }

// Slice returns the part between two byte offsets.
func (s Span) Slice(from, to int) Span {
	return Span{Text: s.Text[from:to], Node: s.Node, Start: s.Start + from}
}

// Replace returns the span with other text at a byte offset. It can still be located, but no longer sliced.
func (s Span) Replace(at int, old, text string) Span {
	s.Text = s.Text[:at] + text + s.Text[at+len(old):]
	s.replaced = append(slices.Clip(s.replaced), replacement{at, len(old), len(text)})
	return s
}

// Offset turns a count of characters into one of bytes.
func (s Span) Offset(characters int) int {
	for offset := range s.Text {
		if characters <= 0 {
			return offset
		}
		characters--
	}
	return len(s.Text)
}

// Locate finds the place in the file of a byte offset in Text.
func (s Span) Locate(offset int) lang.Pos {
	for _, r := range slices.Backward(s.replaced) {
		if offset < r.at+r.newLength {
			offset = min(offset, r.at)
		} else {
			offset += r.oldLength - r.newLength
		}
	}
	return s.Node.Locate(s.Start + offset)
}

// Fix gives a problem the fix of replacing old, at a byte offset.
func (s Span) Fix(d *lang.Diagnostic, offset int, old, text string) *lang.Diagnostic {
	return d.Replace(s.Locate(offset), s.Node.Escape(old), s.Node.Escape(text))
}

// Escape writes text as it has to stand inside the scalar.
func (n *Node) Escape(text string) string {
	switch n.Style {
	case SingleQuoted:
		return strings.ReplaceAll(text, "'", "''")
	case DoubleQuoted:
		return strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text)
	default:
		return text
	}
}

// Locate finds the place in the file of a byte offset in a scalar's Text.
//
// The parser keeps no such map, so this walks the text and the file side by
// side. Only visible characters are matched, since YAML folds the others.
func (n *Node) Locate(offset int) lang.Pos {
	at := cursor{n.lines, n.Pos}
	switch n.Style {
	case Block:
		at.Pos = lang.Pos{Line: n.Pos.Line + 1, Col: 1}
	case SingleQuoted, DoubleQuoted:
		at.Col++
	case Plain:
	}
	for i, r := range n.Text {
		if unicode.IsSpace(r) {
			continue
		}
		if !n.skipSpace(&at) {
			return n.Pos
		}
		if i >= offset {
			break
		}
		at.Col += n.widthAt(at)
	}
	return at.Pos
}

// skipSpace moves to the next visible character, and reports whether there is one.
func (n *Node) skipSpace(at *cursor) bool {
	for at.Line <= len(at.lines) {
		r, ok := at.peek(0)
		next, more := at.peek(1)
		isEscape := n.Style == DoubleQuoted && r == '\\'
		switch {
		case !ok, isEscape && !more:
			at.Pos = lang.Pos{Line: at.Line + 1, Col: 1}
		case unicode.IsSpace(r):
			at.Col++
		case isEscape && strings.ContainsRune("ntrvf \tN_LP", next):
			at.Col += 2
		default:
			return true
		}
	}
	return false
}

// widthAt is how many characters of the file spell the one at the cursor.
func (n *Node) widthAt(at cursor) int {
	r, _ := at.peek(0)
	next, _ := at.peek(1)
	switch {
	case n.Style == SingleQuoted && r == '\'':
		return 2
	case n.Style == DoubleQuoted && r == '\\':
		return 2 + map[rune]int{'x': 2, 'u': 4, 'U': 8}[next]
	}
	return 1
}

// lines is a file, by line and character.
type lines [][]rune

func splitLines(text string) lines {
	var all lines
	for line := range strings.SplitSeq(text, "\n") {
		all = append(all, []rune(line))
	}
	return all
}

// from returns the rest of the line at pos.
func (ls lines) from(pos lang.Pos) []rune {
	if pos.Line < 1 || pos.Line > len(ls) || pos.Col < 1 || pos.Col > len(ls[pos.Line-1]) {
		return nil
	}
	return ls[pos.Line-1][pos.Col-1:]
}

type cursor struct {
	lines lines
	lang.Pos
}

func (c cursor) peek(ahead int) (rune, bool) {
	if rest := c.lines.from(c.Pos); ahead < len(rest) {
		return rest[ahead], true
	}
	return 0, false
}
