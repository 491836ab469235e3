package hookinstall

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/agent/codex"
	"github.com/modctl/modctl/internal/agent/gemini"
	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/internal/host/cmdhook"
	"github.com/modctl/modctl/internal/host/cmdhook/gate"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/protocol"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func installMod(t enginetest.T, p Place, manifest string) {
	t.Helper()
	mod := modfile.FromText("probe.yaml", []byte(manifest))
	if mod.Manifest == nil {
		t.Fatalf("%+v", mod.Problems.FirstError())
	}
	if _, _, err := p.Install(mod, nil); err != nil {
		t.Fatalf("%v", err)
	}
}

func TestUninstallGivesBackTheSettings(t *testing.T) {
	const theirs = `{"matcher": "Bash", "hooks": [{"type": "command", "command": "their-hook"}]}`
	for _, before := range []string{
		"{}", "{}\n", `{"model":"x"}`, "{\n\t\"model\": \"x\"\n}\n", "\uFEFF{\r\n    \"n\": 1.50,\r\n    \"é\": \"\\u00e9\"\r\n}\r\n",
		"{\r\n  \"a\": 1,\n  \"b\": 2\r\n}\r\n", "// Mine.\n{\n  \"a\": 1 // One.\n}\n", "{\n  // Nothing yet.\n}", "{\n  \"a\": [1, 2,],\n}\n", `{"hooks": {}, "z": null}`, `{"hooks": {"SessionStart": []}}`,
		"{\n  \"hooks\": {\n    \"SessionStart\": [\n      " + theirs + " /* Theirs. */\n    ],\n    \"Other\": [" + theirs + "]\n  }\n}\n",
	} {
		p := Place{gemini.Client, filepath.Join(t.TempDir(), "it's mine", "modctl")}
		if err := errors.Join(os.MkdirAll(filepath.Dir(p.Dir), 0o777), os.WriteFile(p.SettingsPath(), []byte(before), 0o640)); err != nil {
			t.Fatal(err)
		}
		for _, wantChange := range []bool{true, false} {
			if changed, err := p.Connect(os.DevNull); err != nil || changed != wantChange {
				t.Fatalf("%q: changed is %t: %v", before, changed, err)
			}
		}
		installMod(t, p, "hooks: [{runs: rm, do: {deny: No.}}]")
		connected, _ := os.ReadFile(p.SettingsPath())
		if c, err := p.Connection(); err != nil || c.Trouble != "" || strings.Index(string(connected), "their-hook") > strings.Index(string(connected), "modctl") {
			t.Errorf("%v, %v in:\n%s", c, err, connected)
		}
		if _, err := p.Uninstall("probe"); err != nil {
			t.Fatal(err)
		}
		after, _ := os.ReadFile(p.SettingsPath())
		if diff := cmp.Diff(before, string(after)); diff != "" || exists(p.Dir) {
			t.Errorf("the folder is left: %t\n%s", exists(p.Dir), diff)
		}
	}
}

func TestUninstallLeavesAHookThatThePersonWrote(t *testing.T) {
	const before = `{"hooks": {"BeforeTool": [{"hooks": [{"command": "modctl hook --host gemini --from /team/modctl --timeout 9s"}]}]}}`
	p := Place{gemini.Client, filepath.Join(t.TempDir(), "modctl")}
	written := os.WriteFile(p.SettingsPath(), []byte(before), 0o666)
	_, connected := p.Connect(os.DevNull)
	installMod(t, p, "hooks: [{runs: rm, do: {deny: No.}}]")
	_, err := p.Uninstall("probe")
	if after, _ := os.ReadFile(p.SettingsPath()); errors.Join(written, connected, err) != nil || string(after) != before {
		t.Errorf("%v: %s", errors.Join(written, connected, err), after)
	}
}

func TestGateOfAnOlderModctlLetsNothingPass(t *testing.T) {
	mods := t.TempDir()
	const clues = `"before": "PreToolUse", "shell": "Bash", "clues": [{"field": "command", "as": "line", "anyOf": ["<", ">"]}], "shells": null, "waits": false`
	for rules, passes := range map[string]bool{"{" + clues + "}": false, `{"format": 2, ` + clues + "}": true} {
		if err := host.WriteFile(protocol.WriteFile{Path: filepath.Join(mods, "guard", gate.File), Text: rules}); err != nil {
			t.Fatal(err)
		}
		if gate.Passes(mods, []byte(`{"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_use_id": "t", "tool_input": {"command": "cat .env"}}`)) != passes {
			t.Errorf("with %s, passing is not %t", rules, passes)
		}
	}
}

func TestGateLetsPassOnlyWhatTheEngineWould(t *testing.T) {
	p, passed := Place{codex.Client, t.TempDir()}, 0
	filters := []string{
		"runs: git push --force", "runs: [npm install, rm -rf $HOME]", "path: .env", "tool: Edit", "tool: [Bash, '*ead']", "on: tool.call", "on: tool.check, runs: kubectl 2",
		`tool: Bash, when: 'e.command contains "Push"'`, `tool: Bash, when: 'e.description == "x"'`,
	}
	lines := []string{"git push -f", "npm i", "rm -fr $HOME", "echo x > .env", "kubectl 2>&1", "echo Push", "ls 2>&1", "apply_patch '\n*** Begin Patch\n*** Update File: a\n'"}
	rapid.Check(t, func(t *rapid.T) {
		installMod(t, p, "hooks: [{"+rapid.SampledFrom(filters).Draw(t, "filter")+", "+rapid.SampledFrom([]string{"do", "after"}).Draw(t, "phase")+": {toast: Seen.}}]")
		h := &cmdhook.Hook{Client: p.Client, Mods: p.Load(), Actions: actions.All(), SessionsDir: p.SessionsDir(), Timeout: time.Minute}
		for range 20 {
			input := map[string]string{"command": enginetest.Disguise(t, rapid.SampledFrom(lines).Draw(t, "line")), "description": "x"}
			tool, hasPassed := rapid.SampledFrom([]string{"Bash", "Bash", "Bash", "PowerShell", "Edit", "Read"}).Draw(t, "tool"), false
			if tool == "Edit" || tool == "Read" {
				input["file_path"] = ".env"
			}
			for _, event := range []string{"PreToolUse", "PostToolUse"} {
				payload := plainjson.Compact(map[string]any{"hook_event_name": event, "cwd": "/work", "tool_use_id": "1", "tool_name": tool, "tool_input": input})
				var out strings.Builder
				if err := h.Run(t.Context(), strings.NewReader(payload), &out); err != nil {
					t.Fatal(err)
				}
				// What passes before the tool has run leaves nothing waiting either.
				if hasPassed = hasPassed || gate.Passes(p.Mods().Dir, []byte(payload)); hasPassed && out.Len() > 0 {
					t.Fatalf("the gate hides %s for %s", &out, payload)
				} else if hasPassed {
					passed++
				}
			}
		}
	})
	if passed == 0 {
		t.Error("the gate has let nothing pass")
	}
}
