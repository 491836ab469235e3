package yamledit

import (
	"errors"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/yamltree/spell"
)

// ErrByHand is for an edit that cannot be made without risk to the rest.
var ErrByHand = errors.New("this part is written in a way that the form cannot change safely; change it in the YAML")

// splice replaces text, but only if the result reads as the tree does once change has been made to it.
func (d *Doc) splice(from, to int, text string, change func(root *Node)) error {
	expected, _ := Parse(d.text) // It has parsed before.
	change(expected.Root)
	changed, err := Parse(d.text[:from] + text + d.text[to:])
	if err != nil || !changed.Root.equal(expected.Root) {
		return ErrByHand
	}
	changed.isUnended = d.isUnended && !strings.HasSuffix(lastLeaf(changed.Root).Text, "\n")
	*d = *changed
	return nil
}

func lastLeaf(n *Node) *Node {
	for len(n.Items) > 0 {
		n = n.Items[len(n.Items)-1]
	}
	return n
}

// editable returns the node at a path. Whatever [ ] or { } is around it has then been written out in block style.
func (d *Doc) editable(path Path) (*Node, error) {
	if n := d.Root.At(path...); n == nil || n.Shared {
		return nil, ErrByHand
	}
	for i := range len(path) + 1 {
		if n := d.Root.At(path[:i]...); n.inFlow {
			source := d.text[n.start:n.end]
			if i == 0 || n.hasShared() || strings.Count(source, "#") > strings.Count(n.render(0, false), "#") {
				return nil, ErrByHand
			}
			value := n
			if n.isBare() {
				value = new(Node)
			}
			err := d.replace(path[:i], value)
			return d.Root.At(path...), err
		}
	}
	return d.Root.At(path...), nil
}

func (n *Node) hasShared() bool { return n.Shared || slices.ContainsFunc(n.Items, (*Node).hasShared) }

// opening is the offset just past an entry's colon or dash.
func (d *Doc) opening(path Path) int {
	parent := d.Root.At(path.Parent()...)
	i := parent.index(path[len(path)-1])
	if parent.Kind == List {
		return parent.Items[i].entry + 1
	}
	return parent.Keys[i].end + strings.IndexByte(d.text[parent.Keys[i].end:], ':') + 1
}

// replace puts a value in the place of another, and keeps the comments on its first line.
func (d *Doc) replace(path Path, value *Node) error {
	old, parent := d.Root.At(path...), d.Root.At(path.Parent()...)
	change := func(root *Node) { *root.At(path...) = *value }
	from, to := d.opening(path), old.end
	if old.Kind == Empty {
		to = from
	}
	first, more, isSeveral := strings.Cut(value.render(d.column(old.entry), parent.Kind == List), "\n")
	comment := d.text[to:d.lineEnd(to)]
	if head := d.text[from:d.lineEnd(from)]; to > d.lineEnd(from) && strings.Contains(head, " #") && !strings.ContainsAny(head, `"'`) {
		_, note, _ := strings.Cut(head, " #")
		comment = " #" + note + comment
	}
	if first += comment; isSeveral {
		first += "\n" + more
	}
	return d.splice(from, d.lineEnd(to), first, change)
}

// Set gives a path a value, and makes the maps on the way to it. A new key goes before the first of those that follow it.
func (d *Doc) Set(path Path, value *Node, follow ...string) error {
	old := d.Root.At(path...)
	switch {
	case len(path) == 0 || old != nil && old.Shared:
		return ErrByHand
	case old == nil:
		key, isKey := path[len(path)-1].(string)
		if parent := d.Root.At(path.Parent()...); !isKey {
			return ErrByHand
		} else if len(path) > 1 && (parent == nil || parent.isBare()) {
			return d.Set(path.Parent(), Pair(key, value))
		}
		return d.addPair(path.Parent(), key, value, follow)
	case old.equal(value):
		return nil
	case old.Kind == Scalar && old.inFlow && value.Kind <= Scalar:
		text := spell.Quoted(value.Text)
		if value.Text != "" && !old.isQuoted && !strings.ContainsAny(value.Text, ",[]{}?:\n") {
			text = spell.Scalar(value.Text, "")
		}
		return d.splice(old.start, old.end, text, func(root *Node) { *root.At(path...) = Node{Kind: Scalar, Text: value.Text} })
	}
	if _, err := d.editable(path.Parent()); err != nil {
		return err
	}
	if value.Kind == Scalar {
		value = &Node{Kind: Scalar, Text: value.Text, isQuoted: old.isQuoted}
	}
	return d.replace(path, value)
}

// headOf is where an entry's line starts, or that of the comments right above it.
func (d *Doc) headOf(n *Node) int {
	start := d.lineStart(n.entry)
	for start > 0 && strings.HasPrefix(d.text[d.lineStart(start-1):], strings.Repeat(" ", d.column(n.entry))+"#") {
		start = d.lineStart(start - 1)
	}
	return start
}

// tailOf is where the line after an entry starts.
func (d *Doc) tailOf(n *Node) int { return d.lineEnd(max(n.end, n.entry)) + 1 }

// sharesLine reports whether an entry follows a dash.
func (d *Doc) sharesLine(n *Node) bool {
	return strings.TrimSpace(d.text[d.lineStart(n.entry):n.entry]) != ""
}

func (d *Doc) addPair(path Path, key string, value *Node, follow []string) error {
	parent, err := d.editable(path)
	if err != nil || parent.Kind != Map && parent.Kind != Empty {
		return ErrByHand
	}
	i := slices.IndexFunc(parent.Keys, func(k *Node) bool { return slices.Contains(follow, k.Text) })
	if i < 0 {
		i = len(parent.Keys)
	}
	change := func(root *Node) {
		n := root.At(path...)
		n.Kind, n.Keys, n.Items = Map, slices.Insert(n.Keys, i, Text(key)), slices.Insert(n.Items, i, value)
	}
	if parent.Kind == Empty {
		return d.splice(len(d.text), len(d.text), Pair(key, value).entries(0)+"\n", change)
	}
	first := parent.Items[0]
	margin, text := strings.Repeat(" ", d.column(first.entry)), Pair(key, value).entries(d.column(first.entry))
	if i == 0 {
		return d.splice(first.entry, first.entry, text+"\n"+margin, change)
	}
	at := d.tailOf(parent.Items[i-1])
	if len(path) == 0 && value.Kind > Scalar {
		text = "\n" + text
	}
	return d.splice(at, at, margin+text+"\n", change)
}

// Append adds an item to a list. It makes one of nothing, or of a single value. With isSpaced, a blank line goes before the item.
func (d *Doc) Append(path Path, item *Node, isSpaced bool, follow ...string) error {
	if old := d.Root.At(path...); old == nil || old.isBare() {
		return d.Set(path, ListOf(item), follow...)
	} else if old.Kind != List {
		if err := d.Nest(path, ""); err != nil {
			return err
		}
	}
	list, err := d.editable(path)
	if err != nil {
		return err
	}
	last := list.Items[len(list.Items)-1]
	text := strings.Repeat(" ", d.column(last.entry)) + ListOf(item).entries(d.column(last.entry)) + "\n"
	if isSpaced {
		text = "\n" + text
	}
	return d.splice(d.tailOf(last), d.tailOf(last), text, func(root *Node) {
		root.At(path...).Items = append(root.At(path...).Items, item)
	})
}

// Nest moves a value one level down: under a key, or with no key into a list.
func (d *Doc) Nest(path Path, key string) error {
	old, err := d.editable(path)
	if err != nil {
		return err
	}
	nested := ListOf(old)
	if key != "" {
		nested = Pair(key, old)
	}
	if old.Kind <= Scalar || old.isBare() {
		return d.replace(path, nested)
	}
	// Its lines are moved as they are, for the sake of their comments.
	from, to := d.lineStart(old.start), d.tailOf(old)-1
	column, lines := d.column(old.Items[0].entry), strings.Split(d.text[from:to], "\n")
	wanted := max(column, d.column(old.entry)+2)
	for i, line := range lines {
		if line != "" {
			lines[i] = strings.Repeat(" ", wanted-column+2) + line
		}
	}
	if margin := strings.Repeat(" ", wanted); key == "" {
		lines[0] = margin + "- " + strings.TrimLeft(lines[0], " ")
	} else {
		lines[0] = margin + spellKey(key) + ":\n" + lines[0]
	}
	return d.splice(from, to, strings.Join(lines, "\n"), func(root *Node) { *root.At(path...) = *nested })
}
