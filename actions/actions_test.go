package actions_test

import (
	"strings"
	"testing"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/interp"
)

func TestMain(m *testing.M) { enginetest.MainOnBoth(m) }

type fields = map[string]any

// hook makes a manifest of one hook.
func hook(text string) string {
	return "hooks:\n  - " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n    ")
}

func TestExamplesAreValid(t *testing.T) {
	for _, action := range actions.All() {
		loaded := interp.Load([]byte(action.ExampleMod()), "example", actions.All())
		for _, d := range loaded.Problems {
			t.Errorf("%s: %s", action.Name, d.Message)
		}
		if !strings.Contains(action.Example, action.Name+":") {
			t.Errorf("the example of %s does not use it", action.Name)
		}
	}
}
