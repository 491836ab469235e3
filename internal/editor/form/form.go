// Package form shows a manifest as forms, and makes the edits that come from them.
// All that it knows of the language comes from the tables of keys, events and actions.
package form

import (
	"fmt"
	"slices"

	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/yamltree"
)

// A Form is a whole manifest.
type Form struct {
	About []Field `json:"about"`
	// Sections are the options, rules, commands and their like, whether or not the mod has any.
	Sections []Field `json:"sections"`
}

// A Place is where a part is. Its path always goes through lists and long forms, even where the text has a short form.
type Place struct {
	Path yamltree.Path `json:"path"`
	// From and To are its lines, or 0 when it is not there.
	From int `json:"from"`
	To   int `json:"to"`
}

// A widget is how a field is shown.
type widget string

// The widgets.
const (
	// textWidget may have Choices to pick from, and expressionWidget is for text that needs no ${{ }}.
	textWidget       widget = "text"
	expressionWidget widget = "expression"
	// linesWidget is a list of texts, and picksWidget one of Choices and other names.
	linesWidget  widget = "lines"
	picksWidget  widget = "picks"
	choiceWidget widget = "choice"
	// pairsWidget, itemsWidget and eventsWidget have Parts.
	pairsWidget      widget = "pairs"
	itemsWidget      widget = "items"
	eventsWidget     widget = "events"
	conditionsWidget widget = "conditions"
	entriesWidget    widget = "entries"
	// byHandWidget is for what can only be changed in the YAML, such as an alias.
	byHandWidget widget = "byHand"
)

// A Field is one key.
type Field struct {
	Place
	Key     string `json:"key,omitempty"`
	Label   string `json:"label"`
	Widget  widget `json:"widget"`
	Help    string `json:"help,omitempty"`
	Example string `json:"example,omitempty"`
	// Value has one line for each item of a list.
	Value string `json:"value,omitempty"`
	// Choices are the values to pick from, or what can be added.
	Choices    []Choice    `json:"choices,omitempty"`
	Parts      []Field     `json:"parts,omitempty"`
	Conditions []Condition `json:"conditions,omitempty"`
	Entries    []Entry     `json:"entries,omitempty"`
	// Add is the text of the button that adds to it.
	Add string `json:"add,omitempty"`
	// Clause is the part of a rule's sentence that it stands in.
	Clause string `json:"clause,omitempty"`
	// Takes is the start of the names that can be filled in, or "*" for all. It is empty when none can.
	Takes string `json:"takes,omitempty"`
	// IsExtra hides the field under More until it is used.
	IsExtra bool `json:"isExtra,omitempty"`
	// IsFree means that it may be text, a list or a group.
	IsFree bool `json:"isFree,omitempty"`

	// stays keeps the key in the text when its value is emptied. isList keeps the value a list when it has one item or none.
	stays, isList bool
	// isPlace means that it names what is remembered, as state.calls does.
	isPlace bool
	// follow has the keys before which it goes, when it is new.
	follow []string
	// create makes what a choice adds, with its name if the entries have names.
	create func(choice string) (name string, n *yamltree.Node)
	// refers is the section whose names are its values.
	refers string
}

// An Entry is a rule, a step, a part of a view, or what stands under a name, such as a command.
type Entry struct {
	Place
	Title string `json:"title"`
	// Key is its word in the YAML, and Name the one that the author has given it.
	Key      string  `json:"key,omitempty"`
	Name     string  `json:"name,omitempty"`
	Summary  string  `json:"summary,omitempty"`
	Help     string  `json:"help,omitempty"`
	IsByHand bool    `json:"isByHand,omitempty"`
	Fields   []Field `json:"fields,omitempty"`
	// Names are those that come into scope here.
	Names []Name `json:"names,omitempty"`
}

// A Choice is one entry of a menu.
type Choice struct {
	Value string `json:"value"`
	Label string `json:"label"`
	Help  string `json:"help,omitempty"`
}

// A Builder makes forms, and is safe for concurrent use.
type Builder struct {
	actions []*lang.Action
	// examples has each action's value in its own example.
	examples map[string]*yamltree.Node
}

// NewBuilder returns a Builder that offers these actions.
func NewBuilder(actions []*lang.Action) *Builder {
	b := &Builder{actions: actions, examples: map[string]*yamltree.Node{}}
	for _, action := range actions {
		if doc, err := yamltree.Open(action.ExampleMod()); err == nil {
			b.examples[action.Name] = findStep(doc.Root, action.Name)
		}
	}
	return b
}

// A layout is the form of one text, with what an edit needs to know of it.
type layout struct {
	*Builder
	Form
	root     *yamltree.Node
	analysis interp.Analysis
	// fields has every field by the id of its path. shorts has, for a path that allows a short form, the key that it stands for.
	fields map[string]Field
	shorts map[string]string
}

// A scope is what can be used inside an entry.
type scope struct {
	names   map[string]lang.Type
	actions []*lang.Action
	// rewrites are the fields that a step can change.
	rewrites []string
}

func idOf(path yamltree.Path) string { return fmt.Sprintf("%#v", []any(path)) }

func placeOf(path yamltree.Path, n *yamltree.Node) Place {
	if n == nil {
		return Place{Path: path}
	}
	return Place{path, n.FirstLine, n.LastLine}
}

// Build returns nil for a text that is not a YAML group of keys.
func (b *Builder) Build(text string) *Form {
	doc, err := yamltree.Open(text)
	if err != nil || doc.Root.Kind != yamltree.Map && doc.Root.Kind != yamltree.Empty {
		return nil
	}
	return &b.layOut(doc.Root, interp.Analyze([]byte(text), "mod", b.actions)).Form
}

// sectionOrder has the options first, as they are all that many people change.
var sectionOrder = []string{"options", "hooks", "commands", "views", "tools", "use", "state", "saved", "let", "steps"}

func (b *Builder) layOut(root *yamltree.Node, analysis interp.Analysis) *layout {
	l := &layout{Builder: b, root: root, analysis: analysis, fields: map[string]Field{}, shorts: map[string]string{}}
	l.Sections = make([]Field, len(sectionOrder))
	for _, f := range l.section(nil, root, spec.Mod, scope{actions: b.actions}) {
		if i := slices.Index(sectionOrder, f.Key); i >= 0 {
			l.Sections[i] = f
		} else {
			l.About = append(l.About, f)
		}
	}
	return l
}

// keep makes a finished field known to the edits.
func (l *layout) keep(f Field) Field {
	l.fields[idOf(f.Path)] = f
	return f
}
