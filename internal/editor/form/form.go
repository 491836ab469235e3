// Package form shows a manifest as forms, and makes the edits that come from them.
// All that it knows of the language comes from the tables of keys, events and actions.
package form

import (
	"cmp"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
)

// A Form is a whole manifest.
type Form struct {
	About []Field `json:"about"`
	Hooks []Hook  `json:"hooks"`
	// Others are the parts that have no form.
	Others []Field `json:"others"`
}

// A Place is where a part is, by a path of lists and long forms even where the text has a single value.
type Place struct {
	Path yamltree.Path `json:"path"`
	// From and To are its lines, or 0 when it is not there.
	From int `json:"from"`
	To   int `json:"to"`
}

// A Widget is how a field is shown.
type Widget string

// The widgets, of which ByHand is for what can only be changed in the YAML.
const (
	TextWidget   Widget = "text"
	LinesWidget  Widget = "lines"
	ChoiceWidget Widget = "choice"
	SwitchWidget Widget = "switch"
	PairsWidget  Widget = "pairs"
	StepsWidget  Widget = "steps"
	ByHand       Widget = "byHand"
)

// A Field is one key.
type Field struct {
	Place
	Label   string `json:"label"`
	Widget  Widget `json:"widget"`
	Help    string `json:"help"`
	Example string `json:"example"`
	// Value has one line for each item of a list.
	Value   string   `json:"value"`
	Choices []Choice `json:"choices,omitempty"`
	Pairs   []Field  `json:"pairs,omitempty"`
	Steps   *Steps   `json:"steps,omitempty"`
	// IsExtra is for one that most people never need.
	IsExtra bool `json:"isExtra,omitempty"`
}

// A Choice is one entry of a menu.
type Choice struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

// A Hook reads as a sentence: when its events happen, only if its fields and conditions hold, then its steps.
type Hook struct {
	Place
	Title      string     `json:"title"`
	IsByHand   bool       `json:"isByHand,omitempty"`
	Events     []Field    `json:"events"`
	Fields     []Field    `json:"fields"`
	Conditions Conditions `json:"conditions"`
	Do         Steps      `json:"do"`
	After      *Steps     `json:"after,omitempty"`
	// Names are what an expression can use in do, and in after.
	Names      []Name `json:"names"`
	AfterNames []Name `json:"afterNames"`
}

// A Builder makes forms, and is safe for concurrent use.
type Builder struct {
	actions []*lang.Action
	// examples has each action's value in its own example.
	examples map[string]*yamltree.Node
}

// NewBuilder returns one that offers these actions.
func NewBuilder(actions []*lang.Action) *Builder {
	b := &Builder{actions: actions, examples: map[string]*yamltree.Node{}}
	for _, action := range actions {
		if doc, err := yamltree.Open(action.ExampleMod()); err == nil {
			b.examples[action.Name] = findStep(doc.Root, action.Name)
		}
	}
	return b
}

// labels are for the keys whose names do not read as words of a sentence.
var labels = map[string]string{
	"tool": "the tool is", "runs": "it would run the command", "path": "it touches the file", "id": "Name of this hook", "agent": "Whose events",
	"except": "but not with", "reads": "it reads the file", "writes": "it changes the file", "contains": "its text contains",
	"branch": "the git branch is", "domain": "it reaches the site",
	"once": "Only once per", "cooldown": "Rest for", "on_error": "After a fault", "every": "Every", "for": "Repeat for",
	"place": "Kept in", "places": "Names and their values", "as": "Name the result", "background": "Do not wait", "optional": "Ignore a failure", "state": "Remembered for the session", "saved": "Remembered for good",
}

func label(key string) string {
	return cmp.Or(labels[key], strings.ToUpper(key[:1])+strings.ReplaceAll(key[1:], "_", " "))
}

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
	root, form := doc.Root, &Form{Hooks: []Hook{}, Others: []Field{}}
	for _, key := range spec.Mod.Keys {
		f := keyField(nil, root, key)
		switch {
		case key.Form == lang.HooksForm || key.Form == lang.CountForm:
		case f.Widget != ByHand || key.Form != lang.NamedForm:
			f.IsExtra = key.Name != "name" && key.Name != "description"
			form.About = append(form.About, f)
		case f.From > 0:
			form.Others = append(form.Others, f)
		}
	}
	analysis := interp.Analyze([]byte(text), "mod", b.actions)
	for i, n := range itemsOf(root.At("hooks")) {
		form.Hooks = append(form.Hooks, b.hook(yamltree.Path{"hooks", i}, n, analysis.Hooks[i]))
	}
	return form
}

// keyField makes the field for a key of the grammar.
func keyField(path yamltree.Path, group *yamltree.Node, key spec.Key) Field {
	f := Field{Label: label(key.Name), Widget: TextWidget, Help: key.Doc, Example: key.Example}
	switch {
	case key.Choices != nil:
		f.Widget, f.Choices = ChoiceWidget, []Choice{{"", "(not set)"}}
		for _, choice := range key.Choices {
			f.Choices = append(f.Choices, Choice{choice, choice})
		}
	case key.Form == lang.SwitchForm:
		f.Widget = SwitchWidget
	case key.Form == lang.TextsForm || key.Form == lang.WordsForm:
		f.Widget = LinesWidget
	case key.Name == "state" || key.Name == "saved":
		f.Widget = PairsWidget
	case key.Form == lang.NamedForm:
		f.Widget = ByHand
	}
	return f.of(path.With(key.Name), group.At(key.Name))
}

// of fills a field in, and leaves to the YAML a value that its widget cannot hold.
func (f Field) of(path yamltree.Path, n *yamltree.Node) Field {
	f.Place = placeOf(path, n)
	isNoLine := func(item *yamltree.Node) bool {
		return item.Kind > yamltree.Scalar || item.Shared || strings.Contains(item.Text, "\n")
	}
	switch {
	case n == nil || n.Kind == yamltree.Empty && !n.Shared:
	case n.Shared:
		f.Widget = ByHand
	case f.Widget == PairsWidget && n.Kind == yamltree.Map:
		f.Pairs = pairsOf(path, n, nil)
	case f.Widget == LinesWidget && !slices.ContainsFunc(itemsOf(n), isNoLine):
		var lines []string
		for _, item := range itemsOf(n) {
			lines = append(lines, item.Text)
		}
		f.Value = strings.Join(lines, "\n")
	case n.Kind != yamltree.Scalar || f.Widget == PairsWidget || f.Widget == LinesWidget:
		f.Widget = ByHand
	case f.Widget == SwitchWidget && n.Text != "true" && n.Text != "false":
		f.Widget, f.Value = TextWidget, n.Text
	default:
		f.Value = n.Text
		if f.Widget == ChoiceWidget && !slices.ContainsFunc(f.Choices, func(c Choice) bool { return c.Value == n.Text }) {
			f.Choices = append(slices.Clip(f.Choices), Choice{n.Text, n.Text})
		}
	}
	return f
}

func pairsOf(path yamltree.Path, group *yamltree.Node, except []lang.Key) (pairs []Field) {
	for _, pair := range group.Pairs {
		if key := pair.Key.Text; !slices.ContainsFunc(except, func(k lang.Key) bool { return k.Name == key }) {
			pairs = append(pairs, Field{Label: key, Widget: TextWidget}.of(path.With(key), pair.Value))
		}
	}
	return pairs
}

// itemsOf takes a single value for a list of one, and nothing for an empty list.
func itemsOf(n *yamltree.Node) []*yamltree.Node {
	if n.Is(yamltree.Empty) {
		return nil
	}
	return n.Each()
}
