package lang

import "slices"

// A Kind is the broad sort of a value.
type Kind uint8

// The kinds. Unknown fits wherever another is expected.
const (
	Unknown Kind = iota
	Text
	Number
	Switch
	List
	Object
	Nothing
)

// String names the kind as it reads in a sentence.
func (k Kind) String() string {
	return [...]string{"a value", "text", "a number", "true or false", "a list", "a group of fields", "nil"}[k]
}

// A Taint marks values that may not go everywhere.
type Taint uint8

// The taints.
const (
	// Private derives from prompt, command or tool text, or from the environment.
	Private Taint = 1 << iota
	// Secret derives from a secret option.
	Secret
)

// A Type is what is known about a value before the mod runs.
type Type struct {
	Kind  Kind  `json:",omitzero"`
	Taint Taint `json:",omitzero"`
	// Choices lists the values that text is known to take.
	Choices []string `json:",omitzero"`
	// Usual lists values that text often takes, by which to tell a misspelling.
	Usual []string `json:",omitzero"`
	// NeverNil means that it reads as empty when absent.
	NeverNil bool `json:",omitzero"`
	// IsCommand marks a list that is the words of one command.
	IsCommand bool `json:",omitzero"`
	// Item is the type of a list's items, or of an object's undeclared fields.
	// An object without one has only its Fields.
	Item   *Type   `json:",omitzero"`
	Fields []Field `json:",omitzero"`
}

// A Field is a named part of an object.
type Field struct {
	Name string
	Type Type
	Doc  string `json:"-"`
	// NilWhenAbsent overrides the rule that absent text, switches and lists
	// read as empty.
	NilWhenAbsent bool `json:",omitzero"`
}

// Type returns the plain type of this kind.
func (k Kind) Type() Type { return Type{Kind: k} }

// Field declares a field of this kind.
func (k Kind) Field(name, doc string) Field { return k.Type().Named(name, doc) }

// Named declares a field of this type.
func (t Type) Named(name, doc string) Field { return Field{Name: name, Type: t, Doc: doc} }

// ListOf returns the type of a list of items.
func ListOf(item Type) Type { return Type{Kind: List, Item: &item} }

// ObjectOf returns the type of an object with just these fields.
func ObjectOf(fields ...Field) Type { return Type{Kind: Object, Fields: fields} }

// OneOf returns the type of text that is one of the choices.
func OneOf(choices ...string) Type { return Type{Kind: Text, Choices: choices} }

// Tainted returns t with a taint added.
func (t Type) Tainted(taint Taint) Type {
	t.Taint |= taint
	return t
}

// DeepTaint is the taint of the value as a whole, its parts included.
func (t Type) DeepTaint() Taint {
	taint := t.Taint
	if t.Item != nil {
		taint |= t.Item.DeepTaint()
	}
	for _, f := range t.Fields {
		taint |= f.Type.DeepTaint()
	}
	return taint
}

// Lookup finds a declared field.
func (t Type) Lookup(name string) (Field, bool) {
	if i := slices.IndexFunc(t.Fields, func(f Field) bool { return f.Name == name }); i >= 0 {
		return t.Fields[i], true
	}
	return Field{}, false
}

// FieldNames lists the declared fields in order.
func (t Type) FieldNames() []string {
	names := make([]string, len(t.Fields))
	for i, f := range t.Fields {
		names[i] = f.Name
	}
	return names
}

// Or returns the type of a value that has type t or type u.
func (t Type) Or(u Type) Type {
	switch {
	case t.Kind == Nothing:
		u.NeverNil = false
		return u
	case u.Kind == Nothing:
		t.NeverNil = false
		return t
	case t.Kind != u.Kind:
		return Type{Taint: t.DeepTaint() | u.DeepTaint()}
	}
	either := Type{Kind: t.Kind, Taint: t.Taint | u.Taint, Usual: t.Usual, Item: t.Item, Fields: slices.Clone(t.Fields)}
	if t.Choices != nil && u.Choices != nil {
		either.Choices = slices.Concat(t.Choices, u.Choices)
		slices.Sort(either.Choices)
		either.Choices = slices.Compact(either.Choices)
	}
	if u.Item != nil {
		item := *u.Item
		if t.Item != nil {
			item = t.Item.Or(item)
		}
		either.Item = &item
	}
	for _, f := range u.Fields {
		if i := slices.IndexFunc(either.Fields, func(g Field) bool { return g.Name == f.Name }); i >= 0 {
			either.Fields[i].Type = either.Fields[i].Type.Or(f.Type)
		} else {
			either.Fields = append(either.Fields, f)
		}
	}
	return either
}

// SpreadTaint returns the types, each with the taint of them all. It is the
// safe guess where values pass between them in ways too long to follow.
func SpreadTaint(types map[string]Type) map[string]Type {
	var all Taint
	for _, t := range types {
		all |= t.DeepTaint()
	}
	spread := make(map[string]Type, len(types))
	for name, t := range types {
		spread[name] = t.Tainted(all)
	}
	return spread
}
