//go:build unix

package testscripts

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/sys/disk"
)

// Each run here costs 47 cents.
func TestADailyBudgetCountsAResumedSessionOnce(t *testing.T) {
	atHomeAndAtACompany(t, func(t *testing.T, p *plugin) {
		p.modctl("install", "daily-budget", "--option", "dollars=2")
		spend := func(args ...string) string {
			p.script(func() session.Response {
				return session.Response{Tokens: 200_000, Calls: []session.Call{{Tool: "Bash", Input: object{"command": "echo >> turns"}}}}
			})
			return string(p.claude(append(p.printing("Bash"), args...)...))
		}
		for _, args := range [][]string{nil, {"--continue"}, {"--continue", "--fork-session"}} {
			if out := spend(args...); strings.Contains(out, "have cost") {
				t.Fatalf("with %v it warns already:\n%s", args, out)
			}
		}
		wantIn(t, spend(), "have cost $1.88 of your $2.00")
		// It is stopped in mid-turn, and then a new session gets no request at all.
		wantIn(t, spend("--continue"), "have cost $2.35, and the budget is $2.00 a day")
		wantIn(t, spend(), "have cost $2.35, and the budget is $2.00 a day")
		if turns := len(p.read("turns")); turns > 5 || len(p.told) > 0 {
			t.Errorf("%d commands ran, and the model was told %q", turns, p.told)
		}
	})
}

func TestADailyBudgetInTheAgentsThatTellTheirCost(t *testing.T) {
	t.Parallel()
	for _, host := range []string{"opencode", "pi"} {
		t.Run(host, func(t *testing.T) {
			a := newAgent(t, host)
			a.modctl("install", "--host", host, "daily-budget", "--option", "dollars=2.5")
			a.turn("One.", using(100_000))
			a.goOn("Two.", using(100_000))
			a.turn("Three.", a.shell("touch third"), using(100_000))
			a.turn("Four.", a.shell("touch fourth"))
			a.wantFiles(map[string]bool{"third": true, "fourth": false})
			wantIn(t, a.output, "have cost $3.00")
		})
	}
}

func TestTheRefusalOfAPromptSaysHowToSendIt(t *testing.T) {
	p := newPlugin(t)
	p.modctl("install", "daily-budget", "--option", "dollars=0")
	term := p.openTerminal(200)
	term.say("Sort my reports")
	term.want(`Ctrl\+S,\s+and\s+type:\s+/allow-daily-budget\s+1`, inBox("Sort my reports"))
	term.press("C-s")
	term.wantGone(inBox("Sort my reports"))
	term.say("/allow-daily-budget 1")
	term.want("Allowed once", inBox("Sort my reports"))
	term.logScreen()
	p.script(bash("touch sorted"))
	term.press("Enter")
	p.await("Claude's work", func() bool { return disk.Exists(filepath.Join(p.project, "sorted")) })
}
