package modfile

import (
	"testing"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/interp"
)

func TestWithVersionChangesNothingElse(t *testing.T) {
	const hooks = "hooks: [{runs: make, do: {deny: No.}}]"
	for before, want := range map[string]string{
		"version: 1.2.3 # Ours.\n" + hooks:                     "version: 2.0.0 # Ours.\n" + hooks,
		"version:   '1.2.3'\n" + hooks:                         "version:   '2.0.0'\n" + hooks,
		"# A mod.\n" + hooks:                                   "# A mod.\nversion: 2.0.0\n" + hooks,
		"---\n  name: a\n\n  " + hooks:                         "---\n  name: a\n  version: 2.0.0\n\n  " + hooks,
		hooks + "\nname: a":                                    "version: 2.0.0\n" + hooks + "\nname: a",
		"{" + hooks + "}":                                      "{version: 2.0.0, " + hooks + "}",
		"{description: Café 🎉, version: 1.2.3, " + hooks + "}": "{description: Café 🎉, version: 2.0.0, " + hooks + "}",
	} {
		mod := &Mod{Path: "a.yaml", Loaded: interp.Load([]byte(before), "a", actions.All())}
		if got, err := mod.WithVersion("2.0.0"); err != nil || got.Text != want {
			t.Errorf("%q gives %+v, %v", before, got, err)
		}
	}
}
