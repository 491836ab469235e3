package spec

import (
	"slices"

	"github.com/modctl/modctl/interp/lang"
)

// A Site is a place in which a view can stand.
type Site struct {
	Name, Doc string
	// Component is Claude Code's name for it.
	Component string
	// Fields are those of e. The pane and the band, where nothing would stand otherwise, have none.
	Fields []lang.Field
	// IsAboutTool means that e has a tool call's fields too.
	IsAboutTool bool
	// Changes names the texts that a view can change in the original.
	Changes []string
}

// The names of the sites that the engine tells apart.
const (
	Pane          = "pane"
	Band          = "band"
	ToolGroup     = "tool-group"
	ToolCall      = "tool-call"
	ToolResult    = "tool-result"
	CommandOutput = "command-output"
	Permission    = "permission"
)

var (
	privateText = lang.Text.Type().Tainted(lang.Private)
	// rowFields are those of everything that stands in the transcript.
	rowFields = []lang.Field{
		lang.Text.Field("id", "Names this row. Two rows with the same text have different ids."),
		lang.Number.Field("firstSeen", "When the row was first shown in this session. The functions clock and since turn it into words."),
	}
	callState = []lang.Field{
		lang.Switch.Field("isRunning", "It runs, and so no longer waits for approval."),
		lang.Switch.Field("isErrored", "It failed or was refused."),
		lang.Switch.Field("isInterrupted", "The person interrupted it."),
		lang.Type{Taint: lang.Private}.Named("output", "The tool's own record once it has ended, as result.result in a rule. For a call that failed, the text of the error."),
	}
)

func inRow(fields ...lang.Field) []lang.Field { return slices.Concat(fields, rowFields) }

// Sites lists them all.
var Sites = []Site{
	{Name: Pane, Component: "Pane", Doc: "A pane, which a step opens."},
	{Name: Band, Component: "AbovePrompt", Doc: "The band above the prompt."},
	{Name: "user-message", Component: "UserMessage", Doc: "Each prompt in the transcript.", Fields: inRow(privateText.Named("text", "The prompt.")), Changes: []string{"text"}},
	{
		Name: "assistant-message", Component: "AssistantMessage", Doc: "Each text of Claude's in the transcript.", Changes: []string{"text"},
		Fields: inRow(privateText.Named("text", "What Claude wrote."), lang.Switch.Field("isFirstOfReply", "It opens a response.")),
	},
	{
		Name: ToolCall, Component: "ToolUse", IsAboutTool: true, Fields: inRow(callState...),
		Doc: "Each tool call in the transcript. A folded run of calls opens when the view shows something for one of them.",
	},
	{Name: ToolResult, Component: "ToolResult", Doc: "The result beneath a tool call in the transcript.", Fields: inRow(
		lang.Text.Field("tool", "The tool."), lang.Text.Field("tool_use_id", "Names the call."), callState[1], callState[3],
	)},
	{Name: ToolGroup, Component: "ToolGroup", Doc: `A run of calls that is folded into one line, such as "Read 3 files".`, Fields: inRow(
		lang.ListOf(lang.ObjectOf(slices.Concat([]lang.Field{
			lang.Text.Field("tool", "The tool."), lang.Text.Field("tool_use_id", "Names the call."), lang.Type{Taint: lang.Private}.Named("input", "Its arguments."),
		}, callState)...)).Named("calls", "The calls."),
		lang.Switch.Field("isActive", "More calls may join it."),
	)},
	{Name: CommandOutput, Component: "CommandOutput", Doc: "What a slash command has printed.", Changes: []string{"text"}, Fields: inRow(
		lang.Text.Field("command", "The command's name, without the slash."), privateText.Named("args", "What was typed after the name."),
		privateText.Named("text", "What it printed."), lang.Switch.Field("isErrored", "It failed."),
	)},
	{Name: "turn-end", Component: "TurnDuration", Doc: `The line that closes a turn, such as "Baked for 3s".`, Changes: []string{"word"}, Fields: inRow(
		lang.Text.Field("word", "Such as Baked."), lang.Number.Field("durationMs", "How long the turn took, in milliseconds."),
	)},
	{Name: "spinner", Component: "Spinner", Doc: "The line that moves while Claude works.", Changes: []string{"word", "message", "suffix"}, Fields: []lang.Field{
		lang.Text.Field("word", "Such as Baking."),
		lang.OneOf("requesting", "responding", "thinking", "tool-input", "tool-use").Named("mode", "What Claude is doing."),
	}},
	{Name: "footer", Component: "PromptHint", Doc: "The line of hints beneath the prompt.", Changes: []string{"hint"}, Fields: []lang.Field{
		lang.Text.Field("hint", "What it says."), lang.Switch.Field("isDraft", "Something is typed."), lang.Switch.Field("isWorking", "Claude is at work."),
	}},
	{Name: "mode", Component: "SessionMode", Doc: "The labels on the right beneath the prompt, which name the session's modes.", Fields: []lang.Field{
		lang.ListOf(lang.Text.Type()).Named("modes", "The labels. There is often none."),
	}},
	{
		Name: Permission, Component: "Ask", IsAboutTool: true, Fields: []lang.Field{privateText.Named("reason", "Why the person is asked.")},
		Doc: "Above the permission dialog, in the lines that the transcript leaves free. When none is free, Claude Code shows only a count of the lines.",
	},
}

// SiteNames lists the values of in.
func SiteNames() (names []string) {
	for _, site := range Sites {
		names = append(names, site.Name)
	}
	return names
}

// FindSite returns the named one, and the pane for any other name.
func FindSite(name string) Site { return Sites[max(slices.Index(SiteNames(), name), 0)] }

// IsOwn reports whether it is there only for mods, and can have the keyboard.
func (s Site) IsOwn() bool { return s.Fields == nil }
