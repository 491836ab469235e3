package plugin

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/expr-lang/expr/builtin"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/host/plugin/link"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/manifests"
)

func packOf(t *testing.T, manifest string) *modfile.Pack {
	t.Helper()
	mod := modfile.FromText("probe.yaml", []byte(manifest))
	if mod.Manifest == nil {
		t.Fatalf("%.500s\n%+v", manifest, mod.Problems.FirstError())
	}
	return modfile.Alone(mod)
}

func compile(t *testing.T, manifest string) map[string]string {
	t.Helper()
	modules, err := scripts(packOf(t, manifest), nil)
	if err != nil {
		t.Fatal(err)
	}
	return modules
}

func whole(modules map[string]string) string {
	return strings.Join(slices.Collect(maps.Values(modules)), "")
}

func TestEveryRowOfATableHasItsTwin(t *testing.T) {
	var names []string
	for _, action := range actions.All() {
		names = append(names, action.Name+"Action")
	}
	for _, f := range interp.Functions() {
		// conversation and textAfter are written in the language itself.
		if name, _, _ := strings.Cut(f.Name, "("); name != "conversation" && name != "textAfter" {
			names = append(names, strings.Replace(name, "until", "timeUntil", 1))
		}
	}
	for _, name := range builtin.Names {
		names = append(names, strings.Replace(name, "By", "ByKeys", 1))
	}
	for _, filter := range spec.Filters {
		names = append(names, filter.Name+"Filter")
	}
	for _, kind := range spec.PartKinds {
		keys := append([]spec.Key{kind.Key}, kind.Styles...)
		if kind.Of != nil {
			keys = slices.Concat(keys, kind.Of.Keys, spec.Cell.Keys)
		}
		for _, key := range keys {
			if key.Set != nil {
				names = append(names, cmp.Or(key.Twin, key.Name+"Style"))
			}
		}
	}
	for _, op := range spec.Ops {
		if op.Name() != (protocol.Except{}).Op() && op.Name() != (protocol.Next{}).Op() { // The first is for command hooks, and the bridge does the second itself.
			names = append(names, opNeed(op, packOf(t, "hooks: [{on: stop, do: {toast: Hi}}]")).imports...)
		}
	}
	for _, field := range lang.Session.Type.Fields {
		// The checker works these out from the others.
		if !slices.Contains([]string{"idle", "turn", "limits", "lastPrompt", "lastAnswer"}, field.Name) {
			names = append(names, factNeeds[field.Name].twin)
		}
	}
	for _, field := range lang.WorkedOutFields() {
		names = append(names, field+"Field")
	}
	tables, _ := interp.Compile("probe", nil, nil)
	for _, name := range names {
		if err := link.Link(map[string]string{"tables.js": tables["tables.js"], "probe.js": "import { " + name + " } from './runtime.js'\n"}); err != nil {
			t.Error(err)
		}
	}
}

func TestPluginsAreSmall(t *testing.T) {
	const mostInAFile = 256 << 10
	limits := map[string]int{"safe-git/mod.yaml": 275_000, "essentials/mod.yaml": 385_000}
	names, _ := fs.Glob(manifests.Files, "*/mod.yaml")
	for _, name := range names {
		source, _ := manifests.Files.ReadFile(name)
		modules := compile(t, string(source))
		isTooLarge := func(code string) bool { return len(code) > mostInAFile }
		if size := len(whole(modules)); slices.ContainsFunc(slices.Collect(maps.Values(modules)), isTooLarge) || limits[name] > 0 && size > limits[name] {
			t.Errorf("%s has %d bytes of code", name, size)
		}
	}
	for _, event := range []string{"turn.complete", "tool.call"} {
		code := whole(compile(t, "hooks: [{on: "+event+", do: {toast: 'At ${{ e.agentId }}.'}}]"))
		if len(code) > 43_000 || strings.Contains(code, "$.process") || strings.Contains(code, "esac") {
			t.Errorf("a toast on %s has %d bytes of code, or what it does not need", event, len(code))
		}
	}
}

func TestAModCarriesNoPartOrActionThatItDoesNotUse(t *testing.T) {
	plain := whole(compile(t, "hooks: [{on: any, do: {toast: Hi}}]\nviews: {a: {in: band, show: [{text: Hi}]}}"))
	for mark, manifest := range map[string]string{
		"multiSelect":     "commands: {a: {do: {choose: Really}}}",
		"$.agent.call":    "commands: {a: {do: {call: Read}}}",
		"$.command.run":   "commands: {a: {do: {slash: /clear}}}",
		"no-surface":      "commands: {a: {do: {copy: Hi}}}",
		"RIFF":            "commands: {a: {do: {sound: chime}}}",
		"nothing-to-fork": "commands: {a: {do: {model: {prompt: Hi, conversation: true}}}}",
		"inputText":       "hooks: [{on: prompt.edit, do: {toast: Hi}}]",
		"onSubmit":        "views: {a: {in: band, show: [{input: {do: {toast: Hi}}}]}}",
		"▁":               "views: {a: {in: band, show: [{chart: {values: [1]}}]}}",
		"@@":              "views: {a: {in: band, show: [{diff: {old: a, new: b}}]}}",
		"flexGrow":        "views: {a: {in: band, show: [{text: Hi, grow: true}]}}",
		"ui.key":          "views: {a: {in: band, keys: {a: {toast: Hi}}, show: [{text: Hi}]}}",
		"prompt.change":   "views: {a: {in: band, show: [{text: '${{ session.draft }}'}]}}",
		"isExpanded":      "views: {a: {in: tool-call, show: [{text: Hi}]}}",
	} {
		if !strings.Contains(whole(compile(t, manifest)), mark) || strings.Contains(plain, mark) {
			t.Errorf("%s should be only in a plugin such as that of %s", mark, manifest)
		}
	}
}

func TestOnlyTheRowsThatAreNeededGoAlong(t *testing.T) {
	code := whole(compile(t, "hooks: [{runs: git push, do: {deny: No.}}]"))
	for text, isWanted := range map[string]bool{"--force-with-lease": true, "sudo": true, "--upload-file": false} {
		if strings.Contains(code, text) != isWanted {
			t.Errorf("that it has %s is not %t", text, isWanted)
		}
	}
}

func TestALargeModIsSpreadOverFiles(t *testing.T) {
	var manifest strings.Builder
	manifest.WriteString("let: {late: now().Hour() > 20}\nhooks:\n")
	for i := range 2000 {
		fmt.Fprintf(&manifest, "- {runs: make%d, when: late, do: {deny: No.}}\n", i)
	}
	modules := compile(t, manifest.String())
	for name, code := range modules {
		if len(code) > 256<<10 || strings.Contains(code, "late$1(") != strings.Contains(code, "const late$1 = ") {
			t.Errorf("%s has %d bytes, or lacks its let", name, len(code))
		}
	}
	if lines := regexp.MustCompile(`// Line \d+\n`).FindAllString(whole(modules), -1); len(lines) != 2000 {
		t.Errorf("%d hooks name their line", len(lines))
	}
	_, err := scripts(packOf(t, "hooks:\n- {on: turn.start, do: {tell: '"+strings.Repeat(`"`, 600_000)+"'}}"), nil)
	if err == nil || !strings.HasPrefix(err.Error(), "probe.yaml:2: this comes to more than the 1 MiB") {
		t.Errorf("a hook that is too large gives %v", err)
	}
}

func TestTextStaysText(t *testing.T) {
	const manifest = `hooks: [{on: turn.start, do: {toast: "\"+alert(1)+\" \u2028 \u202e */ ` + "`${x}`" + `\nimport { a } from './runtime.js'\n"}}]`
	if code := compile(t, manifest)["probe.mod.js"]; !strings.Contains(code, `"\"+alert(1)+\" \u2028 \u202e */ `+"`${x}`"+`\nimport { a } from './runtime.js'\n"`) {
		t.Errorf("the code is %s", code)
	}
}
