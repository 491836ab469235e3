package form

import "github.com/modctl/modctl/interp/yamltree"

// actual leaves out of a form's path the parts that the text has in short.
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

// lengthen is actual, once all on the way has the form that the path needs.
func (e editing) lengthen(path yamltree.Path) (yamltree.Path, error) {
	for i, part := range path {
		key, at := e.shorts[idOf(path[:i])], e.actual(path[:i])
		if n := e.Root.At(at...); key != "" && part != key && n != nil && n.Kind != yamltree.Map && n.Kind != yamltree.Empty {
			if err := e.Nest(at, key); err != nil {
				return nil, err
			}
		}
	}
	return e.actual(path), nil
}
