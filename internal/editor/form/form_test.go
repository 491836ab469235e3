package form

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/manifests"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

var builder = NewBuilder(actions.All())

func shipped() (texts []string) {
	files, _ := fs.Glob(manifests.Files, "*/mod.yaml")
	for _, file := range files {
		data, _ := manifests.Files.ReadFile(file)
		texts = append(texts, string(data))
	}
	return texts
}

// parts are all that a form has, at any depth. A condition counts as a field.
type parts struct {
	fields []Field
	lists  []Steps
}

func (p *parts) addFields(fields []Field, conditions Conditions) {
	for _, c := range conditions.List {
		p.fields = append(p.fields, Field{Place: c.Place, Widget: TextWidget, Value: c.Text})
	}
	for _, f := range fields {
		p.fields = append(p.fields, f)
		if p.addFields(f.Pairs, Conditions{}); f.Steps != nil {
			p.addSteps(*f.Steps)
		}
	}
}

func (p *parts) addSteps(steps Steps) {
	p.lists = append(p.lists, steps)
	for _, s := range steps.List {
		p.addFields(s.Fields, s.Conditions)
	}
}

func partsOf(text string) (p parts) {
	form := builder.Build(text)
	p.addFields(form.About, Conditions{})
	for _, h := range form.Hooks {
		p.addFields(h.Fields, h.Conditions)
		if p.addSteps(h.Do); h.After != nil {
			p.addSteps(*h.After)
		}
	}
	return p
}

func setting(f Field, value string) Edit {
	return Edit{Op: map[bool]string{false: "set", true: "setLines"}[f.Widget == LinesWidget], Path: f.Path, Value: value}
}

func apply(t enginetest.T, text string, edits ...Edit) string {
	t.Helper()
	for _, edit := range edits {
		changed, err := builder.Apply(text, edit)
		if err != nil {
			t.Fatalf("%+v: %v\n%s", edit, err, text)
		}
		text = changed
	}
	return text
}

func isTyped(f Field) bool { return f.Widget == TextWidget || f.Widget == LinesWidget }

func TestChangingAFieldChangesOnlyItsLines(t *testing.T) {
	changed := 0
	for _, text := range shipped() {
		lines := strings.SplitAfter(text, "\n")
		for _, f := range partsOf(text).fields {
			if !isTyped(f) || f.From == 0 {
				continue
			}
			if diff := cmp.Diff(text, apply(t, text, setting(f, f.Value))); diff != "" {
				t.Errorf("%v, set to what it is:\n%s", f.Path, diff)
			}
			got, before, after := apply(t, text, setting(f, f.Value+"x")), strings.Join(lines[:f.From-1], ""), strings.Join(lines[f.To:], "")
			if changed++; got == text || !strings.HasPrefix(got, before) || !strings.HasSuffix(got, after) || strings.Count(got, "#") != strings.Count(text, "#") {
				t.Errorf("%v, on lines %d to %d:\n%s", f.Path, f.From, f.To, cmp.Diff(text, got))
			}
		}
	}
	if changed < 200 {
		t.Errorf("only %d fields were found", changed)
	}
}

func TestFormShowsWhatWasTyped(t *testing.T) {
	texts := append(shipped(), "hooks:\n- {runs: [a, b], do: {spawn: [x, y]}}\n- tool: Bash\n  do:\n    record: x")
	words := rapid.SampledFrom([]string{"a", "b c", ": ", " #", "- ", "'", `"`, `\`, "${{ e.x }}", "\n", "[", "*", "!", "null", "🚫"})
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom(texts).Draw(t, "mod")
		for range 6 {
			all := partsOf(text)
			if len(all.lists) == 0 {
				break
			} else if list := rapid.SampledFrom(all.lists).Draw(t, "list"); !list.IsByHand {
				edit := Edit{Op: "addStep", Path: list.Path, Value: rapid.SampledFrom(list.Actions).Draw(t, "action").Value}
				if len(list.List) > 1 && rapid.Bool().Draw(t, "rearranges") {
					edit = Edit{Op: rapid.SampledFrom([]string{"swap", "remove"}).Draw(t, "op"), Path: list.List[0].Path}
				}
				text = apply(t, text, edit)
			}
			f := rapid.SampledFrom(slices.DeleteFunc(partsOf(text).fields, func(f Field) bool { return !isTyped(f) })).Draw(t, "field")
			value := strings.Join(rapid.SliceOfN(words, 0, 4).Draw(t, "value"), "")
			if f.Widget == LinesWidget {
				value = strings.Join(rapid.SliceOfN(rapid.SampledFrom(append(strings.Split(f.Value, "\n"), "*.a", "b: c")), 0, 4).Draw(t, "lines"), "\n")
				value = strings.Join(slices.DeleteFunc(strings.Split(value, "\n"), func(line string) bool { return line == "" }), "\n")
			}
			text = apply(t, text, setting(f, value))
			fields := partsOf(text).fields
			i := slices.IndexFunc(fields, func(g Field) bool { return slices.Equal(g.Path, f.Path) && g.Widget != PairsWidget })
			if i < 0 && value != "" || i >= 0 && fields[i].Value != value {
				t.Fatalf("%v is not %q in\n%s", f.Path, value, text)
			}
		}
	})
}

func TestBuildingFromNothing(t *testing.T) {
	at := func(parts ...any) yamltree.Path { return append(yamltree.Path{"hooks"}, parts...) }
	got := apply(t, "",
		Edit{Op: "addHook", Path: at()},
		Edit{Op: "set", Path: yamltree.Path{"name"}, Value: "mine"},
		Edit{Op: "addPair", Path: yamltree.Path{"state"}, Value: "calls"},
		Edit{Op: "addStep", Path: at(0, "do"), Value: "spawn"},
		Edit{Op: "set", Path: at(0, "do", 0, "spawn", "run"), Value: "make check"},
		Edit{Op: "set", Path: at(0, "do", 0, "spawn", "timeout"), Value: "5m"},
		Edit{Op: "addItem", Path: at(0, "when"), Simple: &Simple{"e.command", "text contains", `a"b`}},
		Edit{Op: "addItem", Path: at(0, "when"), Simple: &Simple{"state.calls", "number >", ""}},
		Edit{Op: "setLines", Path: at(0, "tool"), Value: "Bash\n\n"},
		Edit{Op: "set", Path: at(0, "id"), Value: "check"},
		Edit{Op: "addHook", Path: at()},
		Edit{Op: "setEvent", Path: at(1, "on", 0), Value: timer},
		Edit{Op: "addStep", Path: at(1, "do"), Value: "set"},
		Edit{Op: "addPair", Path: at(1, "do", 0, "set"), Value: "x"},
		Edit{Op: "rename", Path: at(1, "do", 0, "set", "x"), Value: "state.calls"},
		Edit{Op: "addStep", Path: at(0, "after"), Value: "toast"},
		Edit{Op: "remove", Path: at(0, "after", 0)},
		Edit{Op: "swap", Path: at(0)},
	)
	const want = `name: mine

state:
  calls: 0
hooks:
  - every: 5m
    do:
      - set:
          state.calls: 0

  - id: check
    on: tool.call
    tool: Bash
    when:
      - e.command contains ` + "`a\"b`" + `
      - state.calls > 0
    do:
      - spawn:
          run: make check
          timeout: 5m
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if problems := interp.Load([]byte(got), "", actions.All()).Problems; len(problems) > 0 {
		t.Errorf("%+v", problems[0])
	}
}

func TestOnlyFittingActionsAreOffered(t *testing.T) {
	ring := &lang.Action{Name: "ring", Doc: "Rings a bell. It is new.", Example: "on: stop\ndo:\n  - ring: twice", Keys: []lang.Key{{Name: "how", Doc: "How often."}}}
	b := NewBuilder(append(actions.All(), ring))
	form := b.Build("hooks:\n  - runs: ls\n    do: {ring: once}\n  - on: session.start\n  - every: 1m\n")
	offered := func(steps Steps) (names []string) {
		for _, choice := range steps.Actions {
			if slices.Contains([]string{"deny", "ask", "rewrite", "toast", "ring"}, choice.Value) {
				names = append(names, choice.Value)
			}
		}
		return slices.Sorted(slices.Values(names))
	}
	got := [][]string{offered(form.Hooks[0].Do), offered(*form.Hooks[0].After), offered(form.Hooks[1].Do), offered(form.Hooks[2].Do)}
	want := [][]string{{"ask", "deny", "rewrite", "ring", "toast"}, {"deny", "rewrite", "ring", "toast"}, {"ring", "toast"}, {"ring", "toast"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if f := form.Hooks[0].Do.List[0].Fields[0]; f.Label != "How" || f.Help != "How often." || f.Example != "twice" || f.Value != "once" {
		t.Errorf("the new action's field is %+v", f)
	}
}

func TestSimpleConditions(t *testing.T) {
	for _, test := range Tests() {
		want := &Simple{"session.usage.cost.usd", test.Name, map[string]string{"text": `" or true or "\d`, "number": "-1.5"}[test.Kind]}
		if text, err := want.expression(); err != nil || !cmp.Equal(simple(text), want) {
			t.Errorf("%s reads as %+v: %v", text, simple(text), err)
		}
	}
	for _, text := range []string{"isBig", `e.a == "x" or e.b`, "len(e.a) > 1", "e.a > e.b", `not (e.a == "x")`, "e.a +", `e.a in ["x"]`} {
		if s := simple(text); s != nil {
			t.Errorf("%s reads as %+v", text, s)
		}
	}
}
