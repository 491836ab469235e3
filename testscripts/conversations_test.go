//go:build unix

package testscripts

import (
	"strings"
	"testing"
)

const ledger = `name: ledger
chat:
  prompts: 0
hooks:
  - on: conversation.start
    do:
      - toast: ${{ e.source }} after ${{ chat.prompts }} prompts, the last "${{ session.lastPrompt }}"
  - on: prompt.submit
    when: 'e.text startsWith "note:"'
    do:
      - reply: Noted, as number ${{ chat.prompts }}.
  - on: turn.start
    do:
      - count: chat.prompts
commands:
  ledger:
    do:
      - open: ledger
views:
  count:
    in: band
    show:
      - row:
          - text: "Prompts: ${{ chat.prompts }}"
          - {text: " and a remark that is far too long to fit beside it in a window of eighty columns", optional: true}
  rows:
    in: user-message
    show:
      - original:
          text: ${{ e.text }} (row ${{ e.id[:8] }} at ${{ clock(e.firstSeen) }})
  end:
    in: turn-end
    show:
      - original: {word: Brewed up}
  modes:
    in: mode
    show:
      - text: In the lab
  ledger:
    width: 30
    show:
      - text: Room for ${{ view.height }} lines
`

func TestChatComesBackWithItsConversation(t *testing.T) {
	p := build(t, ledger)
	wantOneToast(t, p.print(""), `startup after 0 prompts, the last ""`)
	p.script()
	if out := string(p.claude(append(p.printing(""), "--continue")...)); !strings.Contains(out, "resume after 1 prompts") || strings.Contains(out, `the last \"\"`) {
		t.Errorf("the resumed session has lost its chat or its last prompt:\n%s", out)
	}
	wantOneToast(t, p.print(""), "startup after 0 prompts")
}

func TestAPaneGetsTheWidthThatItAsksFor(t *testing.T) {
	term := build(t, ledger).openTerminal(160)
	term.say("/ledger")
	term.want(`(?m)^[^\n]{125,132}Room for`)
	term.logScreen()
}

func TestConversationsInTheTerminal(t *testing.T) {
	term := build(t, ledger).openTerminal(80)
	term.want("Prompts: 0", "In the lab")
	term.wantGone("a remark")
	term.say("Hello there")
	term.want(`Hello there \(row \S+ at \d\d:\d\d\)`, "Brewed up for", "Prompts: 1")

	term.send("note: milk")
	term.want("↳ Noted, as number 1.")
	term.wantGone(inBox("note: milk"))
	term.wantGone("dropped")

	term.say("/clear")
	term.want("clear after 0 prompts")
	term.want("Prompts: 0")
	term.send("/resume")
	term.answer("Resume session", "Enter")
	term.want("resume after 1 prompts")
	term.want("Prompts: 1")
	term.say("/ledger")
	term.want(`Room for [1-9]\d* lines`)
	term.logScreen()
}

func TestChatAndFactsInACommandHook(t *testing.T) {
	a := newAgent(t, "codex")
	a.write(a.project+"/mod.yaml", `name: ledger
chat:
  starts: 0
hooks:
  - on: conversation.start
    do:
      - count: chat.starts
  - tool: Bash
    watch: e.command
    do:
      - write:
          path: seen.txt
          text: ${{ previous }} ${{ session.lastPrompt }} ${{ chat.starts }}
`)
	a.modctl("install", "--host", "codex", "mod.yaml")
	a.turn("One.")
	a.goOn("Two.", a.shell("echo first"), a.shell("echo second"), a.shell("echo second"))
	wantIn(t, a.read("seen.txt"), "echo first Two. 2")
}
