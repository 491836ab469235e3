package yamltree

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestEdits(t *testing.T) {
	set := func(text string, path ...any) func(*Doc) error {
		return func(d *Doc) error { return d.Set(path, ScalarOf(text), "z") }
	}
	add := func(item *Node, path ...any) func(*Doc) error {
		return func(d *Doc) error { return d.Append(path, item, false) }
	}
	remove := func(path ...any) func(*Doc) error { return func(d *Doc) error { return d.Remove(path) } }
	for name, test := range map[string]struct {
		before string
		edit   func(*Doc) error
		after  string
	}{
		"keeps a comment":       {"é: old  # Why.\nb: 1", set("a: b", "é"), "é: \"a: b\"  # Why.\nb: 1"},
		"same value":            {"a:   'x'\n", set("x", "a"), "a:   'x'\n"},
		"quoted on two lines":   {"a: 'it''s\n  long' # Why.\nb: 1\n", set("x", "a"), "a: \"x\" # Why.\nb: 1\n"},
		"to a block":            {"a: x # Why.\n", set("1\n2", "a"), "a: |- # Why.\n  1\n  2\n"},
		"from a block":          {"a: | # Why.\n  1\n  # 2\n\n# On b.\nb: 1\n", set("x", "a"), "a: x # Why.\n\n# On b.\nb: 1\n"},
		"empty":                 {"a: # Why.\nb:\n", set("x", "a"), "a: x # Why.\nb:\n"},
		"emptied":               {"- a: x\n", set("", 0, "a"), "- a:\n"},
		"in brackets":           {"a: {b: [é, x], c: 1}\n", set("y, z", "a", "b", 1), "a: {b: [é, \"y, z\"], c: 1}\n"},
		"new key in order":      {"a: 1\n\n# On z.\nz: 1\n", set("2", "b"), "a: 1\nb: 2\n\n# On z.\nz: 1\n"},
		"new key beside a dash": {"- z: 1\n", set("2", 0, "a"), "- a: 2\n  z: 1\n"},
		"new maps":              {"# Only this.\n", set("x", "a", "b"), "# Only this.\na:\n  b: x\n"},
		"list at the margin":    {"a:\n- 1\nb: 2\n", add(ScalarOf("2"), "a"), "a:\n- 1\n- 2\nb: 2\n"},
		"value to list":         {"a: 1 # Why.\n", add(ScalarOf("2"), "a"), "a: # Why.\n  - 1\n  - 2\n"},
		"map to list":           {"a:\n  b: 1 # One.\n  c: 2\n", add(MapOf("d", ScalarOf("")), "a"), "a:\n  - b: 1 # One.\n    c: 2\n  - d:\n"},
		"brackets to list":      {"a: [1, '#'] # Why.\nb: [1]\n", add(ScalarOf("2"), "a"), "a: # Why.\n  - 1\n  - \"#\"\n  - 2\nb: [1]\n"},
		"removes an item":       {"a:\n  - 1\n\n  # Two.\n  - 2\n\n  - 3\n", remove("a", 1), "a:\n  - 1\n\n  - 3\n"},
		"removes a first key":   {"- a: 1\n  # On b.\n  b: 2\n", remove(0, "a"), "  # On b.\n- b: 2\n"},
		"swaps with comments":   {"# One.\n- 1\n\n# Two.\n- a: 2\n  b: 3", func(d *Doc) error { return d.Swap(Path{0}) }, "# Two.\n- a: 2\n  b: 3\n\n# One.\n- 1"},
		"renames":               {"'a' : 1\n", func(d *Doc) error { return d.Rename(Path{"a"}, "b[\"c\"]") }, "b[\"c\"] : 1\n"},
		"leaves an anchor":      {"a: &x 1\nb: *x\n", set("2", "a"), ""},
		"leaves an alias whole": {"a: &x 1\nb: *x\n", remove("a"), ""},
		"comment in brackets":   {"a: [1, # One.\n  2]\n", add(ScalarOf("3"), "a"), ""},
	} {
		d, err := Open(test.before)
		if err == nil {
			err = test.edit(d)
		}
		if test.after == "" && errors.Is(err, ErrByHand) {
			continue
		}
		if diff := cmp.Diff(test.after, d.Text()); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestQuotesKeepTextText(t *testing.T) {
	doc, _ := Open("state: {code: \"42\", flag: 'true', n: 1}\n")
	err := errors.Join(doc.Set(Path{"state", "code"}, ScalarOf("43")), doc.Set(Path{"state", "more"}, ScalarOf("0")), doc.Set(Path{"state", "flag"}, ScalarOf("false")))
	if want := "state:\n  code: \"43\"\n  flag: \"false\"\n  n: 1\n  more: 0\n"; err != nil || doc.Text() != want {
		t.Errorf("%v:\n%s", err, doc.Text())
	}
}
