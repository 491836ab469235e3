//go:build unix

package testscripts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"github.com/modctl/modctl/manifests"
)

const yamlBox = "The mod as YAML"

func (b *browser) wantYAML(want string) {
	b.t.Helper()
	if diff := cmp.Diff(want, b.valueOf(yamlBox)); diff != "" {
		b.t.Fatal(diff)
	}
}

func TestEditorMakesAWorkingModFromBlank(t *testing.T) {
	b := openEditor(t, newPlugin(t))
	b.look("gallery")
	b.click("Start from blank")
	b.look("blank")
	b.fill("Name", "no-force")
	b.fill("Description", "Stops force pushes.")
	b.fill("it would run the command", "git push --force")
	b.click("Add a step")
	b.look("actions")
	b.click("deny")
	b.press("Not here: it's shared history.")
	b.click("Add a step", "toast")
	b.press("Stopped ${{ e.comm")
	b.look("completion")
	b.press(kb.Enter)
	b.wantYAML(`name: no-force
description: Stops force pushes.

hooks:
  - on: tool.call
    runs: git push --force
    do:
      - toast: Stopped ${{ e.command }}
      - deny: "Not here: it's shared history."
`)
	b.want("No problems")
	b.look("forms")

	b.click("Try it")
	b.fill("Claude runs", "git push origin main"+kb.Enter)
	b.want("Goes ahead", "Hook 1 did not fire")
	b.fill("Claude runs", "git push -f"+kb.Enter)
	b.want("Refused", "Reason Not here: it's shared history.", "Toast Stopped git push -f", "Hook 1 fired")
	b.look("try")
	b.do(chromedp.EmulateViewport(1280, 850))
	b.look("wide")
	b.click("Save as a test", "Save")
	b.want("Saved no-force/mod.yaml.")
	b.modctl("validate", "--strict", "no-force")
	if out := b.modctl("test", "--live", "-v", "no-force"); !strings.Contains(out, "a toast shows 'Stopped git push -f'") {
		t.Errorf("the test has not checked the toast:\n%s", out)
	}

	b.click("What it can do")
	b.want("refuse Claude's tool calls")
	b.click("Install")
	b.look("install")
	b.click("Save and install")
	b.want("Saved and installed.")
	b.print("Bash", bash("git push --force"))
	b.wantTold("Not here: it's shared history.", 1)
}

func TestEditorKeepsFormsAndYAMLInStep(t *testing.T) {
	p := newPlugin(t)
	const head = "# Mine.\nname: mine\nhooks:\n  - tool: Bash # Only this.\n"
	p.write(filepath.Join(p.project, "mine.yaml"), head+"    do:\n      - tost: One\n")
	b := openEditor(t, p, "mine.yaml")
	b.want("1 mistake", "Line 6")
	b.look("mistake")
	b.click("Fix: write toast")
	b.wantYAML(head + "    do:\n      - toast: One\n")

	b.click(yamlBox)
	b.press(kb.End, kb.ModifierCtrl)
	b.press(kb.Backspace + kb.Enter + "print: [")
	b.want("The forms are back once the YAML can be read.")
	b.look("unreadable")
	b.press(kb.Backspace + "Two")
	b.click("Move the step print up")
	steps := "    do:\n      - print: Two\n      - toast: One"
	b.wantYAML(head + steps)

	b.click("Add a condition")
	b.fill("Test", "starts")
	b.fill("Value", `say "hi"`)
	b.look("condition")
	b.click("Type it instead")
	b.press(kb.End + " or sess")
	b.press(kb.ArrowDown + kb.ArrowUp + kb.Enter + ` == "x"`)
	b.wantYAML(head + "    when: e.command startsWith `say \"hi\"` or session.id == \"x\"\n" + steps)
	b.click("Remove this condition", "Add a hook")
	b.fill("Event", "Some time")
	b.click("Add a step")
	if b.shows("deny") || !b.shows("status") {
		t.Error("a timer has nothing to deny")
	}
	b.click("Remove hook 1")
	b.wantYAML("# Mine.\nname: mine\nhooks:\n  - every: 5m")
	b.click("Undo", "Undo", "Undo")
	b.wantYAML(head + steps)
}

func TestEditorFormsSayWhatTheYAMLDoes(t *testing.T) {
	b := openEditor(t, newPlugin(t))
	const head = "name: my-mod\n\nstate:\n  edits: 5\n\nhooks:\n"
	b.click("Start from blank", "Add a step", "count")
	b.press("state.calls")
	b.click("Fix it")
	b.want("No problems")

	// The value is typed while the name is still on its way.
	evaluate[bool](b, `document.querySelector("details").open = true`)
	b.fill("Value of calls", kb.End)
	b.press(kb.Tab, kb.ModifierShift)
	b.press(kb.Backspace)
	b.press("s", kb.ModifierCtrl)
	b.want("Nothing was saved")
	b.press("edits" + kb.Tab + "5")
	b.fill("Kept in", "state.edits")

	// A field that goes with its value does not hand the caret to the next.
	b.fill("it would run the command", "ls")
	b.fill("it touches the file", ".env")
	b.fill("Event", "A file that")
	b.fill("it would run the command", kb.Backspace)
	b.press("x")
	b.wantYAML(head + "  - on: prompt.mention\n    path: .env\n    do:\n      - count: state.edits\n")

	b.fill("Event", "Some time")
	b.fill("it touches the file", kb.Backspace)
	b.click("Add a condition")
	b.fill("Value", "60,000")
	b.want("a number cannot be compared with text")
	b.wantYAML(head + "  - every: 5m\n    when: state.edits > \"60,000\"\n    do:\n      - count: state.edits\n")
	b.click("Remove this condition")
	b.press("z", kb.ModifierCtrl)
	if got := b.valueOf("Value"); got != "60,000" {
		t.Errorf("after undo, the value is %q", got)
	}
}

func TestEditorOverwritesNothingUnasked(t *testing.T) {
	p := newPlugin(t)
	const text, path = "name: mine\nhooks: [{runs: rm, do: {deny: No.}}]\n", "mine/mod.yaml"
	p.write(filepath.Join(p.project, path), text)
	b := openEditor(t, p)
	b.click("mine")
	b.fill("Reason", "Mine.")
	p.write(filepath.Join(p.project, path), "# Theirs.\n"+text)
	b.press("s", kb.ModifierCtrl)
	b.want("mine/mod.yaml has changed on disk")
	b.look("conflict")
	b.click("Load that file")
	b.wantYAML("# Theirs.\n" + text)

	b.click("Undo")
	p.write(filepath.Join(p.project, path), "# Again.\n"+text)
	b.click("Save")
	b.press(kb.Escape)
	if got := p.read(path); got != "# Again.\n"+text {
		t.Fatalf("the file holds %q", got)
	}
	b.click("Save", "Overwrite it")
	if got := p.read(path); got != strings.Replace(text, "No.", "Mine.", 1) {
		t.Fatalf("the file holds %q", got)
	}
}

func TestEditorShowsMarkupAsText(t *testing.T) {
	p := newPlugin(t)
	const markup = `<img src=x onerror="document.title='ran'"><b>`
	p.write(filepath.Join(p.project, "<b>.yaml"), "name: mine\ndescription: "+markup+"\nhooks:\n  - runs: rm\n    do:\n      - spawn:\n          shell: "+markup+"\n      - deny: "+markup+"\n")
	b := openEditor(t, p)
	b.click("<b>.yaml")
	for _, tab := range []string{"YAML", "What it can do", "Try it"} {
		if b.click(tab); tab == "Try it" {
			b.fill("Claude runs", "rm x"+kb.Enter)
		}
		b.want(markup)
		if b.valueOf("Description") != markup || evaluate[bool](b, `document.querySelector("img, b") !== null || document.title === "ran"`) {
			t.Errorf("under %s, the markup has become part of the page", tab)
		}
	}
}

func TestEditorOpensAndSavesEveryShippedMod(t *testing.T) {
	p := newPlugin(t)
	if err := os.CopyFS(p.project, manifests.Files); err != nil {
		t.Fatal(err)
	}
	b := openEditor(t, p)
	mods, _ := filepath.Glob(filepath.Join(p.project, "*", "mod.yaml"))
	for _, path := range mods {
		name := filepath.Base(filepath.Dir(path))
		want, _ := manifests.Files.ReadFile(name + "/mod.yaml")
		evaluate[bool](b, controls+`.find(({name}) => name.startsWith("`+name+`\n")).control.click() ?? true`)
		b.do()
		b.want("No problems")
		b.look("shipped-" + name)
		b.click("Try it", "Context", "Try")
		b.look("tried-" + name)
		b.click("Save")
		b.want("Saved " + name + "/mod.yaml.")
		if diff := cmp.Diff(string(want), p.read(name+"/mod.yaml")); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		b.click("‹ All mods")
	}
	if len(mods) < 19 {
		t.Errorf("found only %q", mods)
	}
}
