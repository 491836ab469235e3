package eval

import "github.com/modctl/modctl/interp/lang"

// Fits reports whether a value of a type may be of the wanted kind.
func Fits(t lang.Type, want lang.Kind) bool {
	return t.Kind == want || t.Kind == lang.Unknown || t.Kind == lang.Nothing || want == lang.Unknown
}

// ItemOf is the type of any one item of a list.
func ItemOf(list lang.Type) lang.Type {
	if list.Kind == lang.List && list.Item != nil {
		return list.Item.Tainted(list.Taint)
	}
	return lang.Type{Taint: list.DeepTaint()}
}

// FieldOf is the type of any one field of an object.
func FieldOf(group lang.Type) lang.Type {
	if group.Kind == lang.Object && group.Item != nil && len(group.Fields) == 0 {
		return PartOf(group)
	}
	return lang.Type{Taint: group.DeepTaint()}
}

// PartOf is the type of t's Item. A count gives away nothing of the name that it is kept under.
func PartOf(t lang.Type) lang.Type {
	if t.Kind == lang.Object && (t.Item.Kind == lang.Number || t.Item.Kind == lang.Switch) {
		return *t.Item
	}
	return t.Item.Tainted(t.Taint)
}
