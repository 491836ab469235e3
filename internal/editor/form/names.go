package form

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/yamltree/yamledit"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
)

// A Name is something that an expression can use.
type Name struct {
	Text string `json:"text"`
	Help string `json:"help"`
	// Kind is that of a Test, or empty for a name that can only be typed.
	Kind    string   `json:"kind,omitempty"`
	Choices []string `json:"choices,omitempty"`
}

type names []Name

func (all *names) add(prefix string, fields ...lang.Field) {
	for _, f := range fields {
		text := prefix + f.Name
		if f.Type.Kind == lang.Object && len(f.Type.Fields) > 0 {
			all.add(text+".", f.Type.Fields...)
		} else {
			all.keep(Name{text, f.Doc, kinds[f.Type.Kind], slices.Concat(f.Type.Choices, f.Type.Usual)})
		}
	}
}

func (all *names) keep(more ...Name) {
	for _, name := range more {
		if !slices.ContainsFunc(*all, func(n Name) bool { return n.Text == name.Text }) {
			*all = append(*all, name)
		}
	}
}

// Common lists the names and functions that every hook has.
func Common() []Name {
	var all names
	all.add("", lang.Session)
	for _, f := range interp.Functions() {
		name, _, _ := strings.Cut(f.Name, "(")
		all = append(all, Name{Text: name + "(", Help: f.Name + ": " + f.Doc})
	}
	return all
}

// namesIn lists those of a hook, the likeliest first. For after, it lists only what that adds.
func namesIn(root, hook *yamledit.Node, isAfter bool) []Name {
	all := names{}
	for _, event := range eventsOf(hook) {
		switch {
		case isAfter:
			all.add("result.", event.Result...)
		case event.Is(lang.AboutTool):
			all.addToolFields(event, hook)
		default:
			all.add("e.", event.Fields...)
		}
	}
	for _, section := range []string{"state", "saved", "options"} {
		if group := root.At(section); group.Is(yamledit.Map) && !isAfter {
			for i, key := range group.Keys {
				all.add(section+".", kindOf(section, group.Items[i]).Field(key.Text, group.Items[i].At("description").String()))
			}
		}
	}
	return all
}

func (all *names) addToolFields(event *lang.Event, hook *yamledit.Node) {
	var named []string
	for _, n := range hook.At("tool").Each() {
		named = append(named, strings.FieldsFunc(strings.ToLower(n.Text), func(r rune) bool { return strings.ContainsRune(",| ", r) })...)
	}
	if named == nil && hook.At("runs") != nil {
		named = []string{lang.AnyShell}
	}
	groups := map[string]bool{}
	var inputs names
	for _, tool := range lang.Tools() {
		if named == nil && tool.Group != "" || slices.Contains(named, strings.ToLower(tool.Name)) || slices.Contains(named, tool.Group) {
			inputs.add("e.", tool.Inputs...)
			groups[tool.Group] = true
		}
	}
	// The command is the likeliest to be wanted, and the other arguments the least.
	if i := slices.IndexFunc(inputs, func(n Name) bool { return n.Text == "e.command" }); i >= 0 {
		all.keep(inputs[i])
	}
	for _, f := range event.Fields {
		if lacks := f.Name == "path" && !groups[lang.AnyRead] || f.Name == "written"; f.Name == "commands" && len(groups) > 0 && !groups[lang.AnyShell] {
			continue
		} else if !lacks || groups[lang.AnyEdit] || len(groups) == 0 {
			all.add("e.", f)
		}
	}
	all.keep(inputs...)
}

func kindOf(section string, n *yamledit.Node) lang.Kind {
	switch {
	case section == "options":
		return map[string]lang.Kind{"": lang.Text, "text": lang.Text, "number": lang.Number, "switch": lang.Switch}[n.At("type").String()]
	case n.Kind != yamledit.Scalar:
		return lang.Unknown
	case n.Text == "true" || n.Text == "false":
		return lang.Switch
	case isNumber(n.Text):
		return lang.Number
	}
	return lang.Text
}
