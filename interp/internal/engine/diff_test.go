package engine

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestEditsHoldBothTexts(t *testing.T) {
	lines := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "+", "-c", ""}), 0, 12)
	rapid.Check(t, func(t *rapid.T) {
		old, changed := lines.Draw(t, "old"), lines.Draw(t, "changed")
		for other, want := range map[byte][]string{'+': old, '-': changed} {
			var got []string
			for _, line := range edits(old, changed) {
				if line[0] != other {
					got = append(got, line[1:])
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("without %c, it is %q", other, got)
			}
		}
	})
}

func TestHunks(t *testing.T) {
	old := strings.Fields("1 2 3 4 5 6 7 8 9 10 11 12")
	changed := strings.Fields("one 2 3 4 5 6 7 8 9 10 11")
	if got := hunks(old, changed); got != "@@ -1,4 +1,4 @@\n-1\n+one\n 2\n 3\n 4\n@@ -9,4 +9,3 @@\n 9\n 10\n 11\n-12" {
		t.Error(got)
	}
	if got := hunks(nil, make([]string, 999)); !strings.HasPrefix(got, "@@ -1,1 +1,201 @@") || !strings.HasSuffix(got, "left out.") {
		t.Error(got)
	}
}
