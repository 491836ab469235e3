package spec

import (
	"slices"

	"github.com/modctl/modctl/interp/lang"
)

// A PartKind is something that a view can show. Its key says what a part is, and its Styles may stand beside that.
type PartKind struct {
	Key
	Styles []Key
}

// PartKinds lists them all.
var PartKinds = []PartKind{
	{Key{Name: "text", Doc: "A line of text.", Example: "Hello", Set: setText}, textStyles},
	{Key{Name: "row", Form: lang.PartsForm, Doc: "Parts side by side."}, boxStyles},
	{Key{Name: "column", Form: lang.PartsForm, Doc: "Parts beneath each other."}, boxStyles},
	{Key: Key{Name: "link", Form: lang.KeysForm, Of: &link, Doc: "A link to a web page."}},
	{Key: Key{Name: "button", Form: lang.KeysForm, Of: &button, Doc: "A button that runs steps."}},
}

var (
	textStyles = []Key{
		{Name: "color", Form: lang.WordForm, Set: setColor, Doc: `Beside text: a name such as green, one from the theme such as warning, or "#ff8800".`, Example: "yellow"},
		{Name: "bold", Form: lang.WordForm, Set: setBold, Doc: "Beside text: true makes it bold.", Example: "true"},
		{Name: "dim", Form: lang.WordForm, Set: setDim, Doc: "Beside text: true makes it faint.", Example: "true"},
		{Name: "wrap", Form: lang.WordForm, Set: setWrap, Doc: "Beside text: false cuts a long line at its end, and truncate-start or truncate-middle elsewhere.", Example: "false"},
	}
	boxStyles = []Key{
		{Name: "border", Form: lang.WordForm, Set: setBorder, Doc: "Beside row or column: true draws a frame, as do round, single, double and bold.", Example: "true"},
		{Name: "gap", Form: lang.WordForm, Set: setGap, Doc: "Beside row or column: how many spaces or lines stand between its parts. 0 unless given.", Example: "1"},
	}
	link = Section{"a link", []Key{
		{Name: "label", Set: setText, Doc: "What is shown. The address unless given.", Example: "The build"},
		{Name: "url", Form: lang.AddressForm, Set: setURL, Required: true, Doc: "Where it leads.", Example: "https://example.com/builds"},
	}}
	button = Section{"a button", []Key{
		{Name: "label", Set: setText, Required: true, Doc: "What it says.", Example: "Ask for a review"},
		{Name: "key", Form: lang.WordForm, Set: setHotkey, Doc: "One letter or digit that presses it while its view has the keyboard.", Example: "r"},
		{Name: "do", Form: lang.StepsForm, Required: true, Doc: "The steps that it runs."},
	}}
)

// Part is one item of show, row or column.
var Part = func() Section {
	s := Section{What: "a part"}
	for _, kind := range PartKinds {
		s.Keys = append(s.Keys, kind.Key)
	}
	for _, kind := range PartKinds {
		s.Keys = append(s.Keys, slices.DeleteFunc(slices.Clone(kind.Styles), func(style Key) bool { return s.Has(style.Name) })...)
	}
	s.Keys = append(s.Keys, when, unless, loop)
	return s
}()

// FindPartKind returns the named one, or nil.
func FindPartKind(name string) *PartKind {
	if i := slices.IndexFunc(PartKinds, func(k PartKind) bool { return k.Name == name }); i >= 0 {
		return &PartKinds[i]
	}
	return nil
}

// PartKindsWith names the kinds beside which a style may stand, or all of them for "".
func PartKindsWith(style string) (names []string) {
	for _, kind := range PartKinds {
		if style == "" || (Section{Keys: kind.Styles}).Has(style) {
			names = append(names, kind.Name)
		}
	}
	return names
}

// Find returns its own key, a style, or a key beneath its own.
func (k *PartKind) Find(name string) *Key {
	if k.Of != nil && k.Of.Has(name) {
		return k.Of.Find(name)
	}
	return Part.Find(name)
}
