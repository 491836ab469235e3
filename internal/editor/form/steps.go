package form

import (
	"cmp"
	"slices"

	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
)

// Steps are a list of them, with the actions that can be added to it.
type Steps struct {
	Place
	List    []Step   `json:"list"`
	Actions []Choice `json:"actions"`
	// AddAt is the index that a new one gets.
	AddAt int `json:"addAt"`
	// IsByHand is for the name of a group of steps, and for an alias.
	IsByHand bool `json:"isByHand,omitempty"`
}

// A Step is an action, or a group of steps.
type Step struct {
	Place
	Title      string     `json:"title"`
	Summary    string     `json:"summary"`
	Help       string     `json:"help"`
	IsByHand   bool       `json:"isByHand,omitempty"`
	Fields     []Field    `json:"fields"`
	Conditions Conditions `json:"conditions"`
}

func (b *Builder) action(name any) *lang.Action {
	if i := slices.IndexFunc(b.actions, func(a *lang.Action) bool { return a.Name == name }); i >= 0 {
		return b.actions[i]
	}
	return nil
}

// findStep returns the first value of an action in a tree.
func findStep(n *yamltree.Node, action string) *yamltree.Node {
	for i, item := range n.Children() {
		if n.Kind == yamltree.Map && slices.Contains([]string{"do", "after"}, n.Pairs[i].Key.Text) {
			for _, step := range itemsOf(item) {
				if value := step.At(action); value != nil {
					return value
				}
			}
		}
		if found := findStep(item, action); found != nil {
			return found
		}
	}
	return nil
}

func actionChoices(place interp.Place) (choices []Choice) {
	for _, action := range place.Actions {
		choices = append(choices, Choice{action.Name, firstSentence(action.Doc)})
	}
	return choices
}

func (b *Builder) steps(path yamltree.Path, n *yamltree.Node, actions []Choice) Steps {
	s := Steps{Place: placeOf(path, n), List: []Step{}, Actions: actions, AddAt: b.addAt(n), IsByHand: n != nil && (n.Shared || n.Kind == yamltree.Scalar)}
	if !s.IsByHand {
		for i, item := range itemsOf(n) {
			s.List = append(s.List, b.step(path.With(i), item, actions))
		}
	}
	return s
}

// addAt is at the end, unless the last step always ends the hook, so that nothing after it would run.
func (b *Builder) addAt(steps *yamltree.Node) int {
	all := itemsOf(steps)
	if last := len(all) - 1; last >= 0 && len(all[last].Pairs) == 1 {
		if action := b.action(all[last].Pairs[0].Key.Text); action != nil && action.Decides.Answers() {
			return last
		}
	}
	return len(all)
}

func (b *Builder) step(path yamltree.Path, n *yamltree.Node, actions []Choice) Step {
	i := slices.IndexFunc(n.Pairs, func(p yamltree.Pair) bool { return p.Key.Text == "do" || b.action(p.Key.Text) != nil })
	s := Step{Place: placeOf(path, n), Title: "step", IsByHand: i < 0 || n.Shared}
	if s.IsByHand {
		return s
	}
	s.Conditions = conditionsOf(path, n)
	action := b.action(n.Pairs[i].Key.Text)
	if action != nil {
		s.Title, s.Summary, s.Help = action.Name, firstSentence(action.Doc), action.Doc
		s.Fields = b.actionFields(path.With(action.Name), n.Pairs[i].Value, action, actions)
	} else {
		s.Title, s.Summary = "group", "Steps that share their conditions"
	}
	for _, part := range [][2]string{{"do", "Steps"}, {"else", "Otherwise"}} {
		if action == nil || part[0] == "else" && (n.At("when") != nil || n.At("unless") != nil || n.At("else") != nil) {
			steps := b.steps(path.With(part[0]), n.At(part[0]), actions)
			s.Fields = append(s.Fields, Field{Place: steps.Place, Label: part[1], Widget: StepsWidget, Steps: &steps, IsExtra: part[0] == "else"})
		}
	}
	for _, key := range spec.Step.Keys {
		if key.Form != lang.ConditionsForm && key.Form != lang.StepsForm && (key.Name != "as" || action != nil && action.Result != nil || n.At("as") != nil) {
			f := keyField(path, n, key)
			f.IsExtra = true
			s.Fields = append(s.Fields, f)
		}
	}
	return s
}

var widgets = map[lang.Form]Widget{
	lang.SwitchForm: SwitchWidget, lang.PlacesForm: LinesWidget, lang.StepsForm: StepsWidget,
	lang.VariablesForm: PairsWidget, lang.HeadersForm: PairsWidget, lang.AssignmentsForm: PairsWidget,
}

// valueOf finds a key's value in either form of an action.
func valueOf(action *lang.Action, value *yamltree.Node, key string) *yamltree.Node {
	if value.Is(yamltree.Map) && !action.Whole {
		return value.At(key)
	} else if key == action.Keys[0].Name {
		return value
	}
	return nil
}

func (b *Builder) actionFields(path yamltree.Path, value *yamltree.Node, action *lang.Action, actions []Choice) (fields []Field) {
	for i, key := range action.Keys {
		n, example := valueOf(action, value, key.Name), valueOf(action, b.examples[action.Name], key.Name)
		f := Field{Label: label(key.Name), Widget: cmp.Or(widgets[key.Form], TextWidget), Help: key.Doc, Example: example.String(), IsExtra: i > 0 && !key.Required}
		if key.Form == lang.CommandForm && n.Is(yamltree.List) {
			f.Widget = LinesWidget
		}
		if example.Is(yamltree.Map) && len(example.Pairs) > 0 {
			f.Example = example.Pairs[0].Key.Text
		}
		at := path
		if !action.Whole {
			at = path.With(key.Name)
		}
		if f.Widget == StepsWidget {
			f.Place, f.Steps = placeOf(at, n), new(b.steps(at, n, slices.DeleteFunc(slices.Clone(actions), func(c Choice) bool { return b.action(c.Value).Decides != "" })))
		} else {
			f = f.of(at, n)
		}
		fields = append(fields, f)
	}
	if action.Rest != nil {
		f := Field{Place: Place{Path: path}, Label: "Fields", Widget: PairsWidget, Help: action.Rest.Doc, IsExtra: len(action.Keys) > 0}
		if value.Is(yamltree.Map) {
			f.Pairs = pairsOf(path, value, action.Keys)
		}
		fields = append(fields, f)
	}
	return fields
}

// newStep has the keys that an action needs, empty.
func newStep(action *lang.Action) *yamltree.Node {
	value := new(yamltree.Node)
	required := slices.DeleteFunc(slices.Clone(action.Keys), func(key lang.Key) bool { return !key.Required })
	if len(required) > 1 {
		for _, key := range required {
			value.Add(key.Name, new(yamltree.Node))
		}
	}
	return yamltree.MapOf(action.Name, value)
}
