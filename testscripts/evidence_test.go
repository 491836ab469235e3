//go:build unix

package testscripts

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// wantMissed checks what list and doctor say of the sessions in which a guard did not run.
func (p *plugin) wantMissed(dir string, texts ...string) {
	p.t.Helper()
	for _, command := range []string{"list", "doctor"} {
		out := p.says(dir, command)
		if texts == nil && strings.Contains(out, "did not run") {
			p.t.Errorf("%s says:\n%s", command, out)
		}
		for _, text := range texts {
			if !strings.Contains(out, text) {
				p.t.Errorf("want %q from %s:\n%s", text, command, out)
			}
		}
	}
}

func TestSessionsWithoutTheGuardAreFound(t *testing.T) {
	atHomeAndAtACompany(t, func(t *testing.T, p *plugin) {
		p.say("Before it is installed.")
		p.write(filepath.Join(p.project, "probe.yaml"), guard)
		p.modctl("install", "probe.yaml")
		p.say("One.")
		p.say("Still one.", "--continue")
		p.say("/cost")
		p.wantMissed(p.project)

		p.say("Two.", "--safe-mode")
		p.wantMissed(p.project, "did not run in 1 of your last 2 sessions", "in "+p.project, "--bare or --safe-mode")
		wantIn(t, p.says(p.project, "doctor"), "problem")

		p.say("Three.")
		p.wantMissed(p.project, "did not run in 1 of your last 3 sessions")
		if out := p.says(p.project, "doctor"); strings.Contains(out, "problem") {
			t.Errorf("the guard has run since, and doctor says:\n%s", out)
		}
	})
}

func TestAProjectsGuardNeedsItsFolderAndTrust(t *testing.T) {
	p := newPlugin(t)
	top := p.project
	p.write(filepath.Join(top, "probe.yaml"), guard)
	advice := regexp.MustCompile(`until the folder has been trusted.\n.* in CI start it with: (.*)`).FindStringSubmatch(p.modctl("install", "--project", "probe.yaml"))
	if advice == nil {
		t.Fatal("install says nothing of trust")
	}
	p.project = filepath.Join(top, "web")
	p.write(filepath.Join(p.project, "README"), "")
	p.say("In a subfolder.")
	p.wantMissed(top, "did not run in 1 of your last 1 session", "in "+p.project, "only when it starts in "+top)

	p.project = top
	p.write(filepath.Join(p.home, ".claude.json"), `{"hasCompletedOnboarding": true}`)
	p.print("Bash", bash("forbidden"))
	p.wantTold("Défendu", 0)
	p.wantMissed(top, "did not run in 2 of your last 2 sessions", "has not been trusted")

	p.script(bash("forbidden"))
	p.claude(append(p.printing("Bash"), strings.Fields(advice[1])...)...)
	p.wantTold("Défendu", 1)
}

func TestSessionsWithoutTheCommandHookAreFound(t *testing.T) {
	t.Parallel()
	for host, unguarded := range map[string][]string{
		"claude": {"--safe-mode", "-p", "Go."}, "codex": {"exec", "-s", "danger-full-access", "Go."}, "pi": {"--no-extensions", "-p", "Go."},
	} {
		t.Run(host, func(t *testing.T) {
			a := newAgent(t, host)
			a.install(shellGuard)
			a.turn("Go.")
			a.wantMissed(a.project)
			a.run(unguarded)
			a.wantMissed(a.project, "did not run in 1 of your last 2 sessions")
		})
	}
}
