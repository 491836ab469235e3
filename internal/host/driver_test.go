package host_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec"
)

func TestAnUnknownOpIsAnError(t *testing.T) {
	d := host.Driver{Actions: actions.All(), Now: time.Now}
	d.Start(protocol.Hello{Mods: []protocol.Mod{{Name: "test", Source: "hooks: [{on: stop, do: {print: Hello}}]"}}})
	d.Raise(protocol.Event{Name: lang.ClassicStop.Name}, map[string]any{})
	if d.Err == nil || !strings.Contains(d.Err.Error(), "does not know the op print") {
		t.Errorf("got %v", d.Err)
	}
}

func TestEveryOpOfAnActionIsListed(t *testing.T) {
	for _, action := range actions.All() {
		for _, op := range action.Ops {
			if !slices.ContainsFunc(spec.Ops, func(listed spec.Op) bool { return listed.Name() == op.Op() }) {
				t.Errorf("%s asks for %s, which spec.Ops lacks", action.Name, op.Op())
			}
		}
	}
}
