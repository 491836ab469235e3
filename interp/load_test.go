package interp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
)

func load(text string) interp.Loaded { return interp.Load([]byte(text), "example", actions.All()) }

const sample = `description: Café
hooks:
  - &first
    tool: [bash, mcp__*]
    do:
      - spawn:
          shell: |
            echo one
            echo two
      - deny: Non.
  - <<: *first
    tool: Read
  - on: turn.step
    after: {when: env.A != "", deny: "${{ session.model }}"}
`

func TestManifestSaysWhatAHostNeeds(t *testing.T) {
	tools, steps := []*lang.Event{lang.FindEvent("tool.call")}, []*lang.Event{lang.FindEvent("turn.step")}
	want := &lang.Manifest{
		Hooks: []lang.Hook{
			{Pos: lang.Pos{Line: 4, Col: 5}, Events: tools, Refuses: true, Intervenes: true},
			{Pos: lang.Pos{Line: 11, Col: 5}, Events: tools, Refuses: true, Intervenes: true},
			{Pos: lang.Pos{Line: 13, Col: 5}, Events: steps, Refuses: true, Intervenes: true},
		},
		Name: "example", Description: "Café", Version: "0.1.0",
		Triggers: []lang.Trigger{
			{Event: "tool.call", Tools: "^(?:Bash|PowerShell|mcp__.*)$", Guards: true},
			{Event: "tool.call", Tools: "^(?:Read)$", Guards: true},
			{Event: "prompt.submit"},
			{Event: "turn.step", Guards: true, GuardsResult: true},
		},
		Ops:   []string{"env", "log", "read", "record", "session", "sleep", "start", "stop", "toast"},
		Reads: []string{"env.A", "session.cwd", "session.model"},
		Abilities: []lang.Ability{
			{What: "run the shell script", Detail: "echo one echo two"}, {What: "read the environment variable", Detail: "A"},
			{What: "see Claude's tool calls"}, {What: "see requests to the model"},
			{What: "refuse Claude's tool calls"}, {What: "refuse requests to the model"},
		},
		Learnt: "null",
	}
	if diff := cmp.Diff(want, load(sample).Manifest, cmpopts.IgnoreFields(lang.Manifest{}, "Uses")); diff != "" {
		t.Error(diff)
	}
}

func TestHoweverItIsSaved(t *testing.T) {
	crlf := strings.ReplaceAll(sample, "\n", "\r\n")
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, _ := unicode.UTF16(order, mark).NewEncoder().String(crlf)
		return text
	}
	for name, saved := range map[string]string{
		"BOM": "\uFEFF" + sample, "CRLF": crlf, "CR": strings.ReplaceAll(sample, "\n", "\r"),
		"UTF-16":    utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE": utf16(unicode.BigEndian, unicode.UseBOM),
	} {
		if diff := cmp.Diff(load(sample), load(saved)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	if diff := cmp.Diff(load("\n"+sample).Manifest, load("---\n"+sample+"...\n---\n").Manifest); diff != "" {
		t.Errorf("document marks: %s", diff)
	}
	legacy, _ := charmap.Windows1252.NewEncoder().String(sample)
	if d := load(legacy).Problems.FirstError(); d == nil || d.Check != "encoding" || d.Pos != (lang.Pos{Line: 1, Col: 17}) {
		t.Errorf("Windows-1252: got %v", d)
	}
}

func TestLimits(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := range 30 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	for check, text := range map[string]string{
		"too-large":        sample + strings.Repeat("#\n", 1<<19),
		"too-deep":         "hooks: " + strings.Repeat("[", 100) + strings.Repeat("]", 100),
		"too-many-aliases": bomb,
		"too-many-hooks":   "hooks:\n" + strings.Repeat("- {on: stop, do: {toast: x}}\n", 5001),
	} {
		if problems := load(text).Problems; len(problems) != 1 || problems[0].Check != check {
			t.Errorf("%s: got %d problems, the first %v", check, len(problems), problems.FirstError())
		}
	}
	problems := load("hooks:\n" + strings.Repeat("- {on: stop, do: {tost: x}}\n", 5000)).Problems
	if len(problems) != lang.MaxProblems+1 || problems[lang.MaxProblems-1].Check != "too-many-problems" {
		t.Errorf("got %d problems", len(problems))
	}
}

// A mistake inside a value is placed exactly, in whatever style the value is written.
func TestMistakesAreLocatedInsideValues(t *testing.T) {
	words := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "é🎉", "it's", `"q"`, `b\c`, "${{ 1 }}", "x\n", "y\n\n"}), 0, 6)
	styles := map[string]func(string) string{
		"plain":  func(s string) string { return "x " + s },
		"anchor": func(s string) string { return "&name x " + s },
		"single": func(s string) string { return "'" + strings.ReplaceAll(s, "'", "''") + "'" },
		"double": func(s string) string {
			return `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`, "é", `\u00e9`, "x\n", `x\n`).Replace(s) + `"`
		},
		"literal": func(s string) string { return "|- # comment\nx " + s },
		"folded":  func(s string) string { return ">\nx " + s },
	}
	for name, style := range styles {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			value := strings.Join(words.Draw(t, "before"), " ") + ` ${{ "é" + MISTAKE }} ` + strings.Join(words.Draw(t, "after"), " ")
			text := "hooks:\n- on: stop\n  do:\n    toast: " + strings.ReplaceAll(style(value), "\n", "\n      ") + "\n"
			before, _, _ := strings.Cut(text, "MISTAKE")
			lines := strings.Split(before, "\n")
			want := lang.Pos{Line: len(lines), Col: len([]rune(lines[len(lines)-1])) + 1}
			if problems := load(text).Problems; len(problems) != 1 || problems[0].Pos != want {
				t.Fatalf("want %v, got %v in\n%s", want, problems.FirstError(), text)
			}
		}))
	}
}

func TestWhatNothingUsesIsCheckedButAddsNothing(t *testing.T) {
	loaded := load(`
let:
  spare(x): lenn(x) > ceiling_given and e.comand == env.HOME
steps:
  greet:
    - tost: Hello
    - spawn: make ${{ given.elsewhere }}
    - deny: No.
hooks:
  - on: stop
    do:
      - toast: Done
`)
	var got []string
	for _, d := range loaded.Problems {
		got = append(got, fmt.Sprint(d.Pos.Line, " ", d.Severity, " ", d.Check))
	}
	want := []string{"3 warning unused", "3 warning unknown-function", "3 warning unknown-field", "5 warning unused", "6 warning unknown-action"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatal(diff)
	}
	if m := loaded.Manifest; fmt.Sprint(m.Abilities) != "[see Claude's stopping show you messages]" || len(m.Reads) > 0 || slices.Contains(m.Ops, "start") {
		t.Errorf("it can %v, reads %v and asks for %v", m.Abilities, m.Reads, m.Ops)
	}
}

func TestItCanNamesEveryEventThatCarriesPrivateText(t *testing.T) {
	for _, event := range lang.Events() {
		m := load("hooks: [{on: " + event.Name + ", do: {toast: x}}]").Manifest
		if lang.ObjectOf(event.Fields...).DeepTaint() != 0 && len(m.Abilities) == 0 {
			t.Errorf("a hook on %s can do nothing", event.Name)
		}
	}
}
