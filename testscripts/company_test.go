//go:build unix

package testscripts

import (
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/modtest/session"
)

func TestClaudeIsSentBack(t *testing.T) {
	atHomeAndAtACompany(t, func(_ *testing.T, p *plugin) {
		p.ship("tests-before-stop")
		p.print("Write", calling("Write", writing(p.project+"/app.js")))
		p.wantTold("Run them before you stop", 3)

		p.script(calling("Write", writing(p.project+"/cart.js")))
		term := p.openTerminal(100)
		term.say("Go.")
		term.want("Claude may stop")
		term.logScreen()
	})
}

func TestTwoModsDoNotSendClaudeBackForEver(t *testing.T) {
	p := newPlugin(t).atACompany()
	for _, name := range []string{"first", "second"} {
		p.write(p.project+"/"+name+".yaml", "hooks: [{on: stop, do: {deny: Go on says the "+name+".}}]")
		p.modctl("install", name+".yaml")
	}
	p.print("Read")
	p.wantTold("Go on says the first.", 3)
	p.wantTold("Go on says the second.", 3)
}

func TestStandingContextOutlastsACompactionInMidTurn(t *testing.T) {
	atHomeAndAtACompany(t, func(t *testing.T, p *plugin) {
		p.rebuild("hooks: [{on: session.start, do: {tell: We use pnpm.}}]")
		nearlyFull := func() session.Response {
			response := bash("echo one")()
			response.Tokens = 995_000
			return response
		}
		p.print("Bash", bash("echo zero"), nearlyFull, using(0), bash("echo two"), bash("echo three"))
		p.wantTold("This session is being continued", 1)
		if whole := strings.Join(p.latest, "\n"); strings.Count(whole, "We use pnpm.") != 1 || !strings.Contains(whole, "three") {
			t.Errorf("the last request has %.60q", p.latest)
		}
	})
}

func TestAKeyAfterCompactIsNotSent(t *testing.T) {
	atHomeAndAtACompany(t, func(_ *testing.T, p *plugin) {
		p.ship("no-pasted-keys")
		term := p.openTerminal(100)
		term.say("Hello.")
		term.want("Done.")
		for _, command := range []string{"/compact ", "/btw "} {
			term.say(command + madeUpKey)
		}
		term.want("looks like a key", "looks like a key")
		term.say("Go on.")
		term.want("Go on.", "Done.")
		term.logScreen()
		p.wantNeverTold(madeUpKey)
	})
}
