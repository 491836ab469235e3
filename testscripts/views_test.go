//go:build unix

package testscripts

import (
	"bytes"
	"image"
	"image/png"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/modctl/modctl/internal/modtest/session"
)

func TestEachPartInTheTerminal(t *testing.T) {
	atBothWidths(t, func(t *testing.T, columns int) {
		p := newPlugin(t)
		var picture bytes.Buffer
		if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 40, 4))); err != nil {
			t.Fatal(err)
		}
		p.write(filepath.Join(filepath.Dir(p.dir), "logo", "logo.png"), picture.String())
		p.write(filepath.Join(filepath.Dir(p.dir), "logo", "mod.yaml"), `
commands:
  parts: {do: {open: parts}}
views:
  parts:
    show:
      - markdown: "# Heading\n- **strong** item"
      - code: {text: "func main() {}", language: go}
      - diff: {old: "same\nbefore\n", new: "same\nafter\n"}
      - meter: {value: 9, max: 10, width: 10, colors: {0: green, 80%: red}}
      - chart: {values: [1, 2, 4], height: 2}
      - table:
          for: n in [5, 100]
          columns: {Name: "row ${{ n }}", Count: "${{ n }}"}
      - image: {file: logo.png, alt: Our logo}
      - grid: {columns: 3, rows: 1, cells: [{x: 0, y: 0, color: blue}, {x: 2, y: 0, text: 🍎}]}
      - row:
          - {text: slanted, italic: true, padding: 2}
          - {text: lined, underline: true, width: 10, align: right}
          - {text: "|", grow: true}
          - {text: struck, strike: true, background: blue}
`)
		run(t, "build", filepath.Join(filepath.Dir(p.dir), "logo"), "-o", p.dir)
		term := p.openTerminal(columns)
		term.say("/parts")
		term.want("Heading", "- strong item", `func main\(\) \{\}`, "same", "-before", `\+after`, "█████████░", "  █", "▄██",
			"Name +Count", "row 5 +5", "row 100 +100", "Our logo", "██  🍎", `  slanted {7}lined\| {20,}struck`)
		term.logScreen()
		if got := hue(term.colorOf("█████████░")); got != "red" {
			t.Errorf("the meter is %s", got)
		}
		colored := term.tmux("capture-pane", "-pe")
		for _, styled := range []string{`3m[^ ]*slanted`, `4m[^ ]*lined`, `9m[^ ]*struck`, `\[(48;5;\d+|44|104)m[^ ]*struck`} {
			if !regexp.MustCompile(styled).MatchString(colored) {
				t.Errorf("nothing is styled like %s in %q", styled, colored)
			}
		}
	})
}

const everywhere = `
hooks:
  - {runs: mkdir, do: {ask: Mind the folder}}
views:
  mine: {in: user-message, show: [{original: true}, {text: "‹you wrote ${{ len(e.text) }}›"}]}
  theirs: {in: assistant-message, show: [{text: "‹${{ upper(e.text) }}›"}]}
  call:
    in: tool-call
    when: e.tool == "Bash" and e.command startsWith "mkdir"
    show: [{row: [{original: true}, {text: " ‹${{ e.output == nil ? 'not yet' : 'ran' }}›"}]}]
  group: {in: tool-group, show: [{original: true}, {text: "‹${{ len(e.calls) }} folded›"}]}
  end: {in: turn-end, show: [{text: "‹over after ${{ e.durationMs >= 0 ? 'a while' : '' }}›"}]}
  spinner: {in: spinner, show: [{original: true}, {text: ‹at work›}]}
  footer: {in: footer, show: [{original: true}, {text: "‹${{ e.isDraft ? 'typing' : 'idle' }}›"}]}
  dialog: {in: permission, show: [{text: "‹think about ${{ e.command }}›"}]}
`

func TestEachPlaceInTheTerminal(t *testing.T) {
	atBothWidths(t, func(t *testing.T, columns int) {
		term := build(t, everywhere).openTerminal(columns)
		term.want("‹idle›")
		term.press("-l", "x")
		term.want("‹typing›")
		term.press("BSpace")

		release := make(chan struct{})
		read := calling("Read", map[string]any{"file_path": filepath.Join(term.project, "README")})
		term.script(func() session.Response {
			select {
			case <-release:
			case <-t.Context().Done():
			}
			return read()
		}, bash("mkdir folder"))
		term.say("Hello")
		term.want("❯ Hello", "‹you wrote 5›", "‹at work›")
		close(release)
		term.want("‹not yet›", "‹think about mkdir folder›", "Do you want to proceed")
		term.logScreen()
		term.answer("1. Yes", "Enter")
		term.want("mkdir folder", "‹ran›", "‹2 folded›", "‹DONE.›", "‹over after a while›")
		term.logScreen()
		term.wantGone(`Done\.\n`)
	})
}

// It runs alone, since Claude Code hands a key on that a busy computer has not dealt with in 50 ms.
func TestKeysShortcutsAndClosing(t *testing.T) {
	pinnedClaude(t)
	p := newHome(t)
	p.rebuild(`
state: {pressed: [], closed: 0}
commands:
  panel:
    key: ctrl+k
    hint: "[anything]"
    do: {toggle: panel}
views:
  panel:
    keys:
      left: {add: {to: state.pressed, value: left}}
      shift+a: {add: {to: state.pressed, value: A}}
      ctrl+r: {add: {to: state.pressed, value: redo}}
      q: {close: panel}
    on_close: {count: state.closed}
    show:
      - text: The panel
      - {for: key in state.pressed, text: "pressed ${{ key }}"}
  band:
    in: band
    show:
      - text: open ${{ isOpen("panel") }}, closed ${{ state.closed }}
`)
	term := p.openTerminal(80)
	term.want("open false, closed 0")
	term.press("C-k")
	term.want("The panel", "open true")
	// The pane grows with what it shows.
	for i, key := range []string{"Left", "A", "C-r"} {
		term.press(key)
		term.want(append([]string{"The panel"}, []string{"pressed left", "pressed A", "pressed redo"}[:i+1]...)...)
	}
	term.press("q")
	term.want("open false, closed 1")
	term.press("-l", "/panel ")
	term.want(`/panel +\[anything\]`)
	term.press("Enter")
	term.want("The panel")
	term.press("Escape")
	term.want("open false, closed 2")
}

func TestAFieldIsEmptyAgainAfterEnter(t *testing.T) {
	term := build(t, `
state: {items: []}
commands: {basket: {do: {open: basket}}}
views:
  basket:
    show:
      - input: {label: Add, do: {add: {to: state.items, value: "${{ value }}"}}}
      - text: So far ${{ state.items }}.
`).openTerminal(80)
	term.say("/basket")
	for _, typed := range [][2]string{{"milk", "So far milk"}, {"eggs", `So far milk, eggs\.`}} {
		term.want("Add:.*⏎")
		term.press("-l", typed[0])
		term.want("Add: " + typed[0])
		term.press("Enter")
		term.want(typed[1])
	}
}

func TestAnUnaskedPaneWaitsForAWideWindow(t *testing.T) {
	atBothWidths(t, func(t *testing.T, columns int) {
		term := build(t, "hooks: [{on: turn.complete, do: {open: news}}]\nviews: {news: {show: [{text: The news}]}}").openTerminal(columns)
		term.say("Go")
		term.want(map[int]string{80: "waits for a wider window", 160: "The news"}[columns])
	})
}

func TestControlCharactersBlankNoPart(t *testing.T) {
	p := build(t, `
state: {said: ""}
hooks:
  - tool: Bash
    after: {set: {state.said: "${{ result.text }}"}}
commands:
  show: {do: {open: said}}
views:
  call:
    in: tool-call
    show: [{text: "call ${{ e.output.stdout }}"}]
  said:
    show:
      - markdown: markdown ${{ state.said }}
      - code: {text: "code ${{ state.said }}", language: "${{ state.said }}"}
      - diff: {old: "", new: "diff ${{ state.said }}"}
      - table: {for: "x in [state.said]", columns: {Cell: "table ${{ x }}"}}
      - grid: {columns: 1, rows: 1, cells: [{x: 0, y: 0, text: "${{ state.said }}"}]}
      - input: {label: "input ${{ state.said }}", value: "${{ state.said }}", placeholder: "${{ state.said }}", do: {toast: Typed}}
      - select: {label: select, options: ["${{ state.said }}"], value: "${{ state.said }}", do: {toast: Picked}}
`)
	p.write(filepath.Join(p.project, "log"), "\x1b]0;pwned\x07\x1b]52;c;cHduZWQ=\x1b\\\x1b[5;35mplain\u009b6;99H\x08\x00\r\u202e words\n")
	term := p.openTerminal(160)
	term.script(bash("cat log"))
	term.say("Read it")
	term.want("call plain words")
	term.say("/show")
	for _, part := range []string{"markdown", "code", "diff", "table", "input", "select:"} {
		term.want(part + " plain +words")
	}
	term.wantNoEscapes()
}

func TestAViewFollowsThePromptBox(t *testing.T) {
	p := build(t, `
commands:
  shout: {key: ctrl+k, do: {fill: {text: "${{ upper(session.draft) }}", replace: true}}}
  more: {key: ctrl+y, do: {fill: "!"}}
hooks:
  - {on: prompt.edit, do: {rewrite: {text: "${{ replace(e.text, ':ok:', '👌') }}"}}}
views:
  draft: {in: band, show: [{text: "‹${{ session.draft }}›"}]}
`)
	// The mod never sees this rewrite, and the pause lets it draw before an edit is in the box.
	p.neighbour(`on('prompt.edit', async ($, e, next) => {
		const box = await next(e)
		await $.process.run(['sleep', '0.1'])
		return { ...box, text: box.text.replace('btw', 'by the way') }
	})`)
	term := p.openTerminal(80)
	term.want("‹›")
	for _, step := range []struct {
		keys  []string
		draft string
	}{
		{[]string{"-l", "all :ok:"}, "all 👌"},
		{[]string{"-l", " btw"}, "all 👌 by the way"},
		{[]string{"C-k"}, "ALL 👌 BY THE WAY"},
		{[]string{"C-y"}, "ALL 👌 BY THE WAY!"},
		{[]string{"Enter"}, ""},
		{[]string{"Up"}, "ALL 👌 BY THE WAY!"},
		{[]string{"Down"}, ""},
	} {
		term.press(step.keys...)
		term.want("‹"+step.draft+"›", inBox(step.draft))
	}
}

func TestAHiddenViewIsNotRefreshed(t *testing.T) {
	p := build(t, `
state: {isShown: false}
commands:
  show: {do: {set: {state.isShown: true}}}
views:
  ticking: {in: band, when: state.isShown, refresh: 1s, show: [{text: "At ${{ now().Unix() }}"}]}
  late: {in: band, when: now().Year() < 2000, refresh: 1h, show: [{text: Never}]}
`)
	p.neighbour(`let count = 0
on('ui.render', {component: 'AbovePrompt'}, ($, e, next) => ($.ui.status('drawn ' + ++count + ' times'), next(e)))`)
	term := p.openTerminal(100)
	drawn := func() string { return regexp.MustCompile(`drawn \d+`).FindString(term.tmux("capture-pane", "-p")) }
	term.want("drawn")
	time.Sleep(2 * time.Second)
	before := drawn()
	if time.Sleep(3 * time.Second); drawn() != before {
		t.Errorf("it was %s, and then %s", before, drawn())
	}
	term.say("/show")
	term.want(`At \d+`)
	first := regexp.MustCompile(`At \d+`).FindString(term.tmux("capture-pane", "-p"))
	term.wantGone(first)
}
