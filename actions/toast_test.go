package actions_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/dev/enginetest"
)

func TestToastShowsOnlyText(t *testing.T) {
	h := enginetest.New(t, "options: {token: {secret: true}}\n"+hook("on: prompt.submit\ndo:\n  toast: ${{ e.text }}"), fields{"token": "s3cret"})
	for _, text := range []string{"", " \n", "\x1b[2Ja\x1b]52;c;aGk=\x07b\r\u009b1mc\u202e", "s3c\x1b[0mret s3cret", strings.Repeat("é", 3000)} {
		h.Raise("prompt.submit", fields{"text": text})
	}
	if want := []string{"abc", "*** ***", strings.Repeat("é", 1999) + "…"}; !slices.Equal(h.Toasts, want) {
		t.Errorf("got %q", h.Toasts)
	}
}
