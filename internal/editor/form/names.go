package form

import (
	"slices"
	"strings"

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
		} else if !slices.ContainsFunc(*all, func(n Name) bool { return n.Text == text }) {
			*all = append(*all, Name{text, f.Doc, kinds[f.Type.Kind], slices.Concat(f.Type.Choices, f.Type.Usual)})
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

// namesIn lists those of a hook, the likeliest first.
func namesIn(hook interp.HookAnalysis) []Name {
	all, e := names{}, hook.Do.Names["e"]
	if command, ok := e.Lookup("command"); ok {
		all.add("e.", command)
	}
	for _, f := range e.Fields {
		if f.Name != "raw" && (hook.Tools != nil || !isRareArgument(f.Name, e)) {
			all.add("e.", f)
		}
	}
	for _, section := range []string{"state", "saved", "options"} {
		all.add(section+".", hook.Do.Names[section].Fields...)
	}
	return all
}

// namesAfter lists those that a hook's after adds.
func namesAfter(hook interp.HookAnalysis) []Name {
	all := names{}
	for _, f := range hook.After.Names["result"].Fields {
		if f.Name != "raw" {
			all.add("result.", f)
		}
	}
	return all
}

// isRareArgument reports whether a field of e comes only from tools that are in no group.
func isRareArgument(name string, e lang.Type) bool {
	has := func(fields []lang.Field) bool {
		return slices.ContainsFunc(fields, func(f lang.Field) bool { return f.Name == name })
	}
	_, isOnTool := e.Lookup("tool")
	return isOnTool && !has(lang.ToolCall.Fields) && !has(lang.ToolCheck.Fields) &&
		!slices.ContainsFunc(lang.Tools(), func(t lang.Tool) bool { return t.Group != "" && has(t.Inputs) }) &&
		slices.ContainsFunc(lang.Tools(), func(t lang.Tool) bool { return has(t.Inputs) })
}
