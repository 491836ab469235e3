package lang

import "slices"

// classic declares one of the events that Claude Code's settings hooks also get.
func classic(name, doc string, fields ...Field) *Event {
	return &Event{
		Name:   "classic." + name,
		Doc:    doc,
		Traits: NotInAny,
		Fields: slices.Concat(fields, []Field{
			Text.Field("session_id", "Names the session."),
			Text.Field("cwd", "The working folder."),
			Text.Field("transcript_path", "The file that holds the conversation."),
			Text.Field("permission_mode", "Such as default or plan."),
		}),
	}
}

func stopping(ev *Event, short string) *Event {
	ev.Short = short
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
	classicTrigger = OneOf("manual", "auto").Named("trigger", "What asked for it.")
)

var classicEvents = []*Event{
	stopping(classic("Stop", "Claude is about to stop. Denying sends it back to work with the reason."), "stop"),
	stopping(classic("SubagentStop", "A subagent is about to stop. Denying sends it back to work.", classicAgent...), ""),
	classic("SubagentStart", "A subagent has started.", classicAgent...),
	classic("SessionStart", "A conversation begins, also after /clear, /resume and a compaction.",
		OneOf("startup", "resume", "clear", "compact", "fork").Named("source", "What began it.")),
	classic("PermissionRequest", "The person is about to be asked to approve a tool call.",
		Text.Field("tool_name", "The tool."),
		privateValue.Named("tool_input", "Its arguments.")),
	classic("Notification", "Claude Code wants the person's attention.",
		privateText.Named("message", "What it says."),
		Text.Field("notification_type", "Such as permission_prompt.")),
	classic("PreCompact", "A compaction has begun.", classicTrigger),
	classic("PostCompact", "A compaction has finished.", classicTrigger,
		privateText.Named("compact_summary", "The summary.")),
}
