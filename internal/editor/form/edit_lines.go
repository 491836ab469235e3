package form

import (
	"cmp"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/yamltree"
)

// setLines changes only the items that differ, so that the others keep their comments.
func (e editing) setLines(path yamltree.Path, value string) error {
	old := e.at(path)
	var want []string
	for line := range strings.SplitSeq(value, "\n") {
		// An item that was written with spaces around it keeps them.
		if !slices.ContainsFunc(old.Each(), func(item *yamltree.Node) bool { return item.Text == line }) {
			line = strings.TrimSpace(line)
		}
		if line != "" {
			want = append(want, line)
		}
	}
	switch f := e.fields[idOf(path)]; {
	case len(want) == 0 && f.isList && f.stays:
		return e.put(path, yamltree.ListOf())
	case len(want) == 0, len(want) == 1 && !old.Is(yamltree.List) && !f.isList:
		return e.set(path, strings.Join(want, ""))
	}
	have := itemsOf(old)
	// kept counts the items at the end that stay as they are.
	kept := 0
	for kept < min(len(have), len(want)) && have[len(have)-1-kept].Text == want[len(want)-1-kept] {
		kept++
	}
	var errs []error
	for i := len(have) - kept - 1; i >= len(want)-kept; i-- {
		errs = append(errs, e.Remove(e.actual(path.With(i))))
	}
	for i, line := range want[:len(want)-kept] {
		if i < len(have)-kept {
			errs = append(errs, e.Set(e.actual(path.With(i)), yamltree.ScalarOf(line)))
			continue
		}
		errs = append(errs, e.append(path, yamltree.ScalarOf(line)))
		for at := i + kept - 1; at >= i; at-- {
			errs = append(errs, e.Swap(e.actual(path.With(at))))
		}
	}
	return cmp.Or(errs...)
}
