package sim

import "testing"

func TestEveryOpIsHandledOrDeclined(t *testing.T) {
	if missing := new(client).handlers().Missing(); missing != nil {
		t.Errorf("there is no handler for %q", missing)
	}
}
