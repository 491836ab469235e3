package yamltree

import (
	"errors"
	"slices"
	"strings"
)

// ErrByHand is for an edit that cannot be made without risk to the rest.
var ErrByHand = errors.New("this part is written in a way that the form cannot change safely; change it in the YAML")

// splice replaces the text between two offsets. change makes the same edit in a copy of the tree,
// and the new text is kept only if it parses to that copy.
func (d *Doc) splice(from, to int, text string, change func(root *Node)) error {
	expected, _ := Open(d.text) // It has parsed before.
	change(expected.Root)
	changed, err := Open(d.text[:from] + text + d.text[to:])
	if err != nil || !changed.Root.equal(expected.Root) {
		return ErrByHand
	}
	changed.isUnended = d.isUnended && !strings.HasSuffix(lastLeaf(changed.Root).Text, "\n")
	*d = *changed
	return nil
}

// equal ignores places and styles, and takes an empty list or map for nothing.
func (n *Node) equal(other *Node) bool {
	equalPairs := func(a, b Pair) bool { return a.Key.Text == b.Key.Text && a.Value.equal(b.Value) }
	return n.IsBare() && other.IsBare() || n.Kind == other.Kind && n.Text == other.Text &&
		slices.EqualFunc(n.Items, other.Items, (*Node).equal) && slices.EqualFunc(n.Pairs, other.Pairs, equalPairs)
}

func lastLeaf(n *Node) *Node {
	if children := n.Children(); len(children) > 0 {
		return lastLeaf(children[len(children)-1])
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
			if i == 0 || n.hasShared() || strings.Count(source, "#") > strings.Count(n.format(0, false), "#") {
				return nil, ErrByHand
			}
			value := n
			if n.IsBare() {
				value = new(Node)
			}
			err := d.replace(path[:i], value)
			return d.Root.At(path...), err
		}
	}
	return d.Root.At(path...), nil
}

func (n *Node) hasShared() bool {
	return n.Shared || slices.ContainsFunc(n.Children(), (*Node).hasShared)
}

// opening is the offset just past an entry's colon or dash.
func (d *Doc) opening(path Path) int {
	parent := d.Root.At(path.Parent()...)
	i := parent.index(path[len(path)-1])
	if parent.Kind == List {
		return parent.Items[i].entry + 1
	}
	end := parent.Pairs[i].Key.end
	return end + strings.IndexByte(d.text[end:], ':') + 1
}

// replace puts a value in the place of another, and keeps the comments on its first line.
func (d *Doc) replace(path Path, value *Node) error {
	old, parent := d.Root.At(path...), d.Root.At(path.Parent()...)
	change := func(root *Node) { *root.At(path...) = *value }
	from, to := d.opening(path), old.end
	if old.Kind == Empty && old.Text == "" {
		to = from
	}
	first, more, isSeveral := strings.Cut(value.format(d.column(old.entry), parent.Kind == List), "\n")
	comment := d.text[to:d.lineEnd(to)]
	if head := d.text[from:d.lineEnd(from)]; to > d.lineEnd(from) && strings.Contains(head, " #") && !strings.ContainsAny(head, `"'`) {
		_, note, _ := strings.Cut(head, " #")
		comment = " #" + note + comment
	}
	first += comment
	if isSeveral {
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
		if !isKey {
			return ErrByHand
		}
		if len(path) > 1 && d.Root.At(path.Parent()...).IsBare() {
			return d.Set(path.Parent(), MapOf(key, value))
		}
		return d.addPair(path.Parent(), key, value, follow)
	case old.equal(value):
		return nil
	case old.Kind == Scalar && value.Kind <= Scalar && (old.inFlow || old.Style != Block && isOneLine(value.Text) && isOneLine(d.text[old.start:old.end])):
		return d.splice(old.start, old.end, old.formatInPlace(value.Text), func(root *Node) { *root.At(path...) = Node{Kind: Scalar, Text: value.Text} })
	}
	if _, err := d.editable(path.Parent()); err != nil {
		return err
	}
	if value.Kind == Scalar && old.hasSpareQuotes() {
		value = &Node{Kind: Scalar, Text: value.Text, Style: old.Style}
	}
	return d.replace(path, value)
}

func isOneLine(text string) bool { return text != "" && !strings.Contains(text, "\n") }

// formatInPlace writes another text for a scalar, on one line and with the quotes that the author chose.
func (n *Node) formatInPlace(text string) string {
	switch {
	case n.hasSpareQuotes() && n.Style == SingleQuoted && !strings.ContainsFunc(text, isHidden):
		return "'" + n.Escape(text) + "'"
	case n.hasSpareQuotes() || !isOneLine(text) || n.inFlow && strings.ContainsAny(text, ",[]{}?:"):
		return quote(text)
	}
	return FormatScalar(text, "")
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

func (d *Doc) addPair(path Path, key string, value *Node, follow []string) (err error) {
	// The { } of a whole file stays, as long as the value fits in.
	parent := d.Root
	if len(path) > 0 || !parent.inFlow || value.Kind != Scalar || parent.IsBare() {
		parent, err = d.editable(path)
	}
	if err != nil || parent.Kind != Map && parent.Kind != Empty {
		return ErrByHand
	}
	i := slices.IndexFunc(parent.Pairs, func(p Pair) bool { return parent.inFlow || slices.Contains(follow, p.Key.Text) })
	if i < 0 {
		i = len(parent.Pairs)
	}
	change := func(root *Node) {
		n := root.At(path...)
		n.Kind, n.Pairs = Map, slices.Insert(n.Pairs, i, Pair{ScalarOf(key), value})
	}
	if parent.Kind == Empty {
		return d.splice(len(d.text), len(d.text), MapOf(key, value).formatEntries(0)+"\n", change)
	}
	first := parent.Pairs[0].Value
	if parent.inFlow {
		return d.splice(first.entry, first.entry, formatKey(key)+": "+parent.formatInPlace(value.Text)+", ", change)
	}
	margin, text := strings.Repeat(" ", d.column(first.entry)), MapOf(key, value).formatEntries(d.column(first.entry))
	if i == 0 {
		return d.splice(first.entry, first.entry, text+"\n"+margin, change)
	}
	at := d.tailOf(parent.Pairs[i-1].Value)
	if len(path) == 0 && value.Kind > Scalar {
		text = "\n" + text
	}
	return d.splice(at, at, margin+text+"\n", change)
}

// Append adds an item to a list. It makes one of nothing, or of a single value. With isSpaced, a blank line goes before the item.
func (d *Doc) Append(path Path, item *Node, isSpaced bool, follow ...string) error {
	if old := d.Root.At(path...); old.IsBare() {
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
	text := strings.Repeat(" ", d.column(last.entry)) + ListOf(item).formatEntries(d.column(last.entry)) + "\n"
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
		nested = MapOf(key, old)
	}
	if old.Kind <= Scalar || old.IsBare() {
		return d.replace(path, nested)
	}
	// Its lines are moved as they are, for the sake of their comments.
	from, to := d.lineStart(old.start), d.tailOf(old)-1
	column, lines := d.column(old.Children()[0].entry), strings.Split(d.text[from:to], "\n")
	wanted := max(column, d.column(old.entry)+2)
	for i, line := range lines {
		if line != "" {
			lines[i] = strings.Repeat(" ", wanted-column+2) + line
		}
	}
	if margin := strings.Repeat(" ", wanted); key == "" {
		lines[0] = margin + "- " + strings.TrimLeft(lines[0], " ")
	} else {
		lines[0] = margin + formatKey(key) + ":\n" + lines[0]
	}
	return d.splice(from, to, strings.Join(lines, "\n"), func(root *Node) { *root.At(path...) = *nested })
}
