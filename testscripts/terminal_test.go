//go:build unix

package testscripts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEscapesNeverReachTheTerminal(t *testing.T) {
	p := build(t, `
state:
  said: ""
hooks:
  - tool: Read
    after:
      - set:
          state.said: ${{ file(e.path) }}
      - toast: toast ${{ state.said }}
      - status: status ${{ state.said }}
      - print: print ${{ state.said }}
views:
  said:
    in: band
    show:
      - text: band ${{ state.said }}
      - button:
          label: button ${{ state.said }}
          do: {toast: Pressed}
`)
	path := filepath.Join(p.project, "log")
	p.write(path, "\x1b]0;pwned\x07\x1b]52;c;cHduZWQ=\x1b\\\x1b[5;35mplain\u009b6;99H words\n")
	term := p.openTerminal(160)
	term.script(calling("Read", map[string]any{"file_path": path}))
	term.say("Read it")
	for _, place := range []string{"toast", "status", "print", "band", "button"} {
		term.want(place + " plain words")
	}
	term.wantNoEscapes()
}

func (term *terminal) wantNoEscapes() {
	term.t.Helper()
	tape, _ := os.ReadFile(term.tape)
	if !strings.Contains(string(tape), "plain") {
		term.t.Fatal("the tape has not caught the screen")
	}
	for _, sequence := range []string{"pwned", "cHduZWQ", "[5;35m", "\u009b"} {
		if strings.Contains(string(tape), sequence) {
			term.t.Errorf("%q reached the terminal", sequence)
		}
	}
}

func TestStateInTheTerminal(t *testing.T) {
	const manifest = `
state:
  prompts: 0
  large: ""
let:
  third: repeat("é", 330000)
hooks:
  - on: session.start
    do:
      - status: VERSION starts at ${{ state.prompts }} with ${{ len(state.large) }}
  - on: prompt.submit
    do:
      - count: state.prompts
      - set:
          state.large: ${{ third }}${{ third }}${{ third }}
      - status: counted ${{ state.prompts }}
  - on: session.end
    unless: e.reason == "clear"
    do:
      - write: {path: last, text: "${{ state.prompts }}"}
views:
  clock:
    in: band
    refresh: 200ms
    show:
      - text: "${{ exists('flag') ? 'flag is up' : 'flag is down' }}"
`
	term := build(t, strings.Replace(manifest, "VERSION", "first", 1)).openTerminal(100)
	term.want("flag is down", "first starts at 0 with 0")
	term.say("One")
	term.want("Done.", "counted 1")
	term.say("/clear")
	term.wantGone("Done.")
	term.rebuild(strings.Replace(manifest, "VERSION", "second", 1))
	term.want("second starts at 1 with 990000")

	// Only refresh can notice this.
	term.write(filepath.Join(term.project, "flag"), "")
	term.want("flag is up")

	term.say("Two")
	term.want("Done.", "counted 2")
	term.send("/exit")
	eventually(t, "the hook on session.end to see the state", func() bool { return term.read("last") == "2" })
}

func TestTheReasonForAskingIsOnScreen(t *testing.T) {
	term := build(t, advisor).openTerminal(80)
	term.script(bash("mkdir folder; curl example.com"))
	term.say("Go")
	term.want("Really make a folder", "Do you want to proceed")
}
