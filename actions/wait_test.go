package actions_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/interp/protocol"
)

func TestOnlyTheWaitsOfOneEventAddUp(t *testing.T) {
	const thrice = "{for: 'i in 1..3', wait: 4s}"
	for name, c := range map[string]struct {
		steps   string
		waits   []int64
		isFault bool
	}{
		"up to the limit":   {"[{wait: 3s}, {wait: 5s}]", []int64{3000, 5000}, false},
		"past it":           {thrice, []int64{4000, 4000}, true},
		"worked out":        {"{wait: '${{ e.text }}'}", nil, true},
		"in the background": {"{background: true, do: " + thrice + "}", []int64{4000, 4000, 4000}, false},
	} {
		h := enginetest.New(t, hook("on: prompt.submit\ndo: "+c.steps), nil)
		for range 2 {
			h.Raise("prompt.submit", fields{"text": "1m"})
			var waits []int64
			for h.Has(protocol.Sleep{}) {
				sleep := h.Take(protocol.Sleep{})
				waits = append(waits, host.Args[protocol.Sleep](sleep).Millis)
				h.Answer(sleep, nil)
			}
			if !slices.Equal(waits, c.waits) {
				t.Errorf("%s: it waited for %v", name, waits)
			}
		}
		told := strings.Join(h.Toasts, "\n")
		if isFault := strings.Contains(told, "mod.yaml:3") && strings.Contains(told, "add up to 8s"); isFault != c.isFault {
			t.Errorf("%s: the person was told %q", name, told)
		}
	}
}
