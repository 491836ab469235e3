package lang

import (
	"strings"
	"testing"
	"time"
)

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"0": 0, "1.5s": 1500 * time.Millisecond, "250ms": 250 * time.Millisecond, "1m30s": 90 * time.Second,
		"1m 5s": 65 * time.Second, " 2 Minutes ": 2 * time.Minute, "1 hour": time.Hour, "10\u00a0s": 10 * time.Second, "1d": day,
	} {
		if got, err := ParseDuration(text); got != want || err != nil {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"5": "needs a unit", "": "not a length", "-1s": "not a length", "1,5s": "not a length", "1m5": "not a length",
		"5 parsecs": "not a length", "25d": "limit of 24 days",
	} {
		if _, err := ParseDuration(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
