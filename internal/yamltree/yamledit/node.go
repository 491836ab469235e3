// Package yamledit changes one part of a YAML text, and leaves the rest as it is. Only a [ ] or { } around
// the part may be written out in block style.
package yamledit

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/yamltree/spell"
)

// A Kind is the shape of a node.
type Kind uint8

// The kinds.
const (
	Empty Kind = iota
	Scalar
	List
	Map
)

// A Node is a value. Only those of a Doc have places.
type Node struct {
	Kind Kind
	Text string
	// Items are a list's, or a map's values. Keys are then the map's keys.
	Items, Keys []*Node
	// Shared means that an anchor or alias ties it to another place, so that it cannot be edited by itself.
	Shared bool
	// FirstLine and LastLine are those of its whole entry, with its key or dash.
	FirstLine, LastLine int

	// start and end are the offsets of the value. entry is that of its key or dash.
	start, end, entry int
	// inFlow means that it is, or stands inside, a [ ] or { }.
	inFlow bool
	// isQuoted means that it has quotes that YAML does not need. They keep a value such as "42" text.
	isQuoted bool
}

// A Path leads to a node. Each part is a key, or the index of an item.
type Path []any

// With returns a longer path.
func (p Path) With(parts ...any) Path { return slices.Concat(p, parts) }

// Parent is the path without its last part.
func (p Path) Parent() Path { return p[:len(p)-1] }

// Text returns a scalar, or an empty node for empty text.
func Text(text string) *Node {
	if text == "" {
		return new(Node)
	}
	return &Node{Kind: Scalar, Text: text}
}

// ListOf returns a list.
func ListOf(items ...*Node) *Node { return &Node{Kind: List, Items: items} }

// Pair returns a map of one entry.
func Pair(key string, value *Node) *Node { return new(Node).And(key, value) }

// And adds an entry to a map that is being made, and returns it.
func (n *Node) And(key string, value *Node) *Node {
	n.Kind, n.Keys, n.Items = Map, append(n.Keys, Text(key)), append(n.Items, value)
	return n
}

// Is reports whether the node is there, and of a kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// index finds a part of a path among the items, or returns -1.
func (n *Node) index(part any) int {
	if i, ok := part.(int); ok && n.Is(List) && i >= 0 && i < len(n.Items) {
		return i
	}
	if !n.Is(Map) {
		return -1
	}
	return slices.IndexFunc(n.Keys, func(key *Node) bool { return key.Text == part })
}

// At returns the node at a path, or nil.
func (n *Node) At(path ...any) *Node {
	for _, part := range path {
		i := n.index(part)
		if i < 0 {
			return nil
		}
		n = n.Items[i]
	}
	return n
}

// Each returns the items of a list, or the node itself as the only one. Of nothing, there are none.
func (n *Node) Each() []*Node {
	switch {
	case n == nil || n.Kind == Empty:
		return nil
	case n.Kind == List:
		return n.Items
	}
	return []*Node{n}
}

// String is a scalar's text.
func (n *Node) String() string {
	if n == nil {
		return ""
	}
	return n.Text
}

func (n *Node) isBare() bool { return n.Kind == Empty || n.Kind != Scalar && len(n.Items) == 0 }

// equal ignores places and styles, and takes an empty list or map for nothing.
func (n *Node) equal(other *Node) bool {
	return n.isBare() && other.isBare() || n.Kind == other.Kind && n.Text == other.Text &&
		slices.EqualFunc(n.Items, other.Items, (*Node).equal) && slices.EqualFunc(n.Keys, other.Keys, (*Node).equal)
}

// render writes what follows a key's colon or a dash that stands in a column, in block style.
func (n *Node) render(column int, afterDash bool) string {
	margin := strings.Repeat(" ", column+2)
	switch {
	case n.Kind == Empty:
		return ""
	case n.Kind == Scalar && n.isQuoted && !strings.Contains(n.Text, "\n"):
		return " " + spell.Quoted(n.Text)
	case n.Kind == Scalar:
		return " " + spell.Scalar(n.Text, margin)
	case len(n.Items) == 0:
		return map[Kind]string{List: " []", Map: " {}"}[n.Kind]
	case afterDash:
		return " " + n.entries(column+2)
	}
	return "\n" + margin + n.entries(column+2)
}

// entries writes those of a list or map, the first without its margin.
func (n *Node) entries(column int) string {
	lines := make([]string, len(n.Items))
	for i, item := range n.Items {
		if n.Kind == List {
			lines[i] = "-" + item.render(column, true)
		} else {
			lines[i] = spellKey(n.Keys[i].Text) + ":" + item.render(column, false)
		}
	}
	return strings.Join(lines, "\n"+strings.Repeat(" ", column))
}

func spellKey(key string) string {
	if strings.Contains(key, "\n") {
		return spell.Quoted(key)
	}
	return spell.Scalar(key, "")
}
