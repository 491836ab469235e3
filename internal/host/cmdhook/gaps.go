package cmdhook

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/lang"
)

// A Feature is a part of the language, with what becomes of it in each client.
type Feature struct {
	Title string
	// uses are the names of its lang.Uses.
	uses []string
	// gaps says what happens instead, by client. The nil one stands for all.
	gaps map[*Client]string
	// isVital means that a guard does not hold without it, and isWhole that the hook or program which uses it never runs.
	isVital, isWhole bool
	// within, if set, limits the gaps to some hooks.
	within func(hookUses) bool
}

// Gap says what happens instead in a client, or is empty when the feature works.
func (f Feature) Gap(c *Client) string { return cmp.Or(f.gaps[c], f.gaps[nil]) }

func everywhere(gap string) map[*Client]string { return map[*Client]string{nil: gap} }

// omitted are the actions whose steps are skipped.
var omitted = []string{"relay", "allow", "status", "fill", "open", "close"}

func missingEvents() (uses []string) {
	for _, event := range lang.Events() {
		if !slices.Contains(slices.Concat(slices.Collect(maps.Values(momentEvents))...), event.Name) {
			uses = append(uses, "on: "+event.Title())
		}
	}
	return uses
}

// Features lists them for the manual.
func Features() []Feature {
	const never, empty, hidesNoFailure = "never runs", "is empty", "cannot hide the output of a call that failed"
	return []Feature{
		{Title: "`tool.call`, `tool.check`, `prompt.submit`, `stop`, `turn.start`, `turn.complete`, `session.start`, `session.end`, `prompt.context`, `classic.SessionStart`"},
		{Title: "`prompt.mention`; denying it refuses the whole prompt"},
		{Title: "other events", uses: missingEvents(), gaps: everywhere(never), isVital: true, isWhole: true},
		{Title: "`on: any`", uses: []string{"on: any"}, gaps: everywhere("sees only the events that a command hook gets")},
		{Title: "`every`, `commands`, `tools`, `views`", uses: []string{"every", "commands", "tools", "views"}, gaps: everywhere(never), isWhole: true},
		{Title: "`deny`, `toast`, `print`, `notify`, `tell`, `record`, `fetch`, `write`, a `spawn` that waits, `after`, `state`, `saved`, `once`, `cooldown`"},
		{Title: "`ask`", uses: []string{"ask"}, gaps: map[*Client]string{Codex: "refuses the call instead"}},
		{Title: "`rewrite` of a shell command"},
		{
			Title: "`rewrite` of an edit", uses: []string{"rewrite.path", "rewrite.written", "rewrite.file_path", "rewrite.content", "rewrite.new_string", "rewrite.old_string"},
			gaps: map[*Client]string{Codex: "refuses the patch instead"}, within: func(h hookUses) bool { return !h.has("rewrite in after") },
		},
		{
			Title: "`rewrite` of anything but a tool call", uses: []string{"rewrite"}, gaps: everywhere("changes nothing"), isVital: true,
			within: func(h hookUses) bool {
				return slices.ContainsFunc(h.Events, func(e *lang.Event) bool { return !e.Is(lang.AboutTool) })
			},
		},
		{
			Title: "`deny` and `rewrite` in `after`", uses: []string{"deny in after", "rewrite in after"}, isVital: true,
			gaps: map[*Client]string{Claude: hidesNoFailure},
		},
		{
			Title: "the same, for a shell command", uses: []string{"deny in after", "rewrite in after"}, isVital: true, within: hookUses.mayBeShell,
			gaps: map[*Client]string{Codex: "cannot hide what a slow command prints before it ends", Claude: hidesNoFailure},
		},
		{Title: "`reply`", uses: []string{"reply"}, gaps: everywhere("goes as a refusal"), within: func(h hookUses) bool { return !h.has("commands") && !h.has("tools") }},
		{Title: "`relay`, `allow`, `status`, `fill`, `open`, `close`", uses: omitted, gaps: everywhere("is skipped")},
		{Title: "`model`", uses: []string{"model"}, gaps: everywhere("fails"), isVital: true},
		{Title: "a `spawn` with `lines`, `restart` or no timeout", uses: []string{"lasting spawn"}, gaps: everywhere("is skipped"), isVital: true},
		{Title: "a `spawn`'s `cache`, and `kill`", uses: []string{"spawn.cache", "kill"}, gaps: everywhere("lasts only for one event")},
		{Title: "`background`", uses: []string{"background"}, gaps: everywhere("runs, but the agent waits for it")},
		{Title: "`agent`, `e.agentId`", uses: []string{"agent", "e.agentId"}, gaps: map[*Client]string{Gemini: "takes all for the main conversation"}, isVital: true},
		{
			Title: "`result.ok`, `result.isError`", uses: []string{"result.ok", "result.isError"}, isVital: true,
			gaps: map[*Client]string{Codex: "takes every shell command for a success"}, within: hookUses.mayBeShell,
		},
		{Title: "`session.model`", uses: []string{"session.model"}, gaps: map[*Client]string{Gemini: empty, Claude: "may be empty"}, isVital: true},
		{
			Title: "`trace`; `session.usage`, `breakdown`, `agents`, `messages`, `interactive`; `e.usage`, `origin`, `attachments`, `isReadOnly`, `ceiling`, `isInteractive`, `blocks`",
			uses: []string{
				"trace", "session.usage", "session.breakdown", "session.agents", "session.messages", "session.interactive",
				"e.usage", "e.origin", "e.attachments", "e.isReadOnly", "e.ceiling", "e.isInteractive", "e.blocks",
			},
			gaps: everywhere(empty), isVital: true,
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

func (h hookUses) tools() (uses []lang.Use) {
	return slices.DeleteFunc(slices.Clone(h.uses), func(u lang.Use) bool { return !strings.HasPrefix(u.Name, "tool: ") })
}

func (h hookUses) mayBeShell() bool {
	return len(h.tools()) == 0 || slices.ContainsFunc(h.tools(), func(u lang.Use) bool {
		name := strings.ToLower(strings.TrimPrefix(u.Name, "tool: "))
		return name == "bash" || name == lang.AnyShell || strings.Contains(name, "*") && !strings.HasPrefix(name, "mcp__")
	})
}

// lacks reports whether a name is that of Claude Code's tools, none of which the client's hooks see.
func (c *Client) lacks(name string) bool {
	meant := slices.DeleteFunc(lang.ToolNames(), func(tool string) bool {
		isInGroup := slices.ContainsFunc(lang.Tools(), func(t lang.Tool) bool { return t.Name == tool && strings.EqualFold(t.Group, name) })
		return !strings.EqualFold(tool, name) && !isInGroup
	})
	return c.tools != nil && len(meant) > 0 && !slices.ContainsFunc(meant, func(tool string) bool { return slices.Contains(c.tools, tool) })
}
