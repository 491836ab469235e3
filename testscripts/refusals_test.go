//go:build unix

package testscripts

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/modtest/session"
)

func TestFoldedRefusalsEachNameTheirFile(t *testing.T) {
	p := buildShipped(t, "protect-files")
	var reads session.Response
	for _, name := range []string{".env", "a.pem", "b.key"} {
		p.write(filepath.Join(p.project, name), "")
		reads.Calls = append(reads.Calls, session.Call{Tool: "Read", Input: object{"file_path": filepath.Join(p.project, name)}})
	}
	p.script(func() session.Response { return reads })
	term := p.openTerminal(160)
	term.say("Go.")
	term.want("Done.")
	for _, name := range []string{".env", "a.pem", "b.key"} {
		term.want(`Refused by the rule secret-file: Read \S*/` + name + `\. To let it through once, type\s+/allow-protect-files \d`)
		p.wantTold(name+": That file holds secrets", 1)
	}
	term.logScreen()
}

func TestOneQuestionIsLoggedOnce(t *testing.T) {
	p := build(t, `
hooks:
  - {runs: touch, do: {ask: "Really ${{ e.command }}?"}}
  - {on: [tool.call, tool.check], runs: touch, do: {ask: "Quite sure?"}}
  - {runs: touch never, do: {deny: Never.}}
`)
	p.print("Bash", bash("touch asked"), bash("touch never"))
	out := p.modctl("why")
	if strings.Count(out, "mod probe") != 2 || !strings.Contains(out, "Really …?") || !strings.Contains(out, "Never.") {
		t.Errorf("why says:\n%s", out)
	}
}

func TestAFileThatThePersonAddsIsProtectedBesideTheDefaults(t *testing.T) {
	p := newPlugin(t)
	p.modctl("install", "protect-files")
	configure := p.client(t.Context(), "plugin", "configure", "protect-files@skills-dir", "--values-stdin")
	configure.Stdin = strings.NewReader(`{"files": "salaries.xlsx"}`)
	if out, err := configure.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	p.print("Bash", bash("cat salaries.xlsx"), bash("cat .env"), bash("cat README"))
	p.wantTold("That file holds secrets", 2)
}

func TestAHeredocInASubstitutionIsTheArgument(t *testing.T) {
	p := build(t, `hooks: [{runs: git commit, do: {deny: "It says ${{ last(last(e.commands).args) }}."}}]`)
	p.print("Bash", bash("git commit -m \"$(cat <<'EOF'\nMend the cart, for $5\nEOF\n)\""))
	p.wantTold("It says Mend the cart, for $5.", 1)
}
