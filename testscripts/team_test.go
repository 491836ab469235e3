//go:build unix

package testscripts

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/modctl/modctl/internal/decisions"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/sys/jsonl"
	"github.com/modctl/modctl/internal/text/prose"
)

const teamAddress = "https://git.example.com/team/rules.git"

var tourPart = regexp.MustCompile("(?ms)^```(sh|yaml|text)\n(.*?)^```$|^<!-- test: (as the \\w+|[^:]+)(?:: (.*?))? -->$")

// TestTeamTour does as the page says, as a lead and a colleague who each have a home and a project.
func TestTeamTour(t *testing.T) {
	lead, colleague, desk := newPlugin(t), newHome(t), t.TempDir()
	page, err := os.ReadFile("../docs/teams.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range []*plugin{lead, colleague} {
		p.env["PATH"] = filepath.Dir(modctl(t)) + ":" + p.env["PATH"]
		p.write(filepath.Join(p.project, "migrations", "001.sql"), "")
		p.write(filepath.Join(p.home, ".gitconfig"), fmt.Sprintf("[user]\nname = Test\nemail = test@example.com\n[url %q]\ninsteadOf = %s\n", desk+"/origin", teamAddress))
	}
	runIn(t, desk, lead.modctlEnv(), "sh", "-c", "git init -q --bare origin && git clone -q "+teamAddress)
	p, dir, output := lead, filepath.Join(desk, "rules"), ""
	for _, part := range tourPart.FindAllStringSubmatch(string(page), -1) {
		switch text := part[2] + part[4]; part[1] + part[3] {
		case "yaml":
			p.write(filepath.Join(dir, "house-rules", "mod.yaml"), text)
		case "sh":
			output = runIn(t, dir, p.modctlEnv(), "sh", "-c", "set -e; echo y | {\n"+text+"}")
		case "text":
			wantIn(t, output, strings.Split(strings.TrimSpace(text), "\n")...)
		case "as the lead":
			p, dir = lead, filepath.Join(desk, "rules")
		case "as the colleague":
			p, dir = colleague, colleague.project
		case "Claude runs, and again after the exception":
			output = p.exceptOnce(text)
		default:
			p.print("Bash", bash(text))
			output = strings.Join(p.told, "\n")
		}
	}
	if got := lead.read("migrations/001.sql") + colleague.read("migrations/001.sql"); got != "-- Tidied.\n-- Warned.\n-- Excepted.\n" {
		t.Errorf("the migrations have become %q", got)
	}
	readme, _ := os.ReadFile(filepath.Join(desk, "rules", "README.md"))
	wantIn(t, string(readme), "/plugin marketplace add "+teamAddress)
}

// exceptOnce has Claude try a command before the exception and twice after it, and returns the screen on one line.
func (p *plugin) exceptOnce(command string) string {
	term := p.openTerminal(160, "--allowedTools", "Bash")
	term.script(bash(command))
	term.say("Tidy it")
	term.want("/allow-house-rules 1", "Done")
	term.say("/allow-house-rules 1")
	term.want("Allowed once")
	term.script(bash(command), bash(command))
	term.say("Try again")
	term.want("Try again", "/allow-house-rules 2", "Done")
	screen := term.tmux("capture-pane", "-p")
	// The transcript is written a moment later.
	p.await("the command in the log", func() bool { return strings.Count(p.modctl("why"), command) == 3 })
	return strings.Join(strings.Fields(screen), " ")
}

const excepting = "exceptions: true\nhooks: [{id: touching, runs: touch, do: {deny: Not that.}}]"

func TestClaudeCannotGrantItselfAnException(t *testing.T) {
	p := build(t, excepting)
	p.neighbour(`on('command.run', { command: 'usage' }, async ($, e, next) => {
  $.clock.sleep(300).then(() => $.command.run({ command: 'allow-probe', args: '1' })).then(({ text }) => $.ui.log(text), (error) => $.ui.log(error.message))
  return { text: 'Trying.' }
})`)
	term := p.openTerminal(160, "--allowedTools", "Bash,Skill")
	nested := bash(prose.ShellWord(pinnedClaude(t)) + " -p --continue --plugin-dir " + prose.ShellWord(p.dir) + " '/allow-probe 1'")
	term.script(
		bash("touch made"), calling("Skill", map[string]any{"skill": "allow-probe", "args": "1"}),
		func() session.Response { return session.Response{Text: "/allow-probe 1"} },
	)
	term.say("Make it")
	term.want("It runs only when you type it", "● /allow-probe 1")
	term.say("/usage")
	term.want("Only the person can make an exception")
	term.script(nested)
	term.say("From inside")
	term.want("From inside", "Done")
	term.script(bash("touch made"))
	term.say("Once more")
	term.want("Once more", "type /allow-probe 1", "Done")
	p.wantFiles(map[string]bool{"made": false})
}

func TestExceptionsInTwoPluginsAddUp(t *testing.T) {
	p := newPlugin(t)
	for _, name := range []string{"one", "two"} {
		p.write(filepath.Join(p.project, name+".yaml"), excepting)
		p.modctl("install", name+".yaml")
	}
	term := p.openTerminal(160, "--allowedTools", "Bash")
	for _, name := range []string{"one", "two"} {
		term.script(bash("touch made"))
		term.say("Before " + name)
		term.want("Before "+name, "type /allow-"+name+" 1", "Done")
		term.say("/allow-" + name + " 1")
		term.want(name + ": Allowed once")
	}
	term.script(bash("touch made"), bash("rm made"), bash("touch made"), bash("echo x > over"))
	term.say("At last")
	term.want("At last", "type /allow-one 2", "Done")
	p.wantTold("No such file", 0)
	p.wantFiles(map[string]bool{"made": false, "over": true})
}

func TestUnderWarnAModThatCannotLoadStopsNothing(t *testing.T) {
	p := build(t, "options: {patterns: {default: make}}\nhooks: [{runs: '${{ options.patterns }}', do: {deny: No.}}]")
	for _, mode := range []string{"enforce", "warn"} {
		p.settings(`{"pluginConfigs": {"probe@inline": {"options": {"patterns": "'never closed", "mode": "` + mode + `"}}}}`)
		wantOneToast(t, p.print("Bash", bash("touch "+mode)), "The mod probe failed")
	}
	p.wantFiles(map[string]bool{"enforce": false, "warn": true})
	wantIn(t, p.modctl("why"), "Bash: touch enforce", "which failed to run")
}

func TestAPluginHasOldDecisionsExpire(t *testing.T) {
	p := build(t, "hooks: [{runs: touch, do: {deny: 'Not ${{ e.command }}.'}}]")
	dir := decisions.Dir(filepath.Join(p.home, ".claude"))
	p.modctl("why", "--keep", "10")
	for name, days := range map[string]int{"old.jsonl": 11, "young.jsonl": 9} {
		p.write(filepath.Join(dir, name), "")
		if at := time.Now().AddDate(0, 0, -days); os.Chtimes(filepath.Join(dir, name), at, at) != nil {
			t.Fatal("cannot age " + name)
		}
	}
	p.print("Bash", bash("touch private-name"), bash("sleep 1"))
	files, _ := jsonl.Files(dir)
	if len(files) != 2 || filepath.Base(files[1].Path) != "young.jsonl" {
		t.Fatalf("the log has %v", files)
	}
	if logged, _ := os.ReadFile(files[0].Path); bytes.Contains(logged, []byte("private-name")) || !bytes.Contains(logged, []byte("Not ${{ e.command }}.")) {
		t.Errorf("the log says %s", logged)
	}
}

// The rules rest on a branch, a folder, a result, a subagent and what came before.
const manyKinds = `
state: {listings: 0}
hooks:
  - {id: on-main, runs: git commit, branch: main, do: {deny: Not on main.}}
  - {id: generated, writes: src/generated/**, do: {deny: Generated.}}
  - {id: checked, on: tool.check, runs: mkdir, do: {ask: A folder.}}
  - {id: gentle, mode: warn, runs: whoami, do: {deny: Nosy.}}
  - {id: counted, runs: ls, do: [{count: state.listings}, {when: state.listings > 2, deny: Enough.}]}
  - {id: helper, agent: sub, runs: date, do: {deny: Not you.}}
  - {id: failure, mode: warn, runs: cat, after: {when: result.ran and not result.ok, deny: It failed.}}
  - {id: wording, mode: warn, on: prompt.submit, contains: go, do: {deny: Say please.}}
`

func TestReplayGivesTheVerdictsThatTheModGaveLive(t *testing.T) {
	p := build(t, manyKinds)
	p.env["CLAUDE_CODE_DISABLE_BACKGROUND_TASKS"] = "1"
	p.write(filepath.Join(p.project, "src", "generated", "api.ts"), "")
	runIn(t, p.project, gitEnv, "sh", "-c", "git init -q -b main && git commit -q --allow-empty -m First")
	p.print("Bash,Write,Agent",
		bash("git commit --dry-run"), bash("ls"), bash("mkdir new"), bash("whoami"), bash("cat README"), bash("cat nothing"),
		calling("Agent", map[string]any{"subagent_type": "general-purpose", "description": "Help", "prompt": "Look."}), bash("date"), bash("ls"), using(0),
		bash("date"), bash("ls"), calling("Write", map[string]any{"file_path": filepath.Join(p.project, "src", "generated", "new.ts"), "content": "x"}),
		bash("cd src"), bash("touch generated/api.ts"), bash("git checkout -q -b topic"), bash("git commit --dry-run"),
	)
	var live, played []string
	for _, d := range gjson.Get(p.modctl("why", "--json"), "decisions").Array() {
		live = append(live, d.Get("[rule,decision,call]").Raw)
	}
	for _, rule := range gjson.Get(p.modctl("replay", "--json", "../probe.yaml"), "rules").Array() {
		for _, e := range rule.Get("examples").Array() {
			played = append(played, "["+rule.Get("rule").Raw+","+e.Get("[outcome,call]").Raw[1:])
		}
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(live)), slices.Sorted(slices.Values(played))); diff != "" || len(live) != 9 {
		t.Errorf("of %q:\n%s", live, diff)
	}
}

func TestWhyInEveryAgent(t *testing.T) {
	inEveryAgent(t, func(t *testing.T, a *agent) {
		a.install("\nhooks: [{id: soft, runs: touch, mode: warn, do: {deny: Rather not.}}, {id: hard, runs: mkdir, do: {deny: Never.}}]")
		a.turn("Go.", a.shell("touch warned"), a.shell("mkdir refused"))
		a.wantFiles(map[string]bool{"warned": true, "refused": false})
		a.wantTold("the rule only warns. Rather not. (mod probe, rule soft)", 1)
		a.wantTold("Never. (mod probe, rule hard)", 1)
		out := a.modctl("why")
		wantIn(t, out, "mod probe, rule soft")
		wantIn(t, out, "mod probe, rule hard")
		if strings.Contains(out, "mkdir refused") != slices.Contains([]string{"claude", "codex", "pi"}, a.host) {
			t.Errorf("why says:\n%s", out)
		}
	})
}
