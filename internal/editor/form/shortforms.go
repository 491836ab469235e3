package form

import "github.com/modctl/modctl/internal/yamltree"

// shortKey is the one that an action's short form fills, if the path ends at an action.
func (e editing) shortKey(path yamltree.Path) string {
	if len(path) < 2 {
		return ""
	}
	_, inList := path[len(path)-2].(int)
	if action := e.action(path[len(path)-1]); inList && action != nil && len(action.Keys) > 0 && !action.Whole {
		return action.Keys[0].Name
	}
	return ""
}

// actual leaves out of a form's path the parts that the text has in short.
func (e editing) actual(path yamltree.Path) (actual yamltree.Path) {
	for i, part := range path {
		n := e.Root.At(actual...)
		isShort := n != nil && (part == 0 && n.Kind != yamltree.List || n.Kind != yamltree.Map && part == e.shortKey(path[:i]))
		if !isShort {
			actual = actual.With(part)
		}
	}
	return actual
}

func (e editing) at(path yamltree.Path) *yamltree.Node { return e.Root.At(e.actual(path)...) }

// lengthen is actual, once every action on the way has the form that the path needs.
func (e editing) lengthen(path yamltree.Path) (yamltree.Path, error) {
	for i, part := range path {
		key, at := e.shortKey(path[:i]), e.actual(path[:i])
		if n := e.Root.At(at...); key != "" && part != key && n != nil && n.Kind != yamltree.Map && n.Kind != yamltree.Empty {
			if err := e.Nest(at, key); err != nil {
				return nil, err
			}
		}
	}
	return e.actual(path), nil
}
