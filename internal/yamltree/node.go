// Package yamltree reads YAML into a tree in which every value, and every
// character inside a value, can be traced to its line and column.
package yamltree

import (
	"strings"
	"unicode"

	"github.com/modctl/modctl/interp/lang"
)

// A Kind is the shape of a node.
type Kind uint8

// The kinds. Broken stands where a problem has been reported already.
const (
	Empty Kind = iota
	Scalar
	List
	Map
	Broken
)

// String names the kind as it reads in a sentence.
func (k Kind) String() string {
	return [...]string{"nothing", "a single value", "a list", "a group of keys", "a mistake"}[k]
}

// A Style is how a scalar is written.
type Style uint8

// The styles.
const (
	Plain Style = iota
	SingleQuoted
	DoubleQuoted
	Block
)

// A Node is a YAML value, with aliases and merge keys expanded.
type Node struct {
	Kind Kind
	Pos  lang.Pos

	// Text is a scalar as written, without quotes: 1.10 and no stay as they are.
	Text  string
	Style Style
	Items []*Node
	Pairs []Pair

	lines lines
}

// A Pair is one entry of a map.
type Pair struct {
	Key, Value *Node
}

// Get returns the value of a key, or nil.
func (n *Node) Get(key string) *Node {
	for _, pair := range n.Pairs {
		if pair.Key.Text == key {
			return pair.Value
		}
	}
	return nil
}

// Each returns the items of a list, or the node itself as the only one.
func (n *Node) Each() []*Node {
	if n.Kind == List {
		return n.Items
	}
	return []*Node{n}
}

// Spell writes text as it has to stand inside the scalar.
func (n *Node) Spell(text string) string {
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
