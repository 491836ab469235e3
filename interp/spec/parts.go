package spec

import (
	"slices"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A PartKind is something that a view can show. Its key says what a part is, and its Styles may stand beside that.
type PartKind struct {
	Key
	Styles []Key
}

// A Draft is a part with its keys filled in. The engine makes meters and their like out of plainer nodes.
type Draft struct {
	protocol.Node
	Amount, Max float64
	Amounts     []float64
	Colors      map[string]any
	Old, New    string
	// Columns and Rows are the size of a grid, and X and Y the place of a cell.
	Columns, Rows, X, Y int
	Parts               []Draft
}

// PartKinds lists them all.
var PartKinds = []PartKind{
	partKind(Key{Name: "text", Doc: "A line of text.", Example: "Hello", Set: setText}, textStyles...),
	partKind(Key{Name: "row", Label: "Side by side", Form: lang.PartsForm, Doc: "Parts side by side."}, boxStyles...),
	partKind(Key{Name: "column", Label: "Beneath each other", Form: lang.PartsForm, Doc: "Parts beneath each other."}, boxStyles...),
	partKind(Key{Name: "link", Form: lang.KeysForm, Of: &link, Doc: "A link to a web page."}),
	partKind(Key{Name: "button", Form: lang.KeysForm, Of: &button, Doc: "A button that runs steps."}),
	partKind(Key{Name: "input", Label: "Field to type into", Form: lang.KeysForm, Of: &input, Doc: "A field to type into, in a pane or the band."}),
	partKind(Key{Name: "select", Label: "Choice", Form: lang.KeysForm, Of: &selection, Doc: "A choice among options, in a pane or the band."}),
	partKind(Key{Name: "markdown", Label: "Formatted text", Doc: "Text with headings, lists and the like, drawn as Claude's is.", Example: "All **done**.", Set: setText, Twin: "textStyle"}),
	partKind(Key{Name: "code", Form: lang.KeysForm, Of: &code, Doc: "Code, in the colours of its language."}),
	partKind(Key{Name: "diff", Label: "Difference of two texts", Form: lang.KeysForm, Of: &diff, Doc: "The lines in which two texts differ. It shows up to 200 lines."}),
	partKind(Key{Name: "meter", Form: lang.KeysForm, Of: &meter, Doc: "A bar that fills."}, textStyles[0]),
	partKind(Key{Name: "chart", Form: lang.KeysForm, Of: &chart, Doc: "A bar chart, with a column for each number. When there is no room for all of them, it shows the last ones."}, textStyles[0]),
	partKind(Key{Name: "table", Form: lang.KeysForm, Of: &table, Doc: "A row for each item of a list, under headings. It shows nothing for an empty list."}),
	partKind(Key{Name: "image", Label: "Picture", Form: lang.KeysForm, Of: &image, Doc: "A picture, in a terminal that can show one."}),
	partKind(Key{Name: "grid", Label: "Grid of squares", Form: lang.KeysForm, Of: &grid, Doc: "Square cells in colours, for games and animation."}),
	partKind(Key{Name: "original", Label: "What Claude Code shows", Form: lang.SwitchForm, Example: "true", Set: setChanges,
		Doc: "true stands for what Claude Code would have drawn here. A view without this part replaces that. " +
			"To keep the look and change the words, write a key such as word or text beneath it, in the place of true."}),
}

func partKind(key Key, styles ...Key) PartKind {
	return PartKind{key, slices.Concat(styles, LayoutStyles)}
}

var (
	textStyles = []Key{
		{Name: "color", Label: "Colour", Form: lang.WordForm, Set: setColor, Doc: `Beside text, meter, chart or border: a name such as green, one from the theme such as warning, or "#ff8800".`, Example: "yellow"},
		{Name: "bold", Form: lang.WordForm, Set: setSwitch(func(d *Draft) *bool { return &d.Bold }), Doc: "Beside text: true makes it bold.", Example: "true"},
		{Name: "dim", Label: "Faint", Form: lang.WordForm, Set: setSwitch(func(d *Draft) *bool { return &d.Dim }), Doc: "Beside text: true makes it faint.", Example: "true"},
		{Name: "italic", Form: lang.WordForm, Set: setSwitch(func(d *Draft) *bool { return &d.Italic }), Doc: "Beside text: true slants it.", Example: "true"},
		{Name: "underline", Form: lang.WordForm, Set: setSwitch(func(d *Draft) *bool { return &d.Underline }), Doc: "Beside text: true underlines it.", Example: "true"},
		{Name: "strike", Label: "Struck through", Form: lang.WordForm, Set: setSwitch(func(d *Draft) *bool { return &d.Strike }), Doc: "Beside text: true strikes it through.", Example: "true"},
		{Name: "wrap", Label: "Wrap long lines", Form: lang.WordForm, Set: setWrap, Doc: "Beside text: false cuts a long line off at its end. " +
			"truncate-start cuts it at its start, and truncate-middle in its middle.", Example: "false"},
	}
	boxStyles = []Key{
		{Name: "border", Label: "Frame", Form: lang.WordForm, Set: setBorder, Doc: "Beside row or column: true draws a frame. To pick the frame's style, write round, single, double or bold.", Example: "true"},
		{Name: "gap", Form: lang.WordForm, Set: setCount(func(d *Draft) *int { return &d.Gap }, 0, 20), Doc: "Beside row or column: how many spaces or lines stand between its parts, up to 20. 0 unless given.", Example: "1"},
		textStyles[0],
	}
	// LayoutStyles go beside any part.
	LayoutStyles = []Key{
		{Name: "background", Form: lang.WordForm, Set: setBackground, Doc: "The colour behind it.", Example: "blue"},
		{Name: "align", Form: lang.WordForm, Set: setAlign, Doc: "left, center or right: where it stands in the room that it has.", Example: "right"},
		width("How many columns it takes.", "20"),
		{Name: "grow", Label: "Fill the row", Form: lang.WordForm, Set: setSwitch(func(d *Draft) *bool { return &d.Grow }), Doc: "true gives it the room that is left in its row.", Example: "true"},
		{Name: "optional", Label: "Drop it if room is short", Form: lang.WordForm, Set: setSwitch(func(d *Draft) *bool { return &d.Optional }), Example: "true",
			Doc: "true leaves the part out when its row is too long for the window. Of several such parts, the last is left out first."},
		{Name: "padding", Form: lang.WordForm, Set: setCount(func(d *Draft) *int { return &d.Padding }, 0, 20), Doc: "How many spaces stand on its left and on its right, up to 20.", Example: "1"},
	}
)

func width(doc, example string) Key {
	return Key{Name: "width", Form: lang.WordForm, Set: setCount(func(d *Draft) *int { return &d.Width }, 1, 255), Doc: doc, Example: example}
}

// Part is one item of show, row or column.
var Part = func() Section {
	s := Section{What: "a part"}
	for _, kind := range PartKinds {
		s.Keys = append(s.Keys, kind.Key)
	}
	for _, kind := range PartKinds {
		s.Keys = append(s.Keys, slices.DeleteFunc(slices.Clone(kind.Styles), func(style Key) bool { return s.Has(style.Name) })...)
	}
	s.Keys = append(s.Keys, when, unless, loop,
		Key{Name: "else", Label: "Otherwise", Form: lang.PartsForm, Doc: "The parts that stand in the place of this part when its conditions do not hold."})
	return s
}()

// KeyOf returns a key of a part of the named kind, or of a grid's cell.
func KeyOf(kind, name string) *Key {
	if kind == CellKind {
		return Cell.Find(name)
	}
	return FindPartKind(kind).Find(name)
}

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
