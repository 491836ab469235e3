//go:build unix

package testscripts

import (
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
		term.want("30% full", "▂▂▂", "at 50k a turn")
		term.logScreen()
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
		term.logScreen()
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

func TestCommitHelperDraftsThePrompt(t *testing.T) {
	atBothWidths(t, func(t *testing.T, columns int) {
		p := buildShipped(t, "commit-helper")
		p.write(filepath.Join(p.project, "app.js"), "const answer = 41\n")
		p.commitAll()
		p.write(filepath.Join(p.project, "app.js"), "const answer = 42\n")
		p.write(filepath.Join(p.project, "notes.md"), "")
		term := p.openTerminal(columns)
		term.say("/commit-helper")
		term.want("Type", "Summary", "New: notes.md", "const answer = 41", "const answer = 42")
		term.logScreen()
		term.press("Down", "Enter")
		term.want("Type: fix")
		term.press("Tab")
		term.want("Summary.*⏎") // What is typed before the field has the focus is lost.
		term.press("-l", "Give the right answer")
		term.want("Give the right answer")
		term.logScreen()
		term.press("Enter")
		term.want(`❯.Commit all changes with the message "fix: Give the right answer"`)
		term.wantGone("Summary")
	})
}

func TestSlowToolsBadge(t *testing.T) {
	atBothWidths(t, func(t *testing.T, columns int) {
		p := buildShipped(t, "slow-tools")
		p.settings(`{"permissions": {"allow": ["Bash"]}, "pluginConfigs": {"slow-tools@inline": {"options": {"seconds": 2}}}}`)
		term := p.openTerminal(columns)
		term.script(bash("sleep 2; echo rested"))
		term.say("Rest")
		term.want("sleep 2", `⏱ took \ds`, "Done.")
		term.logScreen()
	})
}

func TestHandoffCopiesAndClears(t *testing.T) {
	atBothWidths(t, func(t *testing.T, columns int) {
		term := buildShipped(t, "handoff").openTerminal(columns)
		term.say("Fix the login page")
		term.want("Done.")
		term.script(func() session.Response { return session.Response{Text: "The page is half done."} })
		term.say("/handoff")
		term.want("on your clipboard", "Keep it", "Clear it")
		term.logScreen()
		term.wantCopied("The page is half done.")
		term.answer("2. Clear it", "2")
		term.wantGone("Fix the login page")
		term.want("❯ /clear")
		term.logScreen()
	})
}

func TestTicketLookupShowsATable(t *testing.T) {
	atBothWidths(t, func(t *testing.T, columns int) {
		p := buildShipped(t, "ticket-lookup")
		p.write(filepath.Join(p.project, "tickets"), `[{"id": "T-7", "title": "`+strings.Repeat("Login is slow. ", 10)+`", "status": "Open"},
			{"id": "T-9", "title": "Login by mail", "status": "Done"}]`)
		p.serve("tickets", "search", "cat tickets")
		term := p.openTerminal(columns)
		term.say("/mcp")
		term.want("✔")
		term.press("Escape")
		term.wantGone("✔")
		term.say("/tickets login")
		term.want("Do you want to proceed")
		term.logScreen()
		term.answer("1. Yes", "Enter")
		term.want("Ticket +Title +Status", "T-7 +Login is slow[^\n]*… +Open", "T-9 +Login by mail +Done", "Work on")
		term.logScreen()
		term.press("Down", "Enter")
		term.want("❯.Work on ticket T-9.")
	})
}

func TestSnakeIsSteeredWithKeys(t *testing.T) {
	atBothWidths(t, func(t *testing.T, columns int) {
		term := buildShipped(t, "snake").openTerminal(columns)
		term.say("/snake")
		term.want("Score 0, best 0", "██      ██")
		term.logScreen()
		term.press("Right")
		term.want("Score [1-9], best [1-9]", "Game over.")
		term.logScreen()
		term.press("Space")
		term.want("Score 0, best [1-9]")
		term.wantGone("Game over.")
		term.press("Escape")
		term.wantGone("Score")
	})
}
