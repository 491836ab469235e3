//go:build unix

package testscripts

import (
	"fmt"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modctl/modctl/internal/deploy/receipt"
)

// allFive uses each of the core actions, and counts its refusals from session to session.
const allFive = `name: five
saved:
  refused: 0
hooks:
  - runs: forbidden
    do:
      - count: saved.refused
      - spawn: echo from a program
        as: echo
      - toast: ${{ trim(echo.stdout) }}
      - record: stopped
      - relay: Relayed.
      - deny: EDITION refusal number ${{ saved.refused }}.
`

var gitEnv = []string{
	"PATH=/usr/bin:/bin", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
	"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com",
}

// serveGit returns the address of a work tree on loopback.
func serveGit(t *testing.T, dir string) string {
	t.Helper()
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	runIn(t, dir, gitEnv, "ln", "-s", filepath.Join(dir, ".git"), dir+".git")
	server := httptest.NewServer(&cgi.Handler{
		Path: git, Args: []string{"http-backend"}, Env: append([]string{"GIT_PROJECT_ROOT=" + filepath.Dir(dir), "GIT_HTTP_EXPORT_ALL=1"}, gitEnv...),
	})
	t.Cleanup(server.Close)
	return server.URL + "/" + filepath.Base(dir) + ".git"
}

// putImpostorOnPath gives the person some other program named modctl, which must never run.
func (p *plugin) putImpostorOnPath() {
	bin := filepath.Join(p.home, "bin")
	p.write(filepath.Join(bin, "modctl"), "#!/bin/sh\ntouch '"+p.project+"/impostor'\necho garbage\n")
	p.env["PATH"] = bin + ":" + p.env["PATH"]
	p.t.Cleanup(func() { p.wantFiles(map[string]bool{"impostor": false}) })
}

func TestColleagueInstallsAndUpdates(t *testing.T) {
	for _, way := range []string{"folder", "git"} {
		t.Run(way, func(t *testing.T) {
			p := newPlugin(t)
			p.putImpostorOnPath()
			desk := t.TempDir()
			market := filepath.Join(desk, "team")
			runIn(t, desk, gitEnv, "git", "init", "--quiet", "team")
			// The author's modctl and mod are gone before the colleague starts.
			publish := func(edition string) {
				program, source := filepath.Join(desk, "modctl"), filepath.Join(desk, "five.yaml")
				runIn(t, desk, gitEnv, "cp", modctl(t), program)
				p.write(source, strings.Replace(allFive, "EDITION", edition, 1))
				runIn(t, desk, append(bareEnv(t), gitEnv...), program, "publish", source, "--to", market, "--bump", "--tag")
				runIn(t, desk, gitEnv, "rm", program, source)
			}
			publish("First")
			address := market
			if way == "git" {
				address = serveGit(t, market)
			}
			p.claude("plugin", "marketplace", "add", address)
			p.claude("plugin", "install", "five@team")
			wantOneToast(t, p.print("Bash", bash("forbidden")), "from a program")
			p.wantTold("First refusal number 1.", 1)
			p.wantTold("Relayed.", 1)
			if rows := p.rows(filepath.Join(p.home, ".claude")); len(rows) != 1 || rows[0]["event"] != "stopped" {
				t.Errorf("the rows are %v", rows)
			}

			publish("Second")
			p.claude("plugin", "marketplace", "update", "team")
			p.claude("plugin", "update", "five@team")
			p.print("Bash", bash("forbidden"))
			p.wantTold("Second refusal number 2.", 1)
		})
	}
}

var fiveMods = []string{"safe-git", "protect-files", "use-pnpm", "no-pasted-keys", "git-context"}

func (p *plugin) installPublished(names []string) {
	p.t.Helper()
	market := filepath.Join(p.t.TempDir(), "team")
	args := []string{"publish", "--to", market}
	for _, name := range names {
		args = append(args, "../manifests/"+name)
	}
	run(p.t, args...)
	p.claude("plugin", "marketplace", "add", market)
	for _, name := range names {
		p.claude("plugin", "install", name+"@team")
	}
}

func TestFirstEventIsGuardedByPublishedMods(t *testing.T) {
	p := newPlugin(t)
	p.installPublished(fiveMods)
	if out := p.claude("-p", "Use -----BEGIN RSA PRIVATE KEY-----"); len(p.told) > 0 {
		t.Errorf("the model was told %q, and the person %s", p.told, out)
	}
	p.print("Bash", bash("git push --force"), bash("npm install"), bash("echo x > fine"))
	p.wantTold("pnpm", 1)
	p.wantTold("--force-with-lease", 1)
	p.wantFiles(map[string]bool{"fine": true})
}

func TestPublishedModLastsAWholeSession(t *testing.T) {
	p := newPlugin(t)
	p.write(filepath.Join(p.project, "counter.yaml"), `
state: {n: 0}
hooks:
  - {runs: forbidden, do: [{count: state.n}, {deny: "Refusal ${{ state.n }}."}]}
  - {on: session.end, when: e.reason != "clear", do: {record: {event: bye, n: "${{ state.n }}"}}}
`)
	p.modctl("publish", "counter.yaml", "--to", "team")
	p.claude("plugin", "marketplace", "add", filepath.Join(p.project, "team"))
	p.claude("plugin", "install", "counter@team")
	term := p.openTerminal(100)
	wantRefusal := func(n int) {
		t.Helper()
		prompt := fmt.Sprint("Round ", n)
		term.script(bash("forbidden"))
		term.say(prompt)
		term.want("❯ "+prompt, "Done")
		term.wantTold(fmt.Sprintf("Refusal %d.", n), 1)
	}
	wantRefusal(1)
	term.say("/reload-plugins")
	term.want("Reloaded")
	wantRefusal(2)
	term.say("/clear")
	term.wantGone("Round")
	wantRefusal(3)
	term.send("/exit")
	for deadline := time.Now().Add(time.Minute); term.isOpen() && time.Now().Before(deadline); {
		time.Sleep(100 * time.Millisecond)
	}
	if rows := p.rows(filepath.Join(p.home, ".claude")); len(rows) != 1 || rows[0]["n"] != 3.0 {
		t.Errorf("the rows are %v", rows)
	}
}

// Whenever it is killed, each plugin is whole in its old version or its new one, and the next run finishes the job.
func TestKilledMidway(t *testing.T) {
	for name, c := range map[string]struct {
		args    []string
		plugins string
	}{
		"publish": {[]string{"publish", "mods", "--to", "market"}, "market/plugins"},
		"install": {[]string{"install", "mods", "--project"}, ".claude/skills"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlugin(t)
			edit := func(version int) {
				for _, mod := range []string{"a", "b"} {
					p.write(filepath.Join(p.project, "mods", mod+".yaml"), fmt.Sprintf("version: 1.0.%d\nhooks: [{runs: make, do: {deny: No.}}]", version))
				}
			}
			wantWhole := func(least int) {
				for _, mod := range []string{"a", "b"} {
					dir, version := filepath.Join(p.project, c.plugins, mod), 0
					r, err := receipt.Read(dir)
					if err != nil || r == nil {
						t.Fatalf("%s has no receipt: %v", mod, err)
					}
					if _, _ = fmt.Sscanf(r.Version, "1.0.%d", &version); len(r.Damaged(dir)) > 0 || version < least {
						t.Fatalf("%s is at %s, and has lost %v", mod, r.Version, r.Damaged(dir))
					}
				}
			}
			edit(0)
			began := time.Now()
			p.modctl(c.args...)
			const tries = 12
			pause := time.Since(began) / (tries - 2)
			for i := 1; i <= tries; i++ {
				edit(i)
				cmd := exec.CommandContext(t.Context(), modctl(t), c.args...)
				cmd.Dir, cmd.Env = p.project, p.modctlEnv()
				if err := cmd.Start(); err != nil {
					t.Fatal(err)
				}
				time.Sleep(time.Duration(i) * pause)
				_, _ = cmd.Process.Kill(), cmd.Wait() // It may have ended by itself.
				wantWhole(0)
			}
			p.modctl(c.args...)
			wantWhole(tries)
		})
	}
}
