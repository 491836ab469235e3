package cmdhook

import (
	"testing"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec"
)

func TestEveryOpIsHandledOrDeclined(t *testing.T) {
	if missing := (&runner{client: Codex}).handlers().Missing(); missing != nil {
		t.Errorf("there is no handler for %q", missing)
	}
}

func TestANewActionIsNamedWhereItsOpIsDeclined(t *testing.T) {
	beep := &lang.Action{Name: "beep", Keys: []lang.Key{{Name: "text"}}, Ops: []protocol.Op{spec.Plain{Name: "beep"}}}
	all := append(actions.All(), beep)
	m := interp.Load([]byte("hooks: [{on: stop, do: {beep: now}}]"), "probe", all).Manifest
	if problems := checkManifest(Codex, m, all, func(lang.Hook) string { return "" }); len(problems) != 1 || problems[0].Message != "in Codex, beep is skipped" {
		t.Errorf("got %s", lang.JSON(problems))
	}
}
