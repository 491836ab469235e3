//go:build unix

package testscripts

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/modctl/modctl/internal/modtest/session"
)

// Each call is harmless, and is tried under the settings and then under the mod that is made of them.
func TestImportedPermissionsMeanTheSame(t *testing.T) {
	p := newPlugin(t)
	const permissions = `{"permissions": {
  "deny": [
    "Bash(git status:*)", "Bash(uname -a)", "Bash(who*)", "Bash(echo * last)", "Bash(id *)", "Bash(./tool.sh:*)", "Bash(printf * mid *)",
    "Read(./.env)", "Read(secrets/**)", "Read(~/notes.txt)", "Read(*.pem)", "Edit(/docs/**)", "Edit(gen/*.ts)",
    "WebFetch(domain:example.test)", "Agent(Plan)", "Bash(run_in_background:true)"
  ],
  "ask": ["Bash(pwd:*)", "Read(asked.txt)"]
}}`
	var calls []session.Call
	for _, command := range []string{
		"git status", "git status -s", "true && git status", "git statusx", "git -C . log", "echo git status", "A=1 git status", "timeout 5 git status", "echo $(git status)",
		"uname -a", "uname -a -s", "uname", "whoami", "which sh", "echo a b last", "echo last", "echo a last b", "id", "id -u", "idx", "./tool.sh now", "tool.sh",
		"printf a mid b", "printf a mid", "pwd", "pwd -P", "cat .env", "cat README", "echo x > docs/new.md",
	} {
		calls = append(calls, session.Call{Tool: "Bash", Input: map[string]any{"command": command}})
	}
	for _, name := range []string{
		".env", "web/.env", ".env.local", "secrets/a", "web/secrets/a", "a.pem", "web/a.pem", "docs/a.md", "web/docs/a.md", "gen/a.ts", "gen/deep/a.ts", "web/gen/a.ts",
		"asked.txt", "../Zoë Doe/notes.txt",
	} {
		path := filepath.Join(p.project, name)
		p.write(path, "x")
		calls = append(calls, session.Call{Tool: "Read", Input: map[string]any{"file_path": path}},
			session.Call{Tool: "Edit", Input: map[string]any{"file_path": path, "old_string": "x", "new_string": "xx", "replace_all": true}})
	}
	calls = append(calls,
		session.Call{Tool: "Agent", Input: map[string]any{"subagent_type": "Plan", "description": "Plan", "prompt": "Plan."}},
		session.Call{Tool: "Bash", Input: map[string]any{"command": "true", "run_in_background": true}},
	)
	stopped := regexp.MustCompile(`(?i)permission|denied|approv|deny|forbids`)
	verdicts := func() map[string]bool {
		all := map[string]bool{}
		var moves []func() session.Response
		for i := range len(calls) + 1 {
			moves = append(moves, func() session.Response {
				p.mu.Lock()
				defer p.mu.Unlock()
				if i > 0 {
					all[session.DescribeCall(calls[i-1].Tool, calls[i-1].Input)] = stopped.MatchString(strings.ReplaceAll(p.told[0], filepath.Dir(p.project), ""))
				}
				p.told = nil
				return session.Response{Text: "Done.", Calls: calls[i:min(i+1, len(calls))]}
			})
		}
		p.print("Bash,Read,Edit,Agent", moves...)
		return all
	}
	settings := filepath.Join(p.project, ".claude", "settings.json")
	p.write(settings, permissions)
	want := verdicts()
	p.modctl("import", ".claude")
	p.modctl("validate", "--strict", "permission-rules")
	p.modctl("install", "permission-rules")
	p.write(settings, "{}")
	if diff := cmp.Diff(want, verdicts()); diff != "" || !want["Bash git status"] || want["Bash uname"] || len(want) != len(calls) {
		t.Errorf("of %d calls, the settings and the mod differ:\n%s", len(want), diff)
	}
}
