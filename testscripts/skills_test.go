//go:build unix

package testscripts

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestModMakerGivesClaudeItsSkillAndAsksBeforeAnInstall(t *testing.T) {
	p := newPlugin(t)
	if out := p.modctl("install", "mod-maker"); !strings.Contains(out, "of the skill mod-maker") {
		t.Errorf("It can lacks the skill:\n%s", out)
	}
	examples := filepath.Join(p.home, ".claude", "skills", "mod-maker", "mod", "skills", "mod-maker", "examples.md")
	p.print("Bash,Skill,Read", calling("Skill", map[string]any{"skill": "mod-maker:mod-maker"}), calling("Read", map[string]any{"file_path": examples}), bash("modctl install safe-git"))
	p.wantTold("Sort the wishes", 1)
	p.wantTold("Base directory for this skill: "+filepath.Dir(examples), 1)
	p.wantTold("Each mod is followed by its test.", 1)
	p.wantTold("This changes which mods run", 1)
}

func TestSkillsGoAlongWhereverTheirModGoes(t *testing.T) {
	p := newPlugin(t)
	p.modctl("new", "--from", "mod-maker", "maker")
	p.write(filepath.Join(p.project, "ours", "mod.yaml"), "description: Ours.\nauthor: Us\nuse: [../maker]\n")
	p.write(filepath.Join(p.project, "ours", "notes.md"), "Private.")
	p.write(filepath.Join(p.project, "ours", "skills", "greet", "SKILL.md"), "---\ndescription: Greets.\n---\nSay ahoy.\n")
	p.modctl("publish", "ours", "--to", "market")
	p.dir = filepath.Join(p.project, "market", "plugins", "ours")
	if _, err := os.Stat(filepath.Join(p.dir, "mod", "notes.md")); err == nil || !strings.Contains(p.read("market/plugins/ours/README.md"), "greet") {
		t.Error("the notes have gone along, or the README does not name the skill")
	}
	p.print("Skill", calling("Skill", map[string]any{"skill": "ours:greet"}), calling("Skill", map[string]any{"skill": "ours:mod-maker"}))
	p.wantTold("Say ahoy.", 1)
	p.wantTold("Sort the wishes", 1)
}

const ledgerGuard = `
hooks:
  - runs: touch ledger
    do: {deny: The ledger is closed.}
  - runs: touch doubtful
    do: {ask: Think twice.}
`

// sayAnyway is say for a skill that cannot start, upon which claude -p may end with an error.
func (p *plugin) sayAnyway(prompt string, more ...string) {
	p.t.Helper()
	p.script()
	_ = p.client(p.t.Context(), slices.Concat(p.loading(), []string{"-p", prompt}, more)...).Run()
}

func (p *plugin) wantInlineCommandsGuarded() {
	p.t.Helper()
	// Claude Code checks a skill's commands side by side and reports the first refusal, so each skill has just one to refuse.
	p.skill("close", "allowed-tools: Bash", "!`touch fine` !`touch ledger`")
	p.skill("doubt", "allowed-tools: Bash", "!`touch doubtful`")
	p.sayAnyway("/close")
	p.sayAnyway("/doubt")
	p.wantFiles(map[string]bool{"fine": true, "ledger": false, "doubtful": false})
	p.print("Skill,Bash", calling("Skill", map[string]any{"skill": "close"}), calling("Skill", map[string]any{"skill": "doubt"}))
	p.wantFiles(map[string]bool{"ledger": false, "doubtful": false})
	p.wantTold("The ledger is closed.", 1)
}

func TestGuardHoldsForCommandsInsideASkill(t *testing.T) {
	atHomeAndAtACompany(t, func(_ *testing.T, p *plugin) {
		p.rebuild(ledgerGuard)
		p.wantInlineCommandsGuarded()
		p.env["IS_SANDBOX"] = "1" // Without it, root may not bypass permissions.
		p.sayAnyway("/close", "--permission-mode", "bypassPermissions")
		p.sayAnyway("/doubt", "--permission-mode", "bypassPermissions")
		p.wantFiles(map[string]bool{"ledger": false, "doubtful": false})
	})
}

func TestCommandHookHoldsForCommandsInsideASkill(t *testing.T) {
	p := newPlugin(t)
	p.write(filepath.Join(p.home, "ledger.yaml"), ledgerGuard)
	p.modctl("install", "--host", "claude", filepath.Join(p.home, "ledger.yaml"))
	p.wantInlineCommandsGuarded()
}

func TestKeyAfterASkillsNameIsNotSent(t *testing.T) {
	atHomeAndAtACompany(t, func(t *testing.T, p *plugin) {
		p.ship("no-pasted-keys")
		p.skill("inline", "", "Deploy with $ARGUMENTS")
		p.skill("forked", "context: fork", "Deploy with $ARGUMENTS")
		for _, skill := range []string{"/inline", "/forked"} {
			p.say(skill + " care")
			p.wantTold("Deploy with care", 1)
			if out := p.say(skill+" "+madeUpKey, "--continue"); !strings.Contains(out, "looks like a key") || len(p.told) > 0 {
				t.Errorf("%s printed %q, and sent %q", skill, out, p.told)
			}
			p.say("Go on.", "--continue")
			p.wantNeverTold(madeUpKey)
		}
		if rows := p.rows(filepath.Join(p.home, ".claude")); len(rows) != 2 {
			t.Errorf("the hook has run %d times", len(rows))
		}
	})
}

func TestRewriteHoldsForASkillsText(t *testing.T) {
	atHomeAndAtACompany(t, func(t *testing.T, p *plugin) {
		p.rebuild(`
hooks:
  - on: prompt.submit
    do:
      - record: prompt
      - {when: e.text contains "never", deny: Not that.}
      - tell: Mind the gap.
      - rewrite: {text: "${{ redact(e.text) }} please"}
commands:
  own: {do: {reply: "got ${{ e.args }}."}}
`)
		p.skill("inline", "", "Deploy with $ARGUMENTS")
		p.skill("forked", "context: fork", "Deploy with $ARGUMENTS")
		for _, skill := range []string{"/inline", "/forked"} {
			p.say(skill + " " + madeUpKey)
			p.wantTold("Deploy with [masked GitHub token] please", 1)
			p.wantNeverTold(madeUpKey)
			if out := p.say(skill + " never"); !strings.Contains(out, "Not that.") || len(p.told) > 0 {
				t.Errorf("%s printed %q, and sent %q", skill, out, p.told)
			}
		}
		p.say("/inline now")
		p.wantTold("Mind the gap.", 1)
		if out, rows := p.say("/own text"), p.rows(filepath.Join(p.home, ".claude")); !strings.Contains(out, "got text.") || len(rows) != 5 {
			t.Errorf("the hook has run %d times, and a command that is no skill printed %q", len(rows), out)
		}
	})
}

func TestSkillIsJudgedOnceInTheTerminal(t *testing.T) {
	atHomeAndAtACompany(t, func(t *testing.T, p *plugin) {
		p.ship("no-pasted-keys")
		p.skill("inline", "", "Deploy with $ARGUMENTS")
		p.skill("forked", "context: fork", "Deploy with $ARGUMENTS")
		term := p.openTerminal(100)
		term.send("/inline " + madeUpKey)
		term.want(`looks like a key \(GitHub token\)`)
		term.erase("/inline")
		term.send("/forked " + madeUpKey)
		term.want("looks like a key", "looks like a key")
		term.erase("/forked")
		term.say("Go on.")
		term.want("Done.")
		term.send("/exit")
		p.await("the exit", func() bool { return !term.isOpen() })
		p.wantNeverTold(madeUpKey)
		if rows := p.rows(filepath.Join(p.home, ".claude")); len(rows) != 2 {
			t.Errorf("the hook has run %d times", len(rows))
		}
	})
}
