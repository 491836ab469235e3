package docs_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/modctl/modctl/docs"
)

func manualOf(t *testing.T, texts map[string]string) *docs.Manual {
	t.Helper()
	fsys := fstest.MapFS{}
	for name, text := range texts {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	manual, err := docs.Read(fsys)
	if err != nil {
		t.Fatal(err)
	}
	return manual
}

func topicsOf(places []docs.Place) []string {
	return namesOf(places, func(place docs.Place) string { return place.Topic })
}

func TestSearchRanks(t *testing.T) {
	const mention = "# Page\n\nIt names a lantern.\n"
	for name, c := range map[string]struct {
		pages map[string]string
		words string
		want  []string
	}{
		"titles and headings before sentences": {
			map[string]string{"a.md": "# A\n\nA lantern. A lantern. A lantern.\n", "b.md": "# B\n\n## Lanterns\n", "c.md": "# Lanterns\n\nA lantern.\n"},
			"lantern", []string{"c", "b/lanterns", "a"},
		},
		"how-to pages and the glossary before the reference": {
			map[string]string{"reference/a.md": mention, "reference/glossary.md": mention, "how-to/z.md": mention},
			"lantern", []string{"z", "glossary", "a"},
		},
		"a heading in the reference before a passing word in a how-to page": {
			map[string]string{"how-to/a.md": mention, "reference/b.md": "# Lanterns\n"},
			"lantern", []string{"b", "a"},
		},
		"the changelog, the checks and the contributors' pages last": {
			map[string]string{"upgrading.md": "# Lanterns\n", "reference/checks.md": "# Lanterns\n", "contributing/a.md": "# Lanterns\n", "z.md": mention},
			"lantern", []string{"z", "checks", "upgrading", "a"},
		},
		"words side by side before words apart, and not one of two": {
			map[string]string{"a.md": "# A\n\nA push needs no force.\n", "b.md": "# B\n\nIt stops a force-push.\n", "c.md": "# Push\n"},
			"force push", []string{"b", "a"},
		},
		"a mod's keywords and ids, and not its headings": {
			map[string]string{"a.md": mention, "mods/b.md": "# b\n\nKeywords: lantern.\n", "mods/c.md": "# c\n## Rules\n- `lantern`\n", "mods/d.md": "# d\n## Lantern\n"},
			"lantern", []string{"b", "c/rules", "a"},
		},
		"a page once": {
			map[string]string{"a.md": mention + "## Red lanterns\n## Blue lanterns\n"},
			"lantern", []string{"a/red-lanterns"},
		},
		"at most five": {
			map[string]string{"a.md": mention, "b.md": mention, "c.md": mention, "d.md": mention, "e.md": mention, "f.md": mention},
			"lantern", []string{"a", "b", "c", "d", "e"},
		},
		"a question":   {map[string]string{"a.md": mention}, "How do I name a lantern?", []string{"a"}},
		"only fillers": {map[string]string{"a.md": mention}, "it a", nil},
		"not in code":  {map[string]string{"a.md": "# A\n\n```sh\n## lantern\n```\n"}, "lantern", nil},
	} {
		if diff := cmp.Diff(c.want, topicsOf(manualOf(t, c.pages).Search(c.words, 5))); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestSearchKnowsTheFormsOfAWord(t *testing.T) {
	for _, forms := range [][]string{
		{"backup", "BACKUPS"}, {"delete", "deletes", "deleted", "deleting"}, {"stop", "stopping"}, {"push", "pushes", "pushing"},
		{"copy", "copies", "copied", "copying"}, {"address", "addresses"}, {"status", "statuses"}, {"use", "using"}, {"need", "needs", "needed"},
	} {
		for _, written := range forms {
			manual := manualOf(t, map[string]string{"a.md": "# A\n\n" + written + "\n"})
			for _, typed := range forms {
				if manual.Search(typed, 1) == nil {
					t.Errorf("%s does not find %s", typed, written)
				}
			}
		}
	}
}

func TestSearchShowsTheBestSentence(t *testing.T) {
	manual := manualOf(t, map[string]string{
		"git.md": "# Git\n\n## Shared history\n\nA push is fine. A **force push** is\n[refused](a.md). Force is rare.\n- So is an item.\n",
	})
	want := []docs.Place{{Page: "Git", Heading: "Shared history", Sentence: "A force push is refused.", Topic: "git/shared-history"}}
	if diff := cmp.Diff(want, manual.Search("force push", 5)); diff != "" {
		t.Error(diff)
	}
}

// The real pages change often, so this asks only that one page which must fit is among the first five.
func TestSearchOfTheRealPages(t *testing.T) {
	manual := docs.Embedded()
	for words, want := range map[string][]string{
		"undo":       {"undo", "undo-files"},
		"budget":     {"budget", "daily-budget"},
		"mail":       {"outside-mail"},
		"backups":    {"undo", "undo-files", "protecting"},
		"force push": {"safe-git"},
		"password":   {"protect-files", "no-pasted-keys", "protecting"},
	} {
		topics := topicsOf(manual.Search(words, 5))
		isWanted := func(topic string) bool {
			page, _, _ := strings.Cut(topic, "/")
			return slices.Contains(want, page)
		}
		if !slices.ContainsFunc(topics, isWanted) {
			t.Errorf("%s finds %q, and none of %q", words, topics, want)
		}
		for _, topic := range topics {
			if manual.Find(topic) == "" {
				t.Errorf("%s finds %s, which prints nothing", words, topic)
			}
		}
	}
}
