package form

import (
	"cmp"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/yamltree/yamledit"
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
func findStep(n *yamledit.Node, action string) *yamledit.Node {
	for i, item := range n.Items {
		if n.Kind == yamledit.Map && slices.Contains([]string{"do", "after"}, n.Keys[i].Text) {
			for _, step := range item.Each() {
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

// actionsFor asks the validator which actions have any effect in a phase of a hook.
func (b *Builder) actionsFor(hook *yamledit.Node, phase string) (choices []Choice) {
	names := eventNames(hook)
	key := phase + " " + strings.Join(names, " ")
	if known, ok := b.fitting.Load(key); ok {
		return known.([]Choice)
	}
	for _, action := range b.actions {
		probe := yamledit.Pair("every", yamledit.Text("5m"))
		if names[0] != timer {
			probe = yamledit.Pair("on", yamledit.ListOf(texts(names)...))
		}
		probe.And(phase, yamledit.Pair(action.Name, cmp.Or(b.examples[action.Name], yamledit.Text("example"))))
		doc, _ := yamledit.Parse("")                         // Nothing parses.
		_ = doc.Append(yamledit.Path{"hooks"}, probe, false) // Were it to fail, the action would be offered.
		isMisplaced := func(d *lang.Diagnostic) bool { return d.Check == "misplaced-action" && d.Severity == lang.Error }
		if !slices.ContainsFunc(interp.Load([]byte(doc.Text()), "probe", b.actions).Problems, isMisplaced) {
			choices = append(choices, Choice{action.Name, firstSentence(action.Doc)})
		}
	}
	b.fitting.Store(key, choices)
	return choices
}

func texts(values []string) (nodes []*yamledit.Node) {
	for _, value := range values {
		nodes = append(nodes, yamledit.Text(value))
	}
	return nodes
}

func (b *Builder) steps(path yamledit.Path, n *yamledit.Node, actions []Choice) Steps {
	s := Steps{Place: placeOf(path, n), List: []Step{}, Actions: actions, IsByHand: n != nil && (n.Shared || n.Kind == yamledit.Scalar)}
	s.AddAt = b.addAt(n)
	for i, item := range n.Each() {
		if !s.IsByHand {
			s.List = append(s.List, b.step(path.With(i), item, actions))
		}
	}
	return s
}

// addAt is at the end, unless the last step always ends the hook, so that nothing after it would run.
func (b *Builder) addAt(steps *yamledit.Node) int {
	all := steps.Each()
	if last := len(all) - 1; last >= 0 && len(all[last].Keys) == 1 {
		if action := b.action(all[last].Keys[0].Text); action != nil && action.Decides.Answers() {
			return last
		}
	}
	return len(all)
}

func (b *Builder) step(path yamledit.Path, n *yamledit.Node, actions []Choice) Step {
	s := Step{Place: placeOf(path, n), Title: "step"}
	i := slices.IndexFunc(n.Keys, func(key *yamledit.Node) bool { return key.Text == "do" || b.action(key.Text) != nil })
	if s.IsByHand = i < 0 || n.Shared; s.IsByHand {
		return s
	}
	s.Conditions = conditionsOf(path, n)
	action := b.action(n.Keys[i].Text)
	if action != nil {
		s.Title, s.Summary, s.Help = action.Name, firstSentence(action.Doc), action.Doc
		s.Fields = b.actionFields(path.With(action.Name), n.Items[i], action, actions)
	} else {
		s.Title, s.Summary = "group", "Steps that share their conditions"
		for _, part := range [][2]string{{"do", "Steps"}, {"else", "Otherwise"}} {
			steps := b.steps(path.With(part[0]), n.At(part[0]), actions)
			s.Fields = append(s.Fields, Field{Place: steps.Place, Label: part[1], Widget: StepsWidget, Steps: &steps, IsExtra: part[0] == "else"})
		}
	}
	for _, key := range spec.Step.Keys {
		if key.Shape != spec.Conditions && key.Shape != spec.Steps && (key.Name != "as" || action != nil && action.Result != nil || n.At("as") != nil) {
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
func valueOf(action *lang.Action, value *yamledit.Node, key string) *yamledit.Node {
	if value.Is(yamledit.Map) && !action.Whole {
		return value.At(key)
	} else if key == action.Keys[0].Name {
		return value
	}
	return nil
}

func (b *Builder) actionFields(path yamledit.Path, value *yamledit.Node, action *lang.Action, actions []Choice) (fields []Field) {
	for i, key := range action.Keys {
		n, example := valueOf(action, value, key.Name), valueOf(action, b.examples[action.Name], key.Name)
		f := Field{Label: label(key.Name), Widget: cmp.Or(widgets[key.Form], TextWidget), Help: key.Doc, Example: example.String(), IsExtra: i > 0 && !key.Required}
		if key.Form == lang.CommandForm && n.Is(yamledit.List) {
			f.Widget = LinesWidget
		}
		if example.Is(yamledit.Map) && len(example.Keys) > 0 {
			f.Example = example.Keys[0].Text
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
		if value.Is(yamledit.Map) {
			f.Pairs = pairsOf(path, value, action.Keys)
		}
		fields = append(fields, f)
	}
	return fields
}

// newStep has the keys that an action needs, empty.
func newStep(action *lang.Action) *yamledit.Node {
	value := new(yamledit.Node)
	required := slices.DeleteFunc(slices.Clone(action.Keys), func(key lang.Key) bool { return !key.Required })
	for _, key := range required {
		if len(required) > 1 {
			value.And(key.Name, new(yamledit.Node))
		}
	}
	return yamledit.Pair(action.Name, value)
}
