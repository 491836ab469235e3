package form

import "github.com/modctl/modctl/interp/yamltree"

// actual turns a form's path into a path in the text, which may use short forms.
// In "do: {toast: Hi}", the path do, 0, toast, text becomes do, toast.
func (e editing) actual(path yamltree.Path) (actual yamltree.Path) {
	for i, part := range path {
		n := e.Root.At(actual...)
		isShort := n != nil && (part == 0 && n.Kind != yamltree.List || n.Kind != yamltree.Map && part != "" && part == e.shorts[idOf(path[:i])])
		if !isShort {
			actual = actual.With(part)
		}
	}
	return actual
}

func (e editing) at(path yamltree.Path) *yamltree.Node { return e.Root.At(e.actual(path)...) }

// isShort reports whether the last part of a path is left out in the text.
func (e editing) isShort(path yamltree.Path) bool {
	return len(e.actual(path)) == len(e.actual(path.Parent()))
}

// lengthen writes out each short form that leaves no room for a path, and returns the actual path.
func (e editing) lengthen(path yamltree.Path) (yamltree.Path, error) {
	for i, part := range path {
		key, at := e.shorts[idOf(path[:i])], e.actual(path[:i])
		if key != "" && part != key && !canHoldKeys(e.Root.At(at...)) {
			if err := e.Nest(at, key); err != nil {
				return nil, err
			}
		}
	}
	return e.actual(path), nil
}
