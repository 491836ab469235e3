package spec

import (
	"slices"

	"github.com/modctl/modctl/interp/lang"
)

// CellKind is that of a grid's parts.
const CellKind = "cell"

// The keys beneath those of the parts. Where the first is all that is needed, it may stand alone, as in "meter: 40".
var (
	link = Section{"a link", []Key{
		{Name: "label", Set: setText, Doc: "What is shown. The address unless given.", Example: "The build"},
		{Name: "url", Label: "Address", Form: lang.AddressForm, Set: setURL, Required: true, Doc: "Where it leads.", Example: "https://example.com/builds"},
	}}
	button = Section{"a button", []Key{
		{Name: "label", Set: setText, Required: true, Doc: "What it says.", Example: "Ask for a review"},
		{Name: "key", Form: lang.WordForm, Set: setHotkey, Doc: "One letter or digit that presses it while its view has the keyboard.", Example: "r"},
		{Name: "plain", Label: "Without brackets", Form: lang.WordForm, Set: setSwitch(func(d *Draft) *bool { return &d.Plain }), Doc: "true draws only the label, after its key if it has one.", Example: "true"},
		{Name: "do", Label: "Steps", Form: lang.StepsForm, Required: true, Doc: "The steps that it runs."},
	}}
	input = Section{"an input", []Key{
		{Name: "label", Set: setText, Doc: "What stands before it.", Example: "Title"},
		{Name: "placeholder", Label: "While it is empty", Set: setString(func(d *Draft) *string { return &d.Placeholder }), Doc: "What it shows while it is empty.", Example: "What has changed?"},
		{Name: "value", Label: "At first", Set: setValue, Doc: "What it holds at first."},
		{Name: "do", Label: "Steps", Form: lang.StepsForm, Required: true, Doc: "The steps that run when the person presses Enter. They read the typed text as value."},
	}}
	selection = Section{"a select", []Key{
		{Name: "label", Set: setText, Doc: "What stands before it.", Example: "Type"},
		{Name: "options", Label: "Choices", Form: lang.ValueForm, Set: setOptions, Required: true, Doc: "A list of what can be picked.", Example: "[fix, feat]"},
		{Name: "value", Label: "At first", Set: setValue, Doc: "The one that is picked at first.", Example: "fix"},
		{Name: "do", Label: "Steps", Form: lang.StepsForm, Required: true, Doc: "The steps that run when the person picks an option. They read that option as value."},
	}}
	code = Section{"a code part", []Key{
		{Name: "text", Set: setText, Required: true, Doc: "The code.", Example: "npm test"},
		{Name: "language", Form: lang.WordForm, Set: setString(func(d *Draft) *string { return &d.Language }), Doc: "Such as go, json or diff.", Example: "sh"},
	}}
	diff = Section{"a diff", []Key{
		{Name: "old", Label: "Before", Set: setString(func(d *Draft) *string { return &d.Old }), Required: true, Doc: "The text before.", Example: "colour"},
		{Name: "new", Label: "After", Set: setString(func(d *Draft) *string { return &d.New }), Required: true, Doc: "The text after.", Example: "color"},
	}}
	colors = Key{
		Name: "colors", Label: "Colours", Form: lang.ValueForm, Set: setColors, Example: "{70%: yellow, 90%: red}",
		Doc: "Thresholds, each with the colour that holds from there up, as in 90: red. A threshold with %, such as 70%, is a share of max.",
	}
	meter = Section{"a meter", []Key{
		{Name: "value", Form: lang.ValueForm, Set: setNumber(func(d *Draft) *float64 { return &d.Amount }), Twin: "amountStyle", Required: true, Doc: "How much there is.", Example: "40"},
		{Name: "max", Label: "Full at", Form: lang.ValueForm, Set: setMax, Doc: "The value that fills it. 100 unless given.", Example: "100"},
		width("How many columns it takes. 20 unless given.", "10"), colors,
	}}
	chart = Section{"a chart", []Key{
		{Name: "values", Label: "Numbers", Form: lang.ValueForm, Set: setAmounts, Required: true, Doc: "A list of numbers.", Example: "[1, 4, 2]"},
		{Name: "max", Label: "Full at", Form: lang.ValueForm, Set: setMax, Doc: "The value that fills a column. The largest unless given.", Example: "100"},
		{Name: "height", Form: lang.WordForm, Set: setCount(func(d *Draft) *int { return &d.Rows }, 1, 20), Doc: "How many lines it takes, up to 20. 4 unless given.", Example: "1"},
		colors,
	}}
	table = Section{"a table", []Key{
		{Name: "for", Label: "A row for each", Form: lang.LoopForm, Required: true, Doc: "The list, as x in LIST.", Example: "file in state.files"},
		{Name: "columns", Form: lang.NamedPartsForm, Required: true, Doc: "Each column's heading, with the text to show in its cells. " +
			"For a colour or another style, give keys such as text and color in the place of the text. Numbers stand on the right."},
	}}
	image = Section{"an image", []Key{
		{Name: "file", Set: setString(func(d *Draft) *string { return &d.File }), Asset: []string{".png"}, Required: true, Doc: "A PNG of at most 2 MiB, in the mod's folder.", Example: "logo.png"},
		{Name: "alt", Label: "Text in its place", Set: setText, Twin: "textStyle", Doc: "What stands there in a terminal that shows no pictures. The file's name unless given.", Example: "Our logo"},
		width("How many columns it takes. 40 unless given.", "20"),
	}}
	grid = Section{"a grid", []Key{
		{Name: "columns", Form: lang.WordForm, Set: setCount(func(d *Draft) *int { return &d.Columns }, 1, 80), Required: true, Doc: "How many cells wide it is, up to 80. Each takes two columns of the screen.", Example: "20"},
		{Name: "rows", Form: lang.WordForm, Set: setCount(func(d *Draft) *int { return &d.Rows }, 1, 40), Required: true, Doc: "How many cells high it is, up to 40.", Example: "10"},
		{Name: "cells", Form: lang.PartsForm, Of: &Cell, Required: true, Doc: "The cells that are not empty. A later one covers an earlier, and one outside the grid is left out."},
	}}
	// Cell is one item of a grid's cells.
	Cell = Section{"a cell", []Key{
		{Name: "x", Label: "Column", Form: lang.WordForm, Set: setCount(func(d *Draft) *int { return &d.X }, -9999, 9999), Required: true, Doc: "Its column, from 0 on the left.", Example: "3"},
		{Name: "y", Label: "Row", Form: lang.WordForm, Set: setCount(func(d *Draft) *int { return &d.Y }, -9999, 9999), Required: true, Doc: "Its row, from 0 at the top.", Example: "1"},
		{Name: "color", Label: "Colour", Form: lang.WordForm, Set: setColor, Doc: "Its colour.", Example: "green"},
		{Name: "text", Set: setText, Doc: "Two letters or one emoji, in the place of a filled square.", Example: "()"},
		when, unless, loop,
	}}
)

// Short returns the key that a single value stands for, or nil.
func (s Section) Short() *Key {
	if s.Keys[0].Required && !slices.ContainsFunc(s.Keys[1:], func(k Key) bool { return k.Required }) {
		return &s.Keys[0]
	}
	return nil
}
