//go:build unix

package testscripts

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestEditorMakesARuleForAConnector(t *testing.T) {
	p := newPlugin(t)
	p.connect("gmail", "slack")
	p.wantReached(`+ gmail__search_threads {"query": "invoice"}`)
	b := openEditor(t, p)
	b.click("Start from blank", "Pick a tool")
	if b.want("Gmail: search threads"); b.shows("ArtifactCheck") {
		t.Error("the menu has Claude Code's inner tools")
	}
	b.look("tools")
	b.press(kb.Escape)
	b.click("Pick a connector")
	b.want("Gmail One of yours")
	b.look("connectors")
	b.click("Gmail")
	b.pick("Pick", "send")
	b.pick("Add a step", "refuse")
	b.press("I send my mail myself.")
	b.want("No problems", "It stops", "Gmail's reply")

	b.click("Connector")
	b.pick("Tool of a connector", "gmail send message")
	b.fill("to", "cy@other.example"+kb.Enter)
	b.want("Claude uses Gmail: send message, to cy@other.example Refused")
	b.look("connector")
	b.saveWorking("my-mod", "it is denied 'I send my mail myself.'")
	b.click("Install", "Save and install")
	p.wantReached(`
		+ gmail__get_thread {"threadId": "t1"}
		+ slack__slack_send_message {"channel_id": "C1", "message": "Hello"}
		- gmail__send_message {"to": ["cy@other.example"]}`)
	p.wantTold("I send my mail myself.", 1)
}

func TestEditorProtectsAFolderByItsOptions(t *testing.T) {
	p := newPlugin(t)
	b := openEditor(t, p)
	b.click("Protect a folder")
	b.fill("Folders", "Client Invoices")
	b.want("No problems", "It stops", "Write: Client Invoices/report.txt")
	b.pick("More for Mod", "leave out")
	b.click("Pick a rule")
	b.want("No changes", "Put back")
	b.look("used")
	b.press(kb.Escape)
	b.click("Install", "Save and install")
	p.write(filepath.Join(p.project, "Client Invoices", "may.txt"), "Paid.")
	p.print("Bash", bash("echo more >> 'Client Invoices/may.txt'"))
	if got := p.read("Client Invoices/may.txt"); got != "Paid." {
		t.Errorf("the invoice is now %q", got)
	}
}

func TestEditorMakesConditionsAndTablesByMenus(t *testing.T) {
	b := openEditor(t, newPlugin(t))
	b.click("Start from blank")
	b.pick("Event", "you send")
	b.pick("Add a condition", "if a value")
	b.pick("What to test", "git branch")
	b.fill("Value", "main")
	b.click("Add an “or”")
	b.fill("Value", "release")
	b.pick("Add a step", "run a program")
	b.press("make lint")
	b.pick("Add a step", "add to a list")
	b.pick("List", "failures")
	b.pick("More for Add to a list", "above failed")
	b.pick("Insert a value: Value", "program printed")
	b.look("undeclared")
	b.click("Add it")
	b.pick("Add a view", "above the prompt")
	b.pick("Add a part", "table")
	b.pick("A row for each", "failures")
	b.want("Remembered: failures")
	b.look("table")
	for _, want := range []string{"  failures: []\n", `when: branch() contains "main" or branch() contains "release"`, "as: program", "value: ${{ program.stdout }}", "when: not program.ok", "for: item in state.failures"} {
		wantIn(t, b.yaml(), want)
	}
}

func TestEditorShowsAValueAsAChip(t *testing.T) {
	p := newPlugin(t)
	const mod = "name: mine\nhooks:\n  - on: turn.complete\n    do:\n      - toast: Took ${{ elapsed(e.durationMs) }} or ${{ 1 + 1 }} ‹so›\n"
	p.write(filepath.Join(p.project, "mine.yaml"), mod)
	b := openEditor(t, p, "mine.yaml")
	if got := b.valueOf("Text"); got != "Took ‹How long the turn took› or ‹A formula› ‹so›" {
		t.Errorf("the text reads %q", got)
	}
	b.look("chips")
	// A key inside a chip goes behind it, and Backspace takes a chip whole.
	b.fill("Text", kb.ArrowLeft+strings.Repeat(kb.ArrowRight, 8)+"!")
	b.press(kb.End, kb.ModifierCtrl)
	b.press(strings.Repeat(kb.Backspace, 6))
	wantIn(t, b.yaml(), `"Took ${{ elapsed(e.durationMs) }}! or "`)
	b.click("Show the formulas: Text")
	wantIn(t, b.valueOf("Text"), "${{ elapsed(e.durationMs) }}!")
}

func TestEditorKeepsUnsavedWorkOverARestart(t *testing.T) {
	p := newPlugin(t)
	p.write(filepath.Join(p.project, "mine", "mod.yaml"), twoRules)
	address, stop := p.startEditor()
	b := openPage(t, p, address)
	b.click("mine")
	b.fill("Reason", "Not saved.")
	b.fill("Claude runs", "rm x"+kb.Enter)
	stop()

	b = openEditor(t, p, "mine")
	b.want("Not saved yet")
	b.look("unsaved")
	b.click("Go on with mine")
	b.want("not saved", "refuses it: Not saved.")
	b.click("Save", "‹ All mods")
	if wantIn(t, p.read("mine/mod.yaml"), "Not saved."); b.shows("Not saved yet") {
		t.Error("what is saved is still offered")
	}
}

func TestEditorAsksBeforeItDropsMovesOrPublishesAmongOtherThings(t *testing.T) {
	p := newPlugin(t)
	p.write(filepath.Join(p.home, "Documents", "taxes.txt"), "Mine.")
	b := openMine(t, p)
	b.fill("Claude runs", "rm x"+kb.Enter+kb.Enter)
	b.click("Start again", "Cancel")
	b.want("Claude runs rm x")

	b.click("Publish")
	b.fill("Folder", "~/Documents")
	b.fill("Address", "acme/our-mods"+kb.Enter)
	b.await("the question", func() bool { return b.shows("It has taxes.txt.") })
	b.look("strangers")
	b.click("Publish there")
	b.await("the report", func() bool { return b.shows("/plugin marketplace add acme/our-mods") })
	page := evaluate[string](b, `document.querySelector("dialog a").href`)
	b.click("Close")
	b.do(chromedp.Navigate(page))
	b.want("/plugin install mine@documents", "Copy")
}

// yamlWords are those that a form has others for.
var yamlWords = regexp.MustCompile(`(^| )(hooks?|[Dd]eclare|globs?|nil)\b|\$\{\{|\{"`)

// wantFormWords looks at all that the page says by itself, and at the boxes for text. A formula is the author's own.
func (b *browser) wantFormWords(name string) {
	b.t.Helper()
	const said = `.forms :is(.label, h2, h3, h4, h5, button, option, .pick, .content > .help, mark, textarea:not(.code))`
	for _, text := range evaluate[[]string](b, `[...document.querySelectorAll("`+said+`")].map((part) => part.matches("textarea") ? part.value.match(/\$\{\{.*/)?.[0] ?? "" : part.textContent)`) {
		if yamlWords.MatchString(text) {
			b.t.Errorf("%s shows: %s", name, text)
		}
	}
}
