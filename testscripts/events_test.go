//go:build unix

package testscripts

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/modtest/session"
)

// noting gives hooks that write what they see of a classic event into a file of its name.
func noting(fields map[string]string) (hooks string) {
	for event, field := range fields {
		hooks += fmt.Sprintf("  - {on: classic.%s, do: {write: {path: '${{ session.root }}/%[1]s', text: '${{ %s }}'}}}\n", event, field)
	}
	return hooks
}

func (p *plugin) wantNoted(event, text string) {
	p.t.Helper()
	p.await(fmt.Sprintf("%s with %q", event, text), func() bool { return strings.Contains(p.read(event), text) })
}

func TestClassicEventsOfATurn(t *testing.T) {
	p := build(t, "hooks:\n"+noting(map[string]string{
		"Setup": "e.trigger", "InstructionsLoaded": "e.memory_type", "UserPromptSubmit": "e.prompt", "PostToolUse": "e.tool_name",
		"PostToolUseFailure": "e.error", "PostToolBatch": "e.tool_calls[0].tool_name", "SessionEnd": "e.reason",
	})+`
  - {on: classic.TaskCreated, when: e.task_subject == "Vague", do: {deny: Say more.}}
  - {on: classic.TaskCompleted, do: {deny: "Test ${{ e.task_subject }} first."}}
`)
	p.write(filepath.Join(p.project, "CLAUDE.md"), "Be brief.")
	p.env["CLAUDE_CODE_ENABLE_TODO_TOOLS"], p.above = "1", []string{"--init"}
	task := func(subject string) func() session.Response {
		return calling("TaskCreate", map[string]any{"subject": subject, "description": "Do it"})
	}
	p.print("Bash", task("Vague"), task("Login"), calling("TaskUpdate", map[string]any{"taskId": "2", "status": "completed"}), bash("exit 3"), bash("true"))
	p.wantTold("Say more.", 1)
	p.wantTold("Test Login first.", 1)
	for event, text := range map[string]string{
		"Setup": "init", "InstructionsLoaded": "Project", "UserPromptSubmit": "Go.", "PostToolUse": "Bash",
		"PostToolUseFailure": "3", "PostToolBatch": "Bash", "SessionEnd": "other",
	} {
		if got := p.read(event); !strings.Contains(got, text) {
			t.Errorf("%s has %q", event, got)
		}
	}
}

func TestClassicEventsInTheTerminal(t *testing.T) {
	p := build(t, "hooks:\n"+noting(map[string]string{
		"Interrupt": "e.source", "PostModelSwitch": "e.to_model", "ConfigChange": "e.source", "DirectoryAdded": "e.directory", "FileChanged": "e.event",
		"StopFailure": "e.error", "Elicitation": "e.message", "ElicitationResult": "e.action",
	})+`
  - on: classic.SessionStart
    after: {rewrite: {sessionTitle: First title, watchPaths: ["${{ session.root }}/README"]}}
  - on: classic.UserPromptSubmit
    after: {rewrite: {sessionTitle: "About ${{ e.prompt }}"}}
  - on: classic.MessageDisplay
    after: {rewrite: {displayContent: "${{ upper(e.delta) }}"}}
  - {on: classic.PreModelSwitch, when: e.to_model contains "haiku", do: {deny: It is too small.}}
`)
	p.settings(`{"permissions": {"allow": ["mcp__form"]}}`)
	p.serve("form", "fill", `echo '{"jsonrpc":"2.0","id":"q","method":"elicitation/create","params":{"message":"Your name?","requestedSchema":{"type":"object","properties":{}}}}' >&3; read -r _`)
	term := p.openTerminal(120)
	term.want("First title")
	term.say("/model haiku")
	term.want("It is too small.")
	term.say("/model sonnet")
	term.wantNoted("PostModelSwitch", "sonnet")
	term.say("Lunch")
	term.want(`DONE\.`, "About Lunch")

	// The client tries a refused request again in other forms.
	failures := slices.Repeat([]func() session.Response{func() session.Response { return session.Response{Failure: "It is broken."} }}, 20)
	term.script(slices.Insert(failures, 0, calling("mcp__form__fill", map[string]any{}))...)
	term.say("Fill it in")
	term.answer("Your name", "Escape")
	for event, text := range map[string]string{"Elicitation": "Your name?", "ElicitationResult": "cancel", "StopFailure": "unknown"} {
		term.wantNoted(event, text)
	}

	term.script(func() session.Response { <-t.Context().Done(); return session.Response{} })
	term.say("Wait")
	term.answer("esc to interrupt", "Escape")
	term.wantNoted("Interrupt", "user")
	term.erase("Wait")

	term.write(filepath.Join(p.project, "README"), "News")
	term.wantNoted("FileChanged", "change")
	term.settings(`{"env": {"A": "b"}}`)
	term.wantNoted("ConfigChange", "user_settings")
	term.say("/add-dir " + p.home)
	term.answer("Yes, add it", "Down")
	term.answer("❯ Yes", "Enter")
	term.answer("1. Yes, for this session", "Enter")
	term.wantNoted("DirectoryAdded", "Zoë")
}

func TestAWorkTreeIsStillMadeUnderItsEvent(t *testing.T) {
	p := build(t, "hooks:\n"+noting(map[string]string{"WorktreeCreate": "e.name"}))
	p.commitAll()
	p.print("EnterWorktree", calling("EnterWorktree", map[string]any{"name": "side"}))
	p.wantNoted("WorktreeCreate", "side")
	p.wantFiles(map[string]bool{".claude/worktrees/side/README": true})
}

func TestRewritesOfWhatClaudeReads(t *testing.T) {
	p := build(t, `
hooks:
  - on: prompt.attachment
    when: e.type == "file"
    do: {rewrite: {text: "${{ replace(e.text, 'hunter2', '***') }}"}}
  - on: prompt.context
    after: {rewrite: {blocks: "${{ concat(result.blocks, [{name: 'house', text: 'Mind the step.'}]) }}"}}
  - on: session.compact
    after: {rewrite: {summary: "The mod's own summary."}}
  - on: turn.stream
    do: {status: "so far ${{ e.answer }}"}
  - on: turn.step
    after: {rewrite: {answer: "${{ result.answer }} Checked."}}
`)
	p.write(filepath.Join(p.project, "notes.txt"), "The password is hunter2")
	term := p.openTerminal(100)
	term.say("Look at @notes.txt now")
	term.want(`Done\. Checked\.`, `so far Done\.`)
	term.wantTold("The password is ***", 1)
	term.wantTold("hunter2", 0)
	term.wantTold("Mind the step.", 1)
	term.say("/compact")
	term.want("Compacted")
	term.script()
	term.say("Go on")
	term.want("❯ Go on", "Checked")
	term.wantTold("The mod's own summary.", 1)
}

func TestMessagesFromOtherAgents(t *testing.T) {
	p := build(t, "hooks:\n"+noting(map[string]string{"TeammateIdle": "e.teammate_name"})+`
  - {on: session.receive, when: e.text contains "gossip", do: {deny: Not now.}}
  - {on: session.receive, do: {rewrite: {text: "${{ replace(e.text, 'hunter2', '***') }}"}}}
`)
	p.env["CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS"] = "1"
	term := p.openTerminal(100)
	term.script(calling("Agent", map[string]any{"description": "Help", "prompt": "Help out", "name": "helper"}))
	term.say("Start one")
	term.wantNoted("TeammateIdle", "helper")
	term.want("@helper finished", "Done", "● Done", "idle")
	term.wantGone("esc to interrupt")
	send := func(text string) session.Call {
		return session.Call{Tool: "SendMessage", Input: map[string]any{"to": "helper", "summary": "News", "message": text}}
	}
	term.script(func() session.Response {
		return session.Response{Calls: []session.Call{send("Some gossip"), send("It is hunter2")}}
	})
	term.say("Write to it")
	p.await("the message", func() bool { return p.timesTold("It is ***\n</teammate-message>") > 0 })
	p.wantTold("gossip\n</teammate-message>", 0)
}

// Its check runs at Anthropic, so with a scripted model it refuses all that it would have to check.
func TestARefusalOfAutoMode(t *testing.T) {
	p := build(t, "hooks:\n"+noting(map[string]string{"PermissionDenied": "e.tool_input.command"}))
	p.mode = "auto"
	p.script(bash("touch ../outside"))
	_ = p.launch("Read").Wait() // It exits with 1 for that.
	p.wantNoted("PermissionDenied", "touch ../outside")
}
