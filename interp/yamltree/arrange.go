package yamltree

import (
	"slices"
	"strings"
)

// entryAt returns a list or map in block style, and the index in it of the path's last part.
func (d *Doc) entryAt(path Path) (parent *Node, i int, err error) {
	if len(path) == 0 || d.Root.At(path...) == nil {
		return nil, 0, ErrByHand
	}
	if parent, err = d.editable(path.Parent()); err != nil {
		return nil, 0, err
	}
	return parent, parent.index(path[len(path)-1]), nil
}

// Remove takes an entry out, with the comments above an item. Those above a key may be about more than that, and stay.
func (d *Doc) Remove(path Path) error {
	parent, i, err := d.entryAt(path)
	if err != nil {
		return err
	}
	change := func(root *Node) {
		if n := root.At(path.Parent()...); n.Kind == Map {
			n.Pairs = slices.Delete(n.Pairs, i, i+1)
		} else {
			n.Items = slices.Delete(n.Items, i, i+1)
		}
	}
	siblings := parent.Children()
	n := siblings[i]
	from, to := d.lineStart(n.entry), d.tailOf(n)
	switch {
	case d.sharesLine(n) && len(siblings) == 1:
		return d.splice(n.entry-1, to-1, "", change)
	case d.sharesLine(n):
		// The next key moves up beside the dash, and its comments above that.
		next := siblings[1]
		return d.splice(from, next.entry, strings.TrimLeft(d.text[to:d.lineStart(next.entry)], "\n")+d.text[from:n.entry], change)
	case parent.Kind == List:
		from = d.headOf(n)
	}
	isLast := i == len(siblings)-1
	if hasGap := from > 1 && d.text[from-2] == '\n'; hasGap && (isLast || strings.HasPrefix(d.text[to:], "\n")) {
		from--
	} else if !isLast && i == 0 && strings.HasPrefix(d.text[to:], "\n") {
		to++
	}
	return d.splice(from, to, "", change)
}

// Swap exchanges an item with the one after it. Each takes its comments along.
func (d *Doc) Swap(path Path) error {
	list, i, err := d.entryAt(path)
	if err != nil || list.Kind != List || i+1 == len(list.Items) {
		return ErrByHand
	}
	a, b := list.Items[i], list.Items[i+1]
	from, gap, middle, to := d.headOf(a), d.tailOf(a), max(d.headOf(b), d.tailOf(a)), d.tailOf(b)
	return d.splice(from, to, d.text[middle:to]+d.text[gap:middle]+d.text[from:gap], func(root *Node) {
		items := root.At(path.Parent()...).Items
		items[i], items[i+1] = items[i+1], items[i]
	})
}

// Rename changes a key.
func (d *Doc) Rename(path Path, key string) error {
	parent, i, err := d.entryAt(path)
	if err != nil || parent.Kind != Map {
		return ErrByHand
	}
	old := parent.Pairs[i].Key
	return d.splice(old.start, old.end, formatKey(key), func(root *Node) { root.At(path.Parent()...).Pairs[i].Key = ScalarOf(key) })
}
