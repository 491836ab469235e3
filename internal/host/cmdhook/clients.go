// Package cmdhook runs mods as a command hook: Codex, Gemini CLI or Claude Code
// starts modctl for an event, with a payload on stdin, and reads its verdict.
//
// It is a host to the same engine as a plugin's. As each engine ends with its
// event, all that must last is kept in a file for the session.
package cmdhook

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/text/prose"
)

// A moment is a kind of event, whatever a client calls it.
type moment int

const (
	otherMoment moment = iota
	sessionStart
	beforePrompt
	beforeTool
	afterTool
	beforeStop
	sessionEnd
)

// A Client is a program that runs command hooks.
type Client struct {
	// Name is for --host, and Title for people.
	Name, Title string
	// SettingsFile holds its hooks, with their time limits in TimeoutUnit.
	SettingsFile string
	TimeoutUnit  time.Duration
	// TakesComments is about that file.
	TakesComments bool
	// Events are in the order of a session.
	Events []Event

	// homeVariable names the folder that takes the place of ~/folder, or with isAbove of ~.
	homeVariable, folder string
	isAbove              bool
	// tools has Claude Code's names for those of its tools that hooks see. Nil stands for all.
	tools []string
	// calls translates a tool call, which may stand for several of Claude Code's. With an error, there may be more than these.
	calls func(*payload) ([]call, error)
	// outcome translates what a tool has given.
	outcome func(*payload) toolResult
	// canAsk reports whether a question would reach the person. If not, it becomes a refusal.
	canAsk func(context.Context) bool
	// ask, rewrite and replace fill in an answer.
	ask     func(a *answer, reason string)
	rewrite func(a *answer, input fields)
	replace func(a *answer, p *payload, text string, record any)
	// tellsBeforeTool means that it takes context before a tool has run.
	tellsBeforeTool bool
	// promptsAgain means that it raises a prompt for each time that it is sent back.
	promptsAgain bool
}

// An Event is a client's name for a moment.
type Event struct {
	Name   string
	moment moment
}

// inlineCommand is Claude Code's event for a shell command inside a skill. It takes only a refusal, and no result follows.
const inlineCommand = "PreSkillShellCommand"

var claudeEvents = []Event{
	{"SessionStart", sessionStart}, {"UserPromptSubmit", beforePrompt}, {"PreToolUse", beforeTool},
	{"PostToolUse", afterTool}, {"Stop", beforeStop}, {"SessionEnd", sessionEnd},
}

// The clients.
var (
	Codex = &Client{
		Name: "codex", Title: "Codex", SettingsFile: "hooks.json", TimeoutUnit: time.Second, Events: claudeEvents,
		homeVariable: "CODEX_HOME", folder: ".codex",
		tools: []string{"Bash", "Edit", "Write"}, calls: always(codexCalls), outcome: codexOutcome, tellsBeforeTool: true,
		canAsk: func(context.Context) bool { return false },
		rewrite: func(a *answer, input fields) {
			// It takes no new input without this, and still asks for what its own rules say.
			a.Specific.UpdatedInput, a.Specific.PermissionDecision = input, "allow"
		},
		replace: replaceByRefusal,
	}
	Gemini = &Client{
		Name: "gemini", Title: "Gemini CLI", SettingsFile: "settings.json", TimeoutUnit: time.Millisecond,
		Events: []Event{
			{"SessionStart", sessionStart}, {"BeforeAgent", beforePrompt}, {"BeforeTool", beforeTool},
			{"AfterTool", afterTool}, {"AfterAgent", beforeStop}, {"SessionEnd", sessionEnd},
		},
		homeVariable: "GEMINI_CLI_HOME", folder: ".gemini", isAbove: true, TakesComments: true,
		tools: geminiToolNames(), calls: geminiCalls, outcome: geminiOutcome, promptsAgain: true, canAsk: isGeminiInteractive,
		ask:     func(a *answer, reason string) { a.Decision, a.Reason = "ask", reason; a.show(reason) },
		rewrite: func(a *answer, input fields) { a.Specific.ToolInput = input },
		replace: replaceByRefusal,
	}
	Claude = &Client{
		Name: "claude", Title: "Claude Code", SettingsFile: "settings.json", TimeoutUnit: time.Second,
		Events:       slices.Insert(slices.Clone(claudeEvents), 4, Event{"PostToolUseFailure", afterTool}, Event{inlineCommand, beforeTool}),
		homeVariable: "CLAUDE_CONFIG_DIR", folder: ".claude",
		calls: always(sameCall), outcome: claudeOutcome, tellsBeforeTool: true,
		// With nobody there, it refuses by itself.
		canAsk: func(context.Context) bool { return true },
		ask: func(a *answer, reason string) {
			a.Specific.PermissionDecision, a.Specific.PermissionDecisionReason = "ask", reason
		},
		rewrite: func(a *answer, input fields) { a.Specific.UpdatedInput = input },
		replace: replaceRecord,
	}
)

// Clients lists them all.
func Clients() []*Client { return []*Client{Codex, Gemini, Claude} }

// Find returns the client that --host names.
func Find(name string) (*Client, error) {
	var names []string
	for _, c := range Clients() {
		if names = append(names, c.Name); strings.EqualFold(c.Name, name) {
			return c, nil
		}
	}
	return nil, fmt.Errorf("the host must be %s, not %q", prose.Or(names), name)
}

// ConfigDir is the person's own folder for the client.
func (c *Client) ConfigDir() (string, error) {
	given := os.Getenv(c.homeVariable)
	if given != "" && !c.isAbove {
		return filepath.Abs(given)
	}
	home, err := os.UserHomeDir()
	if err != nil && given == "" {
		return "", fmt.Errorf("there is no home folder; set %s", c.homeVariable)
	}
	return filepath.Abs(filepath.Join(cmp.Or(given, home), c.folder))
}

func (c *Client) momentOf(event string) moment {
	if i := slices.IndexFunc(c.Events, func(e Event) bool { return e.Name == event }); i >= 0 {
		return c.Events[i].moment
	}
	return otherMoment
}

func always(calls func(*payload) []call) func(*payload) ([]call, error) {
	return func(p *payload) ([]call, error) { return calls(p), nil }
}

// strangerBehind returns the other client that a payload must be from, if there is one.
func (c *Client) strangerBehind(p *payload) *Client {
	if p.text("tool_name") == "apply_patch" && c != Codex {
		return Codex
	}
	for _, other := range Clients() {
		if c.momentOf(p.event) == otherMoment && other.momentOf(p.event) != otherMoment {
			return other
		}
	}
	return nil
}

// EndsSession reports whether the client gives its hooks only a moment.
func (e Event) EndsSession() bool { return e.moment == sessionEnd }
