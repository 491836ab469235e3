package docs_test

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/docs"
	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/host/cmdhook"
	"github.com/modctl/modctl/internal/host/company"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/modtest/script"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/spec/checks"
)

// A writer builds the generated part of a page.
type writer struct{ strings.Builder }

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(w, format, args...) }

// markdown keeps what is meant as text from being taken for emphasis.
var markdown = strings.NewReplacer("*", `\*`, "__", `\_\_`)

func (w *writer) item(name, doc string) { w.printf("- `%s`: %s\n", name, markdown.Replace(doc)) }

func (w *writer) fields(prefix string, fields []lang.Field) {
	for _, f := range fields {
		kind := f.Type.Kind.String()
		if f.Type.Choices != nil {
			kind = prose.Or(f.Type.Choices)
		}
		if f.Type.Kind != lang.Object {
			w.printf("- `%s.%s` (%s): %s\n", prefix, f.Name, kind, markdown.Replace(f.Doc))
		}
		w.fields(prefix+"."+f.Name, f.Type.Fields)
		if f.Type.Item != nil {
			w.fields(prefix+"."+f.Name+"[0]", f.Type.Item.Fields)
		}
	}
}

func steps(*testing.T) string {
	var w writer
	for _, topic := range script.Vocabulary() {
		w.printf("\n### %s\n\n", topic.Title)
		for _, step := range topic.Steps {
			w.item(step[0], step[1])
		}
	}
	return w.String()
}

func keys(*testing.T) string {
	var w writer
	for _, section := range spec.Sections() {
		w.printf("\n## %s\n\n", strings.Fields(section.What)[1])
		for _, key := range section.Keys {
			doc := key.Doc
			if key.Choices != nil {
				doc = "One of " + prose.And(key.Choices) + ". " + doc
			}
			w.item(key.Name, doc)
		}
	}
	w.printf("\n## Places\n\nThese are the values of a view's `in`.\n")
	for _, site := range spec.Sites {
		w.printf("\n### in: %s\n\n%s\n", site.Name, site.Doc)
		if site.IsAboutTool {
			w.printf("`e` has the tool's name and arguments, as on [tool.call](events.md#toolcall).\n")
		}
		if site.Fields != nil {
			w.printf("\n")
			w.fields("e", site.Fields)
		}
	}
	return w.String()
}

func actionPages(*testing.T) string {
	var w writer
	for _, action := range actions.All() {
		w.printf("\n## %s\n\n%s\n\n```yaml\n%s\n```\n\n", action.Name, action.Doc, action.ExampleMod())
		for _, key := range action.Keys {
			if action.Whole {
				w.printf("%s\n", key.Doc)
			} else {
				w.item(key.Name, key.Doc)
			}
		}
		if action.Rest != nil {
			w.printf("- Any other key: %s\n", action.Rest.Doc)
		}
		if action.Result != nil {
			w.printf("\nWith `as: NAME`:\n\n")
			w.fields("NAME", action.Result.Fields)
		}
	}
	return w.String()
}

func events(*testing.T) string {
	var w writer
	for _, ev := range lang.Events() {
		w.printf("\n## %s\n\n%s", ev.Title(), ev.Doc)
		switch {
		case ev.Is(lang.Withholds):
			w.printf(" It can be denied, in `after` too.")
		case ev.Is(lang.Refusable):
			w.printf(" It can be denied.")
		}
		if rewrites := rewritten(ev); rewrites != nil {
			w.printf(" `rewrite` can change %s.", prose.And(rewrites))
		}
		if effect := company.Effect(ev); effect != "" {
			w.printf(" [At a company](trust.md#at-a-company), a hook on it %s.", effect)
		}
		w.printf("\n\n")
		w.fields("e", ev.Fields)
		w.fields("result", ev.Result)
	}
	w.printf("\n## any\n\n%s\n\n## tools\n\nOn a tool event, `e` has the tool's arguments. Those of other tools can be read too, unchecked.\n\n", spec.AnyDoc())
	for _, tool := range lang.Tools() {
		w.item(tool.Name, strings.TrimSuffix(strings.Join(lang.ObjectOf(tool.Inputs...).FieldNames(), ", ")+". In "+tool.Group+".", " In ."))
	}
	w.printf("\nClaude Code's other tools are %s.\n", markdown.Replace(prose.And(lang.ToolNames()[len(lang.Tools()):])))
	w.printf("\n## session\n\nEvery expression can read these.\n\n")
	w.fields("session", lang.Session.Type.Fields)
	w.printf("\n## trace\n\nIn `after`, a list of the plugins beneath that have a hook on the event, outermost first.\n\n")
	w.fields("trace[0]", lang.Trace.Type.Item.Fields)
	return w.String()
}

func rewritten(ev *lang.Event) (fields []string) {
	if ev.Name == "tool.call" {
		fields = []string{"the tool's arguments"}
	}
	for _, name := range ev.Rewrites {
		fields = append(fields, "`"+name+"`")
	}
	for _, name := range ev.RewritesResult {
		fields = append(fields, "the result's `"+name+"`")
	}
	return fields
}

func functions(*testing.T) string {
	var w writer
	for _, f := range interp.Functions() {
		name, _, _ := strings.Cut(f.Name, "(")
		w.printf("\n## %s\n\n`%s`: %s\n", name, f.Name, f.Doc)
	}
	return w.String()
}

func mods(t *testing.T) string {
	files, _ := filepath.Glob("../manifests/*/mod.yaml")
	var w writer
	for _, file := range files {
		mod, err := modfile.Load(file)
		if err != nil || mod.Manifest == nil {
			t.Fatalf("%s does not load: %v", file, err)
		}
		w.printf("- [%s](manifests/%[1]s/mod.yaml): %s\n", mod.Manifest.Name, markdown.Replace(strings.TrimSpace(mod.Manifest.Description+" "+mod.Manifest.Limits)))
	}
	return strings.TrimSuffix(w.String(), "\n")
}

// checksPage shows the first golden case of each check, which package interp holds to the real output.
func checksPage(*testing.T) string {
	var w writer
	for _, check := range checks.All {
		w.printf("\n## %s\n\n%s\n", check.Name, check.Doc)
		golden, err := txtar.ParseFile("../interp/testdata/checks/" + check.Name + ".txtar")
		if err != nil {
			continue
		}
		if first := golden.Files[0]; !strings.HasSuffix(first.Name, ".repeat") {
			w.printf("\n```text\n%s```\n", first.Data)
		}
		w.printf("\n```text\n%s```\n", golden.Files[1].Data)
	}
	return w.String()
}

func TestEveryNameIsATopic(t *testing.T) {
	var names []string
	for _, action := range actions.All() {
		if names = append(names, action.Name); len(action.Keys) > 1 {
			names = append(names, action.Keys[1].Name)
		}
	}
	for _, ev := range lang.Events() {
		names = append(names, ev.Title())
	}
	for _, section := range spec.Sections() {
		names = append(names, section.Names()...)
	}
	for _, name := range append(names, docs.Topics()...) {
		if !strings.HasPrefix(docs.Find(name), "#") {
			t.Errorf("the manual has nothing on %s", name)
		}
	}
}

// hosts has a table of what is the same in every client, and one of what differs.
func hosts(*testing.T) string {
	var same, differs writer
	same.printf("| | In all of them |\n|---|---|\n")
	differs.printf("| |")
	for _, client := range registry.Clients {
		differs.printf(" %s |", cmp.Or(client.HookTitle, client.Title))
	}
	differs.printf("\n|---|%s\n", strings.Repeat("---|", len(registry.Clients)))
	for _, feature := range cmdhook.Features(actions.All()) {
		var cells []string
		for _, client := range registry.Clients {
			cells = append(cells, cmp.Or(feature.Gap(client), "works"))
		}
		if slices.Min(cells) == slices.Max(cells) {
			same.printf("| %s | %s |\n", feature.Title, cells[0])
		} else {
			differs.printf("| %s | %s |\n", feature.Title, strings.Join(cells, " | "))
		}
	}
	return same.String() + "\n" + strings.TrimSpace(differs.String())
}
