package form

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/yamltree"
)

// schema has the parts of a JSON Schema that most tools need.
var schema = spec.Section{Keys: []spec.Key{
	{Name: "properties", Label: "Arguments", Form: lang.NamedForm, Doc: "What Claude can give it.", Entry: &spec.Key{Form: lang.KeysForm, Of: &spec.Section{
		What: "an argument",
		Keys: []spec.Key{
			{Name: "type", Label: "Kind", Doc: "Any kind unless given.", Choices: []string{"string", "integer", "number", "boolean", "array", "object"}},
			{Name: "description", Doc: "Tells Claude what it is for.", Example: "The ticket's number."},
		},
	}}},
	{Name: "required", Label: "Arguments that it needs", Form: lang.ListForm, Doc: "A call without one of these is refused."},
}}

// enter starts an entry, and gives the scope inside it.
func (l *layout) enter(path yamltree.Path, n *yamltree.Node, in scope) (Entry, scope) {
	e, place := Entry{Place: placeOf(path, n), IsByHand: n.Shared}, l.analysis.PlaceAt(n.Pos)
	if place.Names != nil {
		e.Names, in.names = newNames(place, in.names), place.Names
	}
	return e, in
}

// blank makes a group of the required keys, each with no value.
func blank(keys []spec.Key) *yamltree.Node {
	n := new(yamltree.Node)
	for _, key := range keys {
		if key.Required {
			n.Add(key.Name, new(yamltree.Node))
		}
	}
	return n
}

// list shows the rules, the mods that are used, or the parts of a view.
func (l *layout) list(f Field, n *yamltree.Node, key spec.Key, in scope) Field {
	entry, node := l.part, newPart
	switch {
	case key.Form == lang.HooksForm:
		f.Add, entry, node = "Add a rule", l.hook, newHook
	case key.Form == lang.ModsForm:
		f.Add, f.Choices, f.TakesTyped, entry, node = "Use another mod", l.around.Shipped, true, l.usedMod, yamltree.ScalarOf
	case key.Of != nil:
		f.Add, node = "Add a square", func(string) *yamltree.Node { return blank(key.Of.Keys) }
		entry = func(path yamltree.Path, n *yamltree.Node, in scope) Entry {
			e, in := l.enter(path, n, in)
			e.Title, e.Fields = "Square", l.section(path, n, *key.Of, in)
			return e
		}
	default:
		f.Add, f.Choices, f.stays = "Add a part", partChoices(l.root.At(f.Path[:2].With("in")...).String()), true
	}
	f.Widget, f.Example, f.create = entriesWidget, "", func(choice string) (string, *yamltree.Node) { return "", node(choice) }
	for i, item := range itemsOf(n) {
		f.Entries = append(f.Entries, entry(f.Path.With(i), item, in))
	}
	return l.keep(f)
}

func partChoices(site string) (choices []Choice) {
	isOwn := spec.FindSite(site).IsOwn()
	for _, kind := range spec.PartKinds {
		if fits, isBound := map[string]bool{"original": !isOwn, "input": isOwn, "select": isOwn}[kind.Name]; fits || !isBound {
			choices = append(choices, Choice{Value: kind.Name, Label: labelOf(kind.Key), Help: firstSentence(inFormWords(kind.Doc))})
		}
	}
	for _, text := range spec.FindSite(site).Changes {
		choices = append(choices, Choice{Value: "original " + text, Label: "What Claude Code shows, with another " + text})
	}
	return commonFirst(choices, "text", "button", "original", "table", "meter", "input", "select")
}

func newPart(name string) *yamltree.Node {
	value := new(yamltree.Node)
	if text, ok := strings.CutPrefix(name, "original "); ok {
		return yamltree.MapOf("original", yamltree.MapOf(text, yamltree.ScalarOf("Hello")))
	} else if kind := spec.FindPartKind(name); name == "original" {
		value = yamltree.ScalarOf("true")
	} else if kind != nil && kind.Of != nil && kind.Of.Short() == nil {
		value = blank(kind.Of.Keys)
	}
	return yamltree.MapOf(name, value)
}

func (l *layout) part(path yamltree.Path, n *yamltree.Node, in scope) Entry {
	e, in := l.enter(path, n, in)
	kind := spec.FindPartKind("text")
	if i := slices.IndexFunc(namesOf(n), func(name string) bool { return spec.FindPartKind(name) != nil }); i >= 0 {
		kind = spec.FindPartKind(n.Pairs[i].Key.Text)
	}
	l.shorts[idOf(path)] = "text"
	own := kind.Key
	own.Required = true
	hasTexts := n.At("original").Is(yamltree.Map)
	if hasTexts {
		own.Form, own.Label = lang.VariablesForm, "What Claude Code shows, with other texts"
	}
	keys := slices.Concat([]spec.Key{own}, kind.Styles)
	_, isRepeatable := path[len(path)-1].(int)
	if isRepeatable {
		keys = append([]spec.Key{*spec.Part.Find("for"), *spec.Part.Find("when"), *spec.Part.Find("unless")}, keys...)
	}
	if n.At("when") != nil || n.At("unless") != nil || n.At("else") != nil {
		keys = append(keys, *spec.Part.Find("else"))
	}
	in.actions = reactions(l.actions)
	e.Title, e.Help, e.Fields = labelOf(own), inFormWords(kind.Doc), l.section(path, n, spec.Section{Keys: keys}, in)
	e.Fields = slices.DeleteFunc(e.Fields, func(f Field) bool { return f.Key == "original" && !hasTexts })
	return e
}

// named shows what stands under names of the author's choosing.
func (l *layout) named(f Field, n *yamltree.Node, key spec.Key, in scope) Field {
	f.Add = addLabels[key.Name]
	if !canHoldKeys(n) || key.Entry != nil && key.Entry.Of == nil && key.Entry.Form != lang.StepsForm {
		return l.pairs(f, n, nil)
	}
	f.Widget, f.create = entriesWidget, func(choice string) (string, *yamltree.Node) { return newNamed(key, choice) }
	if key.Name == "views" {
		f.Choices = siteChoices()
	}
	for _, name := range namesOf(n) {
		e := l.namedEntry(f.Path.With(name), n.At(name), key, in)
		e.Name = name
		f.Entries = append(f.Entries, e)
	}
	return l.keep(f)
}

func (l *layout) namedEntry(path yamltree.Path, n *yamltree.Node, key spec.Key, in scope) Entry {
	if key.Form == lang.NamedPartsForm {
		e := l.part(path, n, in)
		e.Title = "Column"
		return e
	}
	e := Entry{Place: placeOf(path, n), Title: entryTitles[key.Name], Summary: n.At("description").String(), IsByHand: n.Shared, IsBare: l.isFolded(path)}
	e.Inputs = append(namesOf(n.At("input", "properties")), namesOf(n.At("keys"))...)
	if key.Name == "views" {
		e.Summary = valueLabels["in "+n.At("in").String()]
	}
	if e.IsBare {
		return e
	} else if key.Entry.Of == nil {
		e.Fields = []Field{l.steps(Field{Place: e.Place, Look: Look{Label: "Steps"}, stays: true}, n, in)}
		return e
	}
	inner, in := l.enter(path, n, in)
	in.actions = reactions(l.actions)
	if key.Name == "commands" || key.Name == "tools" {
		in.actions = l.analysis.ActionsAt(n.Pos, false)
	}
	e.Names, e.Fields = inner.Names, l.section(path, n, *key.Entry.Of, in)
	return e
}

func newNamed(key spec.Key, choice string) (string, *yamltree.Node) {
	switch name := strings.ToLower(entryTitles[key.Name]); {
	case key.Name == "views":
		site, view := spec.FindSite(choice), new(yamltree.Node)
		parts := yamltree.ListOf(yamltree.MapOf("text", yamltree.ScalarOf("Hello")))
		if site.Name != spec.Pane {
			view.Add("in", yamltree.ScalarOf(site.Name))
		}
		if !site.IsOwn() && choice != spec.Permission {
			parts.Items = slices.Insert(parts.Items, 0, newPart("original"))
		}
		return "my-" + site.Name, view.Add("show", parts)
	case key.Name == "keys":
		return "space", new(yamltree.Node)
	case key.Form == lang.NamedPartsForm:
		return "Heading", new(yamltree.Node)
	case key.Entry.Of == nil:
		return "my-steps", new(yamltree.Node)
	case key.Entry.Of.Has("type"):
		return "my_" + name, yamltree.MapOf("type", yamltree.ScalarOf(key.Entry.Of.Find("type").Choices[0]))
	default:
		return "my-" + name, blank(key.Entry.Of.Keys)
	}
}
