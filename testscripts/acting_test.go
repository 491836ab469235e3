//go:build unix

package testscripts

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const caller = `
hooks:
  - {runs: touch own, do: {deny: Not by this mod.}}
  - on: prompt.submit
    do:
      - for: name in ["allowed", "denied", "unlisted", "guarded", "own"]
        do:
          - call: {tool: Bash, input: {command: "${{ name == 'unlisted' ? 'cp README' : 'touch' }} ${{ name }}"}}
            as: called
          - toast: ${{ name }} ${{ called.ok }} ${{ called.error }}
`

func TestCallPassesNoRuleAndNoGuard(t *testing.T) {
	p := build(t, caller)
	p.settings(`{"permissions": {"deny": ["Bash(touch denied)"]}}`)
	guard := filepath.Join(p.home, "guard")
	p.write(guard+".yaml", "hooks: [{runs: touch guarded, do: {deny: Not by the other mod.}}]")
	run(t, "build", guard+".yaml", "-o", guard)
	// The other mod stands first above the caller, and then beneath it.
	for _, dirs := range [][2]string{{guard, p.dir}, {p.dir, guard}} {
		p.above, p.dir = []string{"--plugin-dir", dirs[0]}, dirs[1]
		wantOneToast(t, []string{strings.Join(p.print("Bash(touch:*)"), "\n")},
			"allowed true", "denied false", "unlisted false", "guarded false Bash was refused: Not by the other mod.", "own false Bash was refused: Not by this mod.")
		p.wantFiles(map[string]bool{"allowed": true, "denied": false, "unlisted": false, "guarded": false, "own": false})
	}
}

// Claude Code gives a hook 40 seconds at most, and a tool or its dialog may take longer.
func TestAHookOutlastsASlowCall(t *testing.T) {
	p := build(t, `
hooks:
  - {runs: touch own, do: {deny: Not by this mod.}}
  - runs: touch file
    do:
      - {call: {tool: Bash, input: {command: echo rested; sleep 43}}, as: slow}
      - {call: {tool: Bash, input: {command: touch own}}, as: guarded}
      - toast: ${{ slow.text }} ${{ guarded.error }}
`)
	wantOneToast(t, p.print("Bash", bash("touch file")), "rested", "Not by this mod.")
	p.wantFiles(map[string]bool{"file": true, "own": false})
}

func TestTooMuchWaitingIsAFaultAtItsLine(t *testing.T) {
	p := build(t, `hooks:
  - runs: touch
    do:
      - wait: 1s
      - wait: 8s
`)
	wantOneToast(t, p.print("Bash", bash("touch file")), ":5", "waits may add up to 8s at most")
}

const asker = `
hooks:
  - runs: touch
    do:
      - choose: {question: "Which system is ${{ e.command }} for?", options: [Staging, Production]}
        as: answer
      - when: answer.value == "Production"
        deny: Not there.
      - tell: They said ${{ answer.value }}.
`

func TestAGuardThatAsksRefusesWithNobodyThere(t *testing.T) {
	p := build(t, asker)
	p.print("Bash", bash("touch file"))
	p.wantFiles(map[string]bool{"file": false})
	p.wantTold("none came", 1)
	p.wantTold("They said", 0)
}

func TestChooseInTheTerminal(t *testing.T) {
	term := build(t, asker).openTerminal(80)
	term.script(bash("touch production"), bash("touch dismissed"), bash("touch typed"))
	term.say("Go")
	term.answer("touch production for", "2")
	term.answer("touch dismissed for", "Escape")
	term.answer("touch typed for", "Down", "Down")
	term.answer(`❯ 3\.`, "-l", "My laptop")
	term.answer("My laptop", "Enter")
	term.want("Done.")
	term.wantFiles(map[string]bool{"production": false, "dismissed": false, "typed": true})
	term.wantTold("They said My laptop.", 1)
}

func TestActingInTheTerminal(t *testing.T) {
	term := build(t, `
commands:
  act:
    do:
      - sound: chime
      - status: waiting on ${{ session.platform }} at ${{ session.effort }} effort
      - wait: 2s
      - copy: Zoë's text
      - slash: /rename ${{ e.args }}
  shout:
    key: ctrl+k
    do:
      - fill: {text: "${{ upper(session.draft) }}!", replace: true}
hooks:
  - on: prompt.edit
    when: e.text contains ":ok:"
    do:
      - rewrite: {text: "${{ replace(e.text, ':ok:', '👌') }}"}
views:
  draft: {in: band, show: [{text: "${{ len(session.draft) }} typed"}]}
`).openTerminal(100)
	term.say("Go")
	term.want("Done.")
	term.say("/act Spring cleaning")
	term.want("waiting on " + map[string]string{"linux": "linux", "darwin": "macos"}[runtime.GOOS] + " at medium effort")
	term.wantCopied("Zoë's text")
	term.want("renamed to: Spring cleaning")
	term.press("-l", "all :ok:")
	term.want("5 typed", "❯.all 👌")
	term.press("C-k")
	term.want("❯.ALL 👌!")
	term.wantGone("failed")
}
