package cmdhook

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A Feature is a part of the language, with what becomes of it in each client.
type Feature struct {
	Title string
	// uses are the names of its lang.Uses.
	uses []string
	// always is what happens instead in every client, and gap the key to each client's own account.
	always string
	gap    agent.Gap
	// isVital means that a guard does not hold without it, and isWhole that the hook or program which uses it never runs.
	isVital, isWhole bool
	// within, if set, limits the gaps to some hooks.
	within func(hookUses) bool
}

// Gap says what happens instead in a client, or is empty when the feature works.
func (f Feature) Gap(c *agent.Client) string { return cmp.Or(f.always, c.Gaps[f.gap]) }

// unsupported names the actions that ask for a declined op, which cannot be skipped if they have a result.
func unsupported(actions []*lang.Action) (skipped, failing []string) {
	handlers := (&runner{client: new(agent.Client)}).handlers()
	isDeclined := func(op protocol.Op) bool {
		handler, ok := handlers.Find(op.Op())
		return !ok || handler.IsDeclined
	}
	for _, action := range actions {
		switch declined := slices.ContainsFunc(action.Ops, isDeclined); {
		case declined && action.Result != nil:
			failing = append(failing, action.Name)
		case declined || action.Decides == protocol.Allow:
			skipped = append(skipped, action.Name)
		}
	}
	return skipped, failing
}

func inCode(names []string) string { return "`" + strings.Join(names, "`, `") + "`" }

func missingEvents() (uses []string) {
	for _, event := range lang.Events() {
		if event != lang.CommandRun && event != lang.TurnStep && !slices.Contains(slices.Concat(slices.Collect(maps.Values(phaseEvents))...), event.Name) {
			uses = append(uses, "on: "+event.Title())
		}
	}
	return uses
}

// Features lists what works in a command hook and what does not, for Check and the manual.
func Features(actions []*lang.Action) []Feature {
	const never = "never runs"
	skipped, failing := unsupported(actions)
	onCommand, onStep := []string{"on: " + lang.CommandRun.Name}, []string{"on: " + lang.TurnStep.Name}
	return []Feature{
		{Title: "`tool.call`, `tool.check`, `prompt.submit`, `stop`, `turn.start`, `turn.complete`, `session.start`, `conversation.start`, `session.end`, `prompt.context`, `classic.SessionStart`"},
		{Title: "`prompt.mention`; denying it refuses the whole prompt"},
		{Title: "`command.run`, in a rule that is on `prompt.submit` too", uses: onCommand, always: "sees only prompts", within: hookUses.seesPrompts},
		{Title: "`command.run` otherwise", uses: onCommand, always: never, isVital: true, isWhole: true, within: func(h hookUses) bool { return !h.seesPrompts() }},
		{Title: "`turn.step`, in a rule that is on `tool.call` too", uses: onStep, always: "sees only tool calls", within: hookUses.seesCalls},
		{Title: "`turn.step` otherwise", uses: onStep, always: never, isVital: true, isWhole: true, within: func(h hookUses) bool { return !h.seesCalls() }},
		{Title: "other events", uses: missingEvents(), always: never, isVital: true, isWhole: true},
		{Title: "`on: any`", uses: []string{"on: any"}, always: "sees only the events that a command hook gets"},
		{Title: "`every`, `commands`, `tools`, `views`, skills", uses: []string{"every", "commands", "tools", "views", "skills"}, always: never, isWhole: true},
		{Title: "`deny`, `toast`, `print`, `notify`, `tell`, `record`, `fetch`, `write`, `changed`, `backup`, `restore`, a `spawn` that waits, `after`, `state`, `chat`, `saved`, `watch`, `once`, `cooldown`"},
		{Title: "`ask`", uses: []string{"ask"}, gap: agent.AskGap},
		{Title: "`mode`, `use`, the log of decisions, and `exceptions`, which you make with a prompt"},
		{Title: "`session.cost`", uses: []string{"session.cost"}, gap: agent.CostGap, isVital: true},
		{Title: "`rewrite` of a shell command"},
		{
			Title: "`rewrite` of an edit", uses: []string{"rewrite.path", "rewrite.written", "rewrite.file_path", "rewrite.content", "rewrite.new_string", "rewrite.old_string"},
			gap: agent.RewriteEditGap, within: func(h hookUses) bool { return !h.has("rewrite in after") },
		},
		{
			Title: "`rewrite` of anything but a tool call", uses: []string{"rewrite"}, always: "changes nothing", isVital: true,
			within: func(h hookUses) bool {
				return slices.ContainsFunc(h.Events, func(e *lang.Event) bool { return !e.Is(lang.AboutTool) })
			},
		},
		{
			Title: "`deny`, `rewrite` and `mask` in `after`", uses: []string{"deny in after", "rewrite in after", "mask in after"}, isVital: true,
			gap: agent.HideResultGap,
		},
		{
			Title: "`deny`, `rewrite` and `mask` after a shell command", uses: []string{"deny in after", "rewrite in after", "mask in after"}, isVital: true, within: hookUses.mayBeShell,
			gap: agent.HideShellOutputGap,
		},
		{Title: "`reply`", uses: []string{"reply"}, always: "goes as a refusal", within: func(h hookUses) bool { return !h.has("commands") && !h.has("tools") }},
		{Title: inCode(skipped), uses: skipped, always: "is skipped"},
		{Title: inCode(failing), uses: failing, always: "fails", isVital: true},
		{Title: "a `spawn` with `lines`, `restart` or no timeout", uses: []string{"lasting spawn"}, always: "is skipped", isVital: true},
		{Title: "a `spawn`'s `cache`, and `kill`", uses: []string{"spawn.cache", "kill"}, always: "lasts only for one event"},
		{Title: "`background`", uses: []string{"background"}, always: "runs, but the agent waits for it"},
		{Title: "`agent`, `e.agentId`", uses: []string{"agent", "e.agentId"}, gap: agent.SubagentGap, isVital: true},
		{
			Title: "`result.ok`, `result.isError`", uses: []string{"result.ok", "result.isError"}, isVital: true,
			gap: agent.ShellFailureGap, within: hookUses.mayBeShell,
		},
		{Title: "`e.answer`, `e.last_assistant_message`, `session.lastAnswer`", uses: []string{"e.answer", "e.last_assistant_message", "session.lastAnswer"}, gap: agent.AnswerGap, isVital: true},
		{Title: "`session.model`", uses: []string{"session.model"}, gap: agent.ModelNameGap, isVital: true},
		{
			Title: "`trace`, `result.durationMs`; `session.usage`, `breakdown`, `agents`, `messages`, `interactive`, `effort`, `draft`, `limits`, `turn.cost`; `conversation`; `e.usage`, `origin`, `attachments`, `isReadOnly`, `ceiling`, `isInteractive`, `blocks`",
			uses: []string{
				"trace", "result.durationMs", "session.usage", "session.breakdown", "session.agents", "session.messages", "session.interactive", "session.effort", "session.draft",
				"session.limits", "session.limits.week", "session.limits.fiveHour", "session.turn", "session.turn.cost", "conversation",
				"e.usage", "e.origin", "e.attachments", "e.isReadOnly", "e.ceiling", "e.isInteractive", "e.blocks",
			},
			always: "is empty", isVital: true,
		},
	}
}

// hookUses is a hook, or all the views, with what it uses.
type hookUses struct {
	lang.Hook
	uses []lang.Use
}

func (h hookUses) has(name string) bool {
	return slices.ContainsFunc(h.uses, func(u lang.Use) bool { return u.Name == name })
}

func (h hookUses) seesPrompts() bool { return slices.Contains(h.Events, lang.PromptSubmit) }

func (h hookUses) seesCalls() bool { return slices.Contains(h.Events, lang.ToolCall) }

func (h hookUses) tools() (uses []lang.Use) {
	return slices.DeleteFunc(slices.Clone(h.uses), func(u lang.Use) bool { return !strings.HasPrefix(u.Name, "tool: ") })
}

func (h hookUses) mayBeShell() bool {
	return len(h.tools()) == 0 || slices.ContainsFunc(h.tools(), func(u lang.Use) bool {
		name := strings.ToLower(strings.TrimPrefix(u.Name, "tool: "))
		return name == "bash" || name == lang.AnyShell || strings.Contains(name, "*") && !strings.HasPrefix(name, "mcp__")
	})
}

// respelt is the client's spelling of an MCP tool's name, if that is another.
func respelt(c *agent.Client, name string) string {
	if c.Spell == nil || !strings.HasPrefix(name, "mcp__") || c.Spell(name) == name {
		return ""
	}
	return c.Spell(name)
}

// lacks reports whether a name is that of Claude Code's tools, none of which the client's hooks see.
func lacks(c *agent.Client, name string) bool {
	meant := slices.DeleteFunc(lang.ToolNames(), func(tool string) bool {
		isInGroup := slices.ContainsFunc(lang.Tools(), func(t lang.Tool) bool { return t.Name == tool && strings.EqualFold(t.Group, name) })
		return !strings.EqualFold(tool, name) && !isInGroup
	})
	return c.Tools != nil && len(meant) > 0 && !slices.ContainsFunc(meant, func(tool string) bool { return slices.Contains(c.Tools, tool) })
}
