// Package yamltree reads YAML into a tree in which every character can be traced to its line and column.
// Repair reports and mends mistakes in the syntax, and a Doc changes one part of a text and leaves the rest as it is.
package yamltree

import (
	"slices"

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
	// Shared means that it cannot be edited by itself, as when an alias repeats it.
	Shared bool
	// Extent is set only in a Doc.
	Extent

	lines lines
}

// A Pair is one entry of a map.
type Pair struct {
	Key, Value *Node
}

// A Path leads to a node. Each part is a key, or the index of an item.
type Path []any

// With returns a longer path.
func (p Path) With(parts ...any) Path { return slices.Concat(p, parts) }

// Parent is the path without its last part.
func (p Path) Parent() Path { return p[:len(p)-1] }

// ScalarOf returns a scalar, or an empty node for empty text.
func ScalarOf(text string) *Node {
	if text == "" {
		return new(Node)
	}
	return &Node{Kind: Scalar, Text: text}
}

// ListOf returns a list.
func ListOf(items ...*Node) *Node { return &Node{Kind: List, Items: items} }

// MapOf returns a map of one entry.
func MapOf(key string, value *Node) *Node { return new(Node).Add(key, value) }

// Add adds an entry to a map that is being made, and returns the map.
func (n *Node) Add(key string, value *Node) *Node {
	n.Kind, n.Pairs = Map, append(n.Pairs, Pair{ScalarOf(key), value})
	return n
}

// Is reports whether the node is there, and of a kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// String is a scalar's text, and empty for nil.
func (n *Node) String() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// Get returns the value of a key, or nil. n may be nil.
func (n *Node) Get(key string) *Node {
	if i := n.index(key); i >= 0 {
		return n.Pairs[i].Value
	}
	return nil
}

// KeyPos is where a key is written, or else where the map starts.
func (n *Node) KeyPos(key string) lang.Pos {
	if i := n.index(key); i >= 0 {
		return n.Pairs[i].Key.Pos
	}
	return n.Pos
}

// At returns the node at a path, or nil.
func (n *Node) At(path ...any) *Node {
	for _, part := range path {
		i := n.index(part)
		if i < 0 {
			return nil
		}
		n = n.Children()[i]
	}
	return n
}

func (n *Node) index(part any) int {
	if i, ok := part.(int); ok && n.Is(List) && i >= 0 && i < len(n.Items) {
		return i
	}
	if !n.Is(Map) {
		return -1
	}
	return slices.IndexFunc(n.Pairs, func(p Pair) bool { return p.Key.Text == part })
}

// Children returns a list's items, or a map's values.
func (n *Node) Children() []*Node {
	children := slices.Clip(n.Items)
	for _, pair := range n.Pairs {
		children = append(children, pair.Value)
	}
	return children
}

// Each returns the items of a list, or the node itself as the only one. Of nil there are none.
func (n *Node) Each() []*Node {
	switch {
	case n == nil:
		return nil
	case n.Kind == List:
		return n.Items
	}
	return []*Node{n}
}

// IsBare reports whether the node is missing or nothing, or an empty list or map.
func (n *Node) IsBare() bool { return n == nil || n.Kind != Scalar && len(n.Items)+len(n.Pairs) == 0 }
