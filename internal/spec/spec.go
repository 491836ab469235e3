// Package spec lists the keys of a manifest, apart from those of its actions.
// The checker, the schema and the reference pages all derive from it.
package spec

import "slices"

// A Section is a place in a manifest that takes a fixed set of keys.
type Section struct {
	// What names it in a sentence.
	What string
	Keys []Key
}

// A Key is one entry of a section.
type Key struct {
	Name  string
	Shape Shape
	Doc   string
	// Example is a value as it would be typed.
	Example string
	Choices []string
	// Pattern is a regular expression that a Word must match.
	Pattern string
	// Required keys must be given.
	Required bool
	// Entry describes each entry of a Named key, whose Pattern is then that of the names.
	Entry *Key
	// Of is the section that a key of the shape Keys holds.
	Of *Section
}

// A Shape is what a key's value looks like.
type Shape uint8

// The shapes.
const (
	// Text is one value, of any words.
	Text Shape = iota
	// Texts is one value, or a list of them.
	Texts
	// List is a list of values.
	List
	// Word is one value without spaces, such as a name or one of the Choices.
	Word
	// Words is one word, or a list of them.
	Words
	// Count is a whole number from 1.
	Count
	Switch
	Events
	Conditions
	Steps
	Hooks
	// Loop is "x in EXPR", and Duration a length of time.
	Loop
	Duration
	// Nodes is a list of a view's parts.
	Nodes
	// Keys has the keys of the Of section.
	Keys
	// Named has entries under names of the author's choosing, each of the Entry shape.
	Named
	// Data is any YAML, and JSONSchema a JSON Schema.
	Data
	JSONSchema
)

// Find returns the named key, or nil.
func (s Section) Find(name string) *Key {
	if i := slices.IndexFunc(s.Keys, func(k Key) bool { return k.Name == name }); i >= 0 {
		return &s.Keys[i]
	}
	return nil
}

// Has reports whether the section has the named key.
func (s Section) Has(name string) bool { return s.Find(name) != nil }

// Names lists the keys in order.
func (s Section) Names() []string {
	names := make([]string, len(s.Keys))
	for i, key := range s.Keys {
		names[i] = key.Name
	}
	return names
}

// The forms of names and versions.
const (
	NamePattern    = `^[a-z0-9]+(-[a-z0-9]+)*$`
	VersionPattern = `^[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?$`
	// IdentifierPattern is that of a name in expressions, and LabelPattern that of a command, tool or view.
	IdentifierPattern = `^[A-Za-z_][A-Za-z0-9_]*$`
	LabelPattern      = `^[A-Za-z0-9_-]{1,64}$`
)
