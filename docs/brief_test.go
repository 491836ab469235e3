package docs_test

import (
	"strings"
	"testing"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/host/company"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec"
)

// brief is the reference for mod-maker's skill, which Claude reads whole.
func brief(*testing.T) string {
	var w writer
	w.printf("\n## Mods that come with modctl\n\n")
	for _, name := range modfile.BuiltInNames() {
		m := modfile.BuiltIn(name).Manifest
		w.item(name, strings.TrimSpace(m.Description+" "+m.Limits))
		for _, option := range m.Options {
			w.printf("  - option `%s` (%s): %s\n", option.Name, option.Type, markdown.Replace(option.Description))
		}
	}
	for _, section := range []spec.Section{spec.Mod, spec.Use, spec.Option, spec.Hook, spec.Step, spec.Command, spec.View, spec.Part} {
		w.printf("\n## The keys of %s\n\n", section.What)
		for _, key := range section.Keys {
			w.item(key.Name, strings.TrimSpace(key.Doc+" "+listed("Values:", key.Choices)+listed("Keys:", keysOf(key))))
		}
	}
	w.printf("\n## Events\n\n")
	for _, event := range lang.Events() {
		doc := event.Doc
		if !strings.HasPrefix(event.Title(), "classic.") {
			doc += " " + listed("e has", fieldPaths("", event.Fields)) + " " + listed("In after, result has", fieldPaths("", event.Result))
		}
		if effect := company.Effect(event); effect != "" {
			doc = strings.TrimSpace(doc) + " At a company, it " + effect + "."
		}
		w.item(event.Title(), strings.TrimSpace(doc))
	}
	w.printf("\n%s\n\nOn a tool's events, e has its arguments, such as `command`, `file_path` and `url`, and these:\n\n", listed("`session` has", fieldPaths("", lang.Session.Type.Fields)))
	w.fields("e", lang.ToolCall.Fields)
	w.printf("\n## Actions\n\nAn action's value stands for the first of its keys.\n\n")
	for _, action := range actions.All() {
		doc := action.Doc
		if action.Result != nil {
			doc += " " + listed("With as, its result has", action.Result.FieldNames())
		}
		w.item(action.Name, doc)
		for _, key := range action.Keys {
			w.printf("  ")
			w.item(key.Name, key.Doc)
		}
	}
	return w.String()
}

func keysOf(key spec.Key) []string {
	if key.Form != lang.KeysForm {
		return nil
	}
	return key.Of.Names()
}

func listed(start string, names []string) string {
	if names == nil {
		return ""
	}
	return start + " " + strings.Join(names, ", ") + "."
}

func fieldPaths(prefix string, fields []lang.Field) (paths []string) {
	for _, f := range fields {
		if inner := fieldPaths(prefix+f.Name+".", f.Type.Fields); inner != nil {
			paths = append(paths, inner...)
		} else {
			paths = append(paths, prefix+f.Name)
		}
	}
	return paths
}
