package docs_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/spec"
)

func keyName(key spec.Key) string { return key.Name }

// commonKeys returns the keys that most mods need, at the top of the file and in a rule.
func commonKeys(t *testing.T) (ofMod, ofRule []spec.Key) {
	t.Helper()
	ofMod, _ = pick(t, spec.Mod.Keys, keyName, "name", "description", "hooks", "use", "options")
	ofRule, _ = pick(t, spec.Hook.Keys, keyName, "id", "on", "runs", "path", "writes", "does", "when", "do", "after")
	return ofMod, ofRule
}

func (w *writer) keys(keys []spec.Key) {
	for _, key := range keys {
		doc := key.Doc
		if key.Choices != nil {
			doc += " Write " + prose.Or(codes(key.Choices)) + "."
		}
		w.item(key.Name, doc)
	}
}

func keys(t *testing.T) string {
	var w writer
	ofMod, ofRule := commonKeys(t)
	w.printf("\n## The keys that most mods need\n\nThese keys stand at the top of the file:\n\n")
	w.keys(ofMod)
	w.printf("\nThese keys stand in a rule, which is one entry under `hooks:`.\n\n")
	w.keys(ofRule)

	common, others := pick(t, spec.Sections(), func(s spec.Section) string { return s.What }, spec.Mod.What, spec.Hook.What, spec.Step.What)
	for _, section := range slices.Concat(common, others) {
		w.printf("\n## %s\n\n", strings.Fields(section.What)[1])
		w.keys(section.Keys)
	}

	w.printf("\n## Places\n\nThese are the values of a view's `in`.\n")
	for _, site := range spec.Sites {
		w.printf("\n### in: %s\n\n%s\n", site.Name, site.Doc)
		if site.IsAboutTool {
			w.printf("`e` has the tool's name and arguments, as on [tool.call](events.md#toolcall).\n")
		}
		if site.Changes != nil {
			w.printf("Under `original`, a view can change `%s`.\n", strings.Join(site.Changes, "`, `"))
		}
		if site.Fields != nil {
			w.printf("\n")
			w.fields("e", site.Fields)
		}
	}
	return w.String()
}
