package render_test

import (
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"pgregory.net/rapid"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/modtest/render"
	"github.com/modctl/modctl/interp/protocol"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func TestLongText(t *testing.T) {
	for wrap, want := range map[string]string{
		"": "one two\nthree\n", "truncate-end": "one two …\n", "truncate-start": "…wo three\n", "truncate-middle": "one …hree\n",
	} {
		if got := render.Text([]protocol.Node{{Kind: "text", Text: "one two three", Wrap: wrap}}, 9); got != want {
			t.Errorf("%q gives %q", wrap, got)
		}
	}
}

func TestWrappedTextFitsAndLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("ab é日\n"))).Draw(t, "text")
		width := rapid.IntRange(2, 20).Draw(t, "width")
		got := render.Text([]protocol.Node{{Kind: "text", Text: text}}, width)
		for line := range strings.SplitSeq(got, "\n") {
			if uniseg.StringWidth(line) > width {
				t.Fatalf("%q is too wide", line)
			}
		}
		if strings.Join(strings.Fields(got), "") != strings.Join(strings.Fields(text), "") {
			t.Fatalf("got %q", got)
		}
	})
}
