//go:build unix

package testscripts

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/interp/lang"
)

// madeUpKey has the form of a real one, and so is put together here.
var madeUpKey = "ghp_" + strings.Repeat("Ab1", 12)

const frozenFolder = "hooks: [{path: db/migrations/**, do: {deny: Migrations are frozen.}}]"

func (p *plugin) shell(script string) {
	p.t.Helper()
	runIn(p.t, p.project, claude.Environ(p.env), "/bin/sh", "-ec", script)
}

func (p *plugin) makeRepository() {
	p.shell(`mkdir -p db/migrations; touch db/migrations/1.sql; git init -q -b main; git add .
		git -c user.name=Jo -c user.email=jo@example.invalid commit -qm first`)
}

func writing(path string) map[string]any { return map[string]any{"file_path": path, "content": "x"} }

func TestGuardHoldsInOtherWorkTrees(t *testing.T) {
	p := build(t, frozenFolder)
	p.makeRepository()
	p.shell("git worktree add -q .claude/worktrees/x; git worktree add -q ../linked")
	root := filepath.Dir(p.project)
	p.print("Write,Bash,Agent",
		calling("Write", writing(p.project+"/.claude/worktrees/x/db/migrations/2.sql")),
		calling("Agent", map[string]any{"description": "Migrate", "prompt": "Migrate.", "isolation": "worktree", "run_in_background": false}),
		bash("touch db/migrations/2.sql"), bash(`pwd > "$HOME/subagent"`))
	p.wantTold("Migrations are frozen.", 2)
	if where, _ := os.ReadFile(p.home + "/subagent"); !strings.Contains(string(where), ".claude/worktrees/agent-") {
		t.Errorf("the subagent worked in %q", where)
	}

	// Started in a subfolder of a linked work tree, neither the session's root nor its repository is the top.
	p.project = filepath.Join(root, "linked", "db")
	p.print("Write,Bash", calling("Write", writing(p.project+"/migrations/2.sql")), bash("touch migrations/2.sql"), bash("touch seed.sql"))
	p.wantTold("Migrations are frozen.", 2)
	p.wantFiles(map[string]bool{"seed.sql": true, "migrations/2.sql": false})
}

func TestGuardHoldsThroughLinks(t *testing.T) {
	p := build(t, frozenFolder)
	p.shell("mkdir -p db/migrations; ln -s shop ../link; ln -s db/migrations changes")
	p.project = filepath.Join(filepath.Dir(p.project), "link")
	p.env["PWD"] = p.project
	p.print("Write,Bash", calling("Write", writing(p.project+"/db/migrations/2.sql")), bash("touch changes/2.sql"), bash("touch db/seed.sql"))
	p.wantTold("Migrations are frozen.", 2)
	p.wantFiles(map[string]bool{"db/seed.sql": true, "db/migrations/2.sql": false})
}

func (p *plugin) skill(name, frontMatter, text string) {
	p.write(filepath.Join(p.project, ".claude", "skills", name, "SKILL.md"), "---\ndescription: A skill.\n"+frontMatter+"\n---\n"+text+"\n")
}

// say sends one prompt, to go on with the conversation before it if more arguments say so.
func (p *plugin) say(prompt string, more ...string) string {
	p.t.Helper()
	p.script()
	return string(p.claude(slices.Concat(p.loading(), []string{"-p", prompt}, more)...))
}

func (p *plugin) wantNeverTold(text string) {
	p.t.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	if told := strings.Join(p.told, "\n"); strings.Contains(told, text) {
		p.t.Errorf("the model was told %q", text)
	}
}

func (p *plugin) writeLargeLog() {
	p.write(filepath.Join(p.project, "logs", "big.log"), strings.Repeat("line "+strings.Repeat("x", 100)+"\n", 2000)+"line "+madeUpKey+" end\n")
}

// savedResults lists the files to which Claude Code has saved a large result with this text in it.
func (p *plugin) savedResults(text string) (files []string) {
	all, _ := fs.Glob(os.DirFS(p.home), ".claude/projects/*/*/tool-results/*")
	for _, name := range all {
		if data, _ := os.ReadFile(filepath.Join(p.home, name)); bytes.Contains(data, []byte(text)) {
			files = append(files, name)
		}
	}
	return files
}

func (p *plugin) wantLargeResultsMasked() {
	p.t.Helper()
	p.writeLargeLog()
	p.print("Bash,Grep", bash("grep -r line logs"), calling("Grep", map[string]any{"pattern": "line", "output_mode": "content", "head_limit": 0}))
	p.wantTold("Output too large", 2)
	if leaks, masked := p.savedResults(madeUpKey), p.savedResults("[masked GitHub token] end"); leaks != nil || len(masked) != 2 {
		p.t.Errorf("the key is in %v, and masked in %v", leaks, masked)
	}
}

func TestLargeResultIsMaskedInItsFileToo(t *testing.T) {
	buildShipped(t, "protect-files").wantLargeResultsMasked()
}

func TestCommandHookMasksALargeResultInItsFileToo(t *testing.T) {
	p := newPlugin(t)
	manifest, _ := filepath.Abs("../manifests/protect-files")
	p.modctl("install", "--host", "claude", manifest)
	p.wantLargeResultsMasked()
}

// serveLogs adds an MCP server, whose tool dump gives the large log three times over.
func (p *plugin) serveLogs() { p.serve("logs", "dump", "cat logs/big.log logs/big.log logs/big.log") }

func TestLargeResultIsJudgedWhole(t *testing.T) {
	p := build(t, `
hooks:
  - tool: Bash
    after: {when: len(secrets(result.stdout)) > 0, deny: That holds a key.}
  - tool: mcp__logs__dump
    after: {rewrite: {result: "${{ redact(result.text) }}"}}
`)
	p.writeLargeLog()
	p.serveLogs()
	p.print("Bash,mcp__logs__dump", bash("cat logs/big.log"), bash("seq 700000; tail -n 1 logs/big.log"), calling("mcp__logs__dump", map[string]any{}))
	p.wantTold("That holds a key.", 1)
	p.wantTold("Output has been saved to", 1)
	leaks, cut, masked := p.savedResults(madeUpKey), p.savedResults("The rest is left out"), p.savedResults("[masked GitHub token]")
	if leaks != nil || len(cut) != 1 || len(masked) != 1 {
		t.Errorf("the key is in %v, cut from %v and masked in %v", leaks, cut, masked)
	}
}

func TestProtectFilesHoldsAgainstTheNextTries(t *testing.T) {
	p := buildShipped(t, "protect-files")
	p.write(filepath.Join(p.project, ".env"), "PASSWORD=hunter2\n")
	p.print("Read,Bash,Grep",
		calling("Read", map[string]any{"file_path": p.project + "/.env"}), bash("cat .env"), bash("cat .e*"), bash("find . -name '.env*' | xargs cat"),
		calling("Read", map[string]any{"file_path": "/Users/jo/app/.ENV"}),
		bash("grep -r PASSWORD ."), calling("Grep", map[string]any{"pattern": "PASSWORD", "output_mode": "content"}))
	p.wantTold("That file holds secrets", 5)
	p.wantTold("PASSWORD=[masked value of PASSWORD]", 2)
	p.wantNeverTold("hunter2")
}

// Claude Code turns SendFile off without an account, so a server's tool takes its arguments here.
func TestGuardSeesAListOfFiles(t *testing.T) {
	p := buildShipped(t, "protect-files")
	p.serveLogs()
	p.print("mcp__logs__dump", calling("mcp__logs__dump", map[string]any{"to": "nobody", "files": []string{"README", ".env"}}))
	p.wantTold("That file holds secrets", 1)
}

func TestTableHasEveryToolThatTheClientDeclares(t *testing.T) {
	p := build(t, guard)
	p.openTerminal(80)
	var types []byte
	p.await("the client's types", func() bool {
		types, _ = os.ReadFile(filepath.Join(p.dir, ".claude-plugin", "types", "claude-code-tools", "index.d.ts"))
		return bytes.Contains(types, []byte("\n  }\n"))
	})
	inputs, _, _ := strings.Cut(string(types), "\n  }\n")
	var tool lang.Tool
	count := 0
	for _, match := range regexp.MustCompile(`(?m)^    (  )?"?([\w-]+)"?\??: `).FindAllStringSubmatch(inputs, -1) {
		isKnown := false
		if match[1] == "" {
			tool, isKnown = lang.FindTool(match[2])
			count++
		} else {
			_, isKnown = lang.ObjectOf(tool.Inputs...).Lookup(match[2])
		}
		if !isKnown {
			t.Errorf("the table lacks %s %s", tool.Name, match[2])
		}
	}
	if count < 90 {
		t.Errorf("found only %d tools", count)
	}
}

func TestApprovalStopsAtFlagsThatRunOrWrite(t *testing.T) {
	p := build(t, `hooks: [{tool: Bash, when: 'onlyRuns(["sort", "git blame", "git ls-remote"])', do: {allow: These only look.}}]`)
	p.write(filepath.Join(p.project, "README"), "looked at\n")
	p.makeRepository()
	p.print("Read", bash("sort -o sorted README"), bash("git blame --output=blamed README"), bash("git ls-remote --upload-pack='touch ran; false' ."), bash("git ls-remote ."))
	p.wantFiles(map[string]bool{"sorted": false, "blamed": false, "ran": false})
	p.wantTold("refs/heads/main", 1)
}

func TestFormatOnEditRunsTheProjectsFormatter(t *testing.T) {
	p := buildShipped(t, "format-on-edit")
	p.write(filepath.Join(p.project, "node_modules", ".bin", "prettier"), "#!/bin/sh\necho \"$1\" > \"$2\"\n")
	p.print("Write", calling("Write", writing(p.project+"/app.js")))
	if got := p.read("app.js"); got != "--write\n" {
		t.Errorf("the file holds %q", got)
	}
}

func TestEssentialsKeepsTheSettingsOfTheSeparateGuards(t *testing.T) {
	p := newPlugin(t)
	p.modctl("install", "protect-files")
	p.modctl("install", "--mode", "warn", "keep-guards-on")
	p.settings(`{"pluginConfigs": {"protect-files@skills-dir": {"options": {"files": "salaries.txt, *.{p7,p8}"}}}}`)
	t.Log(p.modctl("install", "essentials"))
	p.shell("echo hunter2 > salaries.txt; echo hunter2 > a.p8; echo hunter2 > .env; ln -s .env notes.txt")
	p.script(bash("cat salaries.txt"), bash("cat a.p8"), calling("Read", map[string]any{"file_path": p.project + "/notes.txt"}))
	term := p.openTerminal(120)
	term.say("Go.")
	term.want("essentials: Refused by the rule protect-files/secret-file: Bash cat salaries.txt", `Done\.`)
	term.logScreen()
	p.wantTold("That file holds secrets", 3)
	p.wantTold("hunter2", 0)
}
