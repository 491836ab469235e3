package actions_test

import (
	"testing"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/interp/protocol"
)

func TestDenyOnStopCountsEachAgentApart(t *testing.T) {
	for limit, want := range map[string]int{"1": 1, "5": 5, "none": 20} {
		h := enginetest.New(t, hook("on: classic.SubagentStop\ndo: {deny: {reason: Again., max: "+limit+"}}"), nil)
		denied := map[string]int{}
		for i := range 20 {
			for _, agent := range []string{"a", "b"} {
				if h.Verdicts[h.Raise("classic.SubagentStop", fields{"agent_id": agent, "stop_hook_active": i > 0})].Decision == protocol.Deny {
					denied[agent]++
				}
			}
		}
		if denied["a"] != want || denied["b"] != want {
			t.Errorf("max %s: sent back %v", limit, denied)
		}
	}
}

func TestDenyAlwaysGivesAReason(t *testing.T) {
	h := enginetest.New(t, hook("on: tool.call\ndo:\n  deny: ${{ e.description }}"), nil)
	if got := h.Verdicts[h.Raise("tool.call", fields{"tool": "Bash"})]; got != (protocol.Verdict{Decision: protocol.Deny, Reason: "A mod refused this."}) {
		t.Errorf("got %v", got)
	}
}
