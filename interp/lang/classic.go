package lang

import "slices"

// classic declares one of the events that Claude Code's settings hooks also get.
func classic(name string, ev Event, fields ...Field) *Event {
	ev.Name, ev.Traits = "classic."+name, ev.Traits|NotInAny|Withheld
	ev.Fields = slices.Concat(fields, []Field{
		Text.Field("session_id", "Names the session."),
		Text.Field("cwd", "The working folder."),
		Text.Field("transcript_path", "The file that holds the conversation."),
		Text.Field("permission_mode", "Such as default or plan."),
	})
	return &ev
}

func stopping(ev *Event) *Event {
	ev.Subject, ev.Refusal = "Claude's stopping", Refusal{Field: "block"}
	ev.Traits |= Refusable | Stopping
	ev.Fields = slices.Concat([]Field{
		privateText.Named("last_assistant_message", "The agent's last words."),
		Switch.Field("stop_hook_active", "It has been sent back before in this turn."),
	}, ev.Fields)
	ev.Result = []Field{privateText.Named("block", "The reason, when something beneath sent it back.")}
	return ev
}

var (
	classicAgent   = []Field{Text.Field("agent_id", "Names the subagent."), Text.Field("agent_type", "Its type, such as Explore.")}
	sessionTitle   = privateText.Named("sessionTitle", "The session's name.")
	classicTrigger = OneOf("manual", "auto").Named("trigger", "What asked for it.")
)

// The classic events.
var (
	ClassicStop          = stopping(classic("Stop", Event{Short: "stop", Doc: "Claude is about to stop. Denying sends it back to work with the reason.", Traits: EveryTurn}))
	classicSubagentStop  = stopping(classic("SubagentStop", Event{Doc: "A subagent is about to stop. Denying sends it back to work."}, classicAgent...))
	classicSubagentStart = classic("SubagentStart", Event{Doc: "A subagent has started."}, classicAgent...)
	ClassicSessionStart  = classic("SessionStart", Event{Doc: "A conversation begins, also after /clear, /resume and a compaction.", Traits: ChangesSession,
		Result: []Field{sessionTitle, ListOf(privateText).Named("watchPaths", "The full paths of the files for which classic.FileChanged is raised.")}, RewritesResult: []string{"sessionTitle", "watchPaths"}},
		OneOf("startup", "resume", "clear", "compact", "fork").Named("source", "What began it."))
	classicPermissionRequest = classic("PermissionRequest", Event{Doc: "The person is about to be asked to approve a tool call.", Subject: "Claude's tool calls"},
		Text.Field("tool_name", "The tool."),
		privateValue.Named("tool_input", "Its arguments."))
	classicNotification = classic("Notification", Event{Doc: "Claude Code wants the person's attention.", Subject: "Claude Code's notices to you"},
		privateText.Named("message", "What it says."),
		Text.Field("notification_type", "Such as permission_prompt."))
	classicPreCompact  = classic("PreCompact", Event{Doc: "A compaction has begun."}, classicTrigger)
	classicPostCompact = classic("PostCompact", Event{Doc: "A compaction has finished.", Subject: "compactions"}, classicTrigger,
		privateText.Named("compact_summary", "The summary."))
)
