package interp_test

import (
	"os"
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/interp/protocol"
)

// No scripted plugin can end in all these ways, so the shipped fault-watch is given their traces directly.
func TestFaultWatchReadsEveryOutcome(t *testing.T) {
	manifest, err := os.ReadFile("../manifests/fault-watch/mod.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ outcome, reason, kind string }{
		{"returned", "", ""},
		{"passed", "", ""},
		{"skipped", "bypassed by other", ""},
		{"skipped", "", "none"},
		{"kept", "threw: a secret", "threw"},
		{"expired", "over-budget (10 s)", "over-budget"},
		{"caught", "shape(x)", "shape"},
		{"rejected", "timeout", "timeout"},
		{"rejected", "Error: a secret", "other"},
		{"rejected", "secret1", "other"},
		{"rejected", strings.Repeat("a", 24), strings.Repeat("a", 24)},
		{"rejected", strings.Repeat("a", 25), "other"},
	} {
		h := enginetest.New(t, string(manifest), nil)
		id := h.Raise("tool.call", fields{"tool": "Bash"})
		h.Answer(h.Take(protocol.Next{}), protocol.Outcome{Error: "The chain threw.", Trace: []protocol.Link{{Plugin: "p@market", Outcome: c.outcome, Reason: c.reason}}})
		want := `"plugin":"p","hookEvent":"tool.call","outcome":"` + c.outcome + `","reasonKind":"` + c.kind + `"}`
		if rows := strings.Join(h.Rows, ""); c.kind == "" && rows != "" || c.kind != "" && !strings.HasSuffix(rows, want) || h.Verdicts[id].Decision != protocol.Pass {
			t.Errorf("%+v gives the rows %s and the verdict %v", c, rows, h.Verdicts[id])
		}
	}
}
