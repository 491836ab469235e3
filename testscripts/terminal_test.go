//go:build unix

package testscripts

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/modtest/session"
)

func TestContextMeterInTheTerminal(t *testing.T) {
	atBothWidths(t, func(t *testing.T, columns int) {
		term := buildShipped(t, "context-meter").openTerminal(columns)
		term.want("ctx ░░░░░░░░░░ –/1M")
		term.script(using(200_000), using(212_000))
		term.say("One")
		term.want("ctx ██░░░░░░░░ 20% · 200k/1M")
		term.say("Two")
		term.want(`ctx ██░░░░░░░░ 21% · 212k/1M \+12k`)

		// The pane opens while Claude is at work, and follows it.
		release := make(chan struct{})
		term.script(func() session.Response {
			select {
			case <-release:
			case <-t.Context().Done():
			}
			return using(300_000)()
		})
		term.say("Three")
		term.say("/ctx")
		term.want("21% full  212k of 1M tokens", "█ System prompt", "█ Messages", "░ Free space", "Auto-compact at", "▂▂", "at 12k a turn")
		close(release)
		term.want("30% full", "▂▂▃", "at 50k a turn")
		term.press("Escape")
		term.wantGone("30% full")

		term.say("/clear")
		term.want("ctx ░░░░░░░░░░ –/1M")
	})
}

func TestContextMeterToasts(t *testing.T) {
	atBothWidths(t, func(t *testing.T, columns int) {
		p := buildShipped(t, "context-meter")
		p.env["DISABLE_AUTO_COMPACT"] = "1"
		term := p.openTerminal(columns)
		term.script(using(710_000), using(860_000))
		term.say("One")
		term.want("The context is 71% full", "/compact")
		term.say("Two")
		term.want("The context is 86% full")
		term.say("/ctx")
		term.want("86% full  860k")
		term.wantGone("Auto-compact at")
	})
}

func TestFilesTouchedButton(t *testing.T) {
	atBothWidths(t, func(t *testing.T, columns int) {
		term := buildShipped(t, "files-touched").openTerminal(columns)
		term.script(calling("Write", map[string]any{"file_path": filepath.Join(term.project, "src", "café.js"), "content": "x"}))
		term.say("Write it")
		term.want("Done.")
		term.say("/touched")
		term.want("Claude has edited 1 file.", "1 × src/café.js", "Ask for a review")
		term.press("r")
		term.want("Review your changes to src/café.js", "Done.")
		term.wantGone("Ask for a review")
		term.wantTold("Review your changes to src/café.js", 1)
	})
}

// hue names a colour of the terminal's 256 by its strongest parts.
func hue(code string) string {
	n, _ := strconv.Atoi(code[strings.LastIndex(code, ";")+1:])
	if !strings.Contains(code, ";") {
		return map[int]string{1: "red", 2: "green", 3: "yellow"}[n%10]
	}
	switch red, green := (n-16)/36, (n-16)/6%6; {
	case green > red:
		return "green"
	case red-green <= 1:
		return "yellow"
	}
	return "red"
}

func TestBudgetBandColours(t *testing.T) {
	atBothWidths(t, func(t *testing.T, columns int) {
		p := buildShipped(t, "budget-band")
		p.settings(`{"pluginConfigs": {"budget-band@inline": {"options": {"budget": 1}}}}`)
		// The band keeps the rows of a plugin beneath it.
		other := newNeighbour(p, "other", `on('ui.render', { component: 'AbovePrompt' }, ($, e) => h($.ui.resolve(e).Text, {}, 'Another row'))`)
		term := p.openTerminal(columns, "--plugin-dir", other)
		term.want(`Budget ░{20} \$0.00 of \$1.00 \(0%\)`, "Another row")
		if got := hue(term.colorOf("(0%)")); got != "green" {
			t.Errorf("at 0%% it is %s", got)
		}
		for _, stage := range []struct {
			tokens       int
			percent, hue string
		}{{300_000, "(7", "yellow"}, {90_000, "(9", "red"}} {
			term.script(using(stage.tokens))
			term.say("Spend")
			if got := hue(term.colorOf(stage.percent)); got != stage.hue {
				t.Errorf("at %s it is %s, not %s", stage.percent, got, stage.hue)
			}
		}
	})
}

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
	tape, _ := os.ReadFile(term.tape)
	if !strings.Contains(string(tape), "plain") {
		t.Fatal("the tape has not caught the screen")
	}
	for _, sequence := range []string{"pwned", "cHduZWQ", "[5;35m", "\u009b"} {
		if strings.Contains(string(tape), sequence) {
			t.Errorf("%q reached the terminal", sequence)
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
	term.press("/exit", "Enter")
	eventually(t, "the hook on session.end to see the state", func() bool { return term.read("last") == "2" })
}

func TestTheReasonForAskingIsOnScreen(t *testing.T) {
	term := build(t, advisor).openTerminal(80)
	term.script(bash("mkdir folder; curl example.com"))
	term.say("Go")
	term.want("Really make a folder", "Do you want to proceed")
}
