package actions_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

func argvOf(t enginetest.T, run, text string) []string {
	t.Helper()
	h := enginetest.New(t, hook("on: prompt.submit\ndo:\n  spawn: "+run), nil)
	h.Raise("prompt.submit", fields{"text": text})
	return host.Args[protocol.Start](h.Take(protocol.Start{})).Argv
}

func TestCommandIsSplitIntoWords(t *testing.T) {
	for run, want := range map[string][]string{
		`git  commit -m "two words" ''`:             {"git", "commit", "-m", "two words", ""},
		`say "it's" 'a "b"' "c \"d\"" e\ f`:         {"say", "it's", `a "b"`, `c "d"`, "e f"},
		`C:\tools\lint.exe "C:\My Files\a.txt" \d+`: {`C:\tools\lint.exe`, `C:\My Files\a.txt`, `\d+`},
		"one \\\n two": {"one", "two"},
		`x ${{ e.text + " c" }} --n=${{ 1 + 1 }}`:     {"x", "a b c", "--n=2"},
		`x ${{ e.turnId }} ${{ e.raw.absent }} y`:     {"x", "", "", "y"},
		`x ${{ ["a", "b c"] }} "${{ ["a", "b c"] }}"`: {"x", "a", "b c", "a, b c"},
	} {
		if got := argvOf(t, lang.JSON(run), "a b"); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", run, got)
		}
	}
	if got, want := argvOf(t, `[sleep, 1.10, "a b", no]`, ""), []string{"sleep", "1.10", "a b", "no"}; !slices.Equal(got, want) {
		t.Errorf("a list: got %q", got)
	}
}

func TestValueIsAlwaysOneArgument(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune(" \t\n'\"\\$(){}`;|*aé"))).Draw(t, "text")
		if got, want := argvOf(t, `x ${{ e.text }} '<${{ e.text }}>'`, text), []string{"x", text, "<" + text + ">"}; !slices.Equal(got, want) {
			t.Fatalf("got %q", got)
		}
	})
}

// Wherever the host cuts the output, the steps get the same lines.
func TestLinesAreWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune("ab é")), 0, 12, -1), 1, 6).Draw(t, "lines")
		lineBreak := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "break")
		lines[len(lines)-1] += "!"
		output := []rune(strings.Join(lines, lineBreak))

		h := enginetest.New(t, hook("on: session.start\ndo:\n  spawn:\n    run: feed\n    max_output: 8\n    lines:\n      toast: <${{ line }}>"), nil)
		h.Raise("session.start", fields{})
		h.Answer(h.Take(protocol.Start{}), protocol.Started{Process: "p"})
		for len(output) > 0 {
			n := rapid.IntRange(1, len(output)).Draw(t, "piece")
			h.Answer(h.Take(protocol.Read{}), protocol.Piece{Stdout: string(output[:n])})
			h.Answer(h.Take(protocol.Read{}), protocol.Piece{Stderr: "noise\n"})
			output = output[n:]
		}
		h.Answer(h.Take(protocol.Read{}), protocol.Piece{Exit: &protocol.Exit{}})

		var want []string
		for _, line := range lines {
			want = append(want, "<"+strings.ToValidUTF8(line[:min(len(line), 8)], "")+">")
		}
		if !slices.Equal(h.Toasts, want) {
			t.Fatalf("got %q, want %q", h.Toasts, want)
		}
	})
}

func TestEmptyCommandOptionIsAFailure(t *testing.T) {
	h := enginetest.New(t, "options: {tool: {type: command}}\n"+hook("on: stop\ndo:\n  spawn: ${{ options.tool }}"), fields{"tool": ""})
	h.Raise("classic.Stop", fields{})
	if len(h.Toasts) != 1 || !strings.Contains(h.Toasts[0], "the command came out empty") {
		t.Errorf("got %q", h.Toasts)
	}
}
