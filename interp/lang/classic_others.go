package lang

import "slices"

var (
	classicCall = []Field{Text.Field("tool_name", "The tool."), privateValue.Named("tool_input", "Its arguments."), Text.Field("tool_use_id", "Names the call.")}
	classicTask = []Field{Text.Field("task_id", "Names the task."), privateText.Named("task_subject", "Its title."), privateText.Named("task_description", "What is to be done.")}
	modelSwitch = []Field{Text.Field("from_model", "The model so far."), Text.Field("to_model", "The new one."), Text.Field("source", "Such as command or picker.")}
	serverName  = Text.Field("mcp_server_name", "The connector.")
	blocking    = Refusal{Field: "block"}
)

const toolCalls = "Claude's tool calls"

// otherClassics are those that modctl itself has no use for.
var otherClassics = []*Event{
	classic("Setup", Event{Doc: "Claude Code was started with --init or --maintenance."}, OneOf("init", "maintenance").Named("trigger", "Which of them.")),
	classic("SessionEnd", Event{Doc: "The same moment as session.end."}, Text.Field("reason", "Why.")),
	classic("InstructionsLoaded", Event{Doc: "A CLAUDE.md or another file of instructions has been read."},
		privateText.Named("file_path", "The file."),
		OneOf("User", "Project", "Local", "Managed").Named("memory_type", "Whose it is."),
		Text.Field("load_reason", "Such as session_start.")),
	classic("UserPromptSubmit", Event{
		Doc: "A prompt has been sent. To refuse or change it, use prompt.submit.", Subject: "your prompts", Traits: EveryTurn,
		Result: []Field{sessionTitle}, RewritesResult: []string{"sessionTitle"},
	}, privateText.Named("prompt", "Its text.")),
	classic("MessageDisplay", Event{
		Doc: "Some lines of Claude's text are about to be shown.", Subject: "Claude's answers", Traits: EveryTurn,
		Result: []Field{privateText.Named("displayContent", "What the person sees in their place. Claude's own text stays as it is.")}, RewritesResult: []string{"displayContent"},
	}, privateText.Named("delta", "The lines."), Number.Field("index", "Their place in the message, from 0."), Switch.Field("final", "They are its last.")),
	classic("PostToolUse", Event{Doc: "A tool call has gone well. A rule on tool.call can do more, in after.", Subject: toolCalls},
		slices.Concat(classicCall, []Field{privateValue.Named("tool_response", "The tool's own record."), Number.Field("duration_ms", "How long it ran, without the wait for approval.")})...),
	classic("PostToolUseFailure", Event{Doc: "A tool call has failed.", Subject: toolCalls},
		slices.Concat(classicCall, []Field{privateText.Named("error", "What went wrong."), Number.Field("duration_ms", "How long it ran.")})...),
	classic("PostToolBatch", Event{Doc: "All the tool calls of one response have ended.", Subject: toolCalls}, ListOf(ObjectOf(classicCall...)).Named("tool_calls", "The calls.")),
	classic("PermissionDenied", Event{Doc: "Auto mode has refused a tool call.", Subject: toolCalls}, append(slices.Clip(classicCall), privateText.Named("reason", "Why."))...),
	classic("StopFailure", Event{Doc: "A turn has ended because the request to the model failed."},
		Text.Field("error", "Such as rate_limit or server_error."), privateText.Named("error_details", "More about it.")),
	classic("Interrupt", Event{Doc: "A turn has been interrupted."}, Text.Field("source", "Such as user."), Text.Field("reason", "Such as stop or permission_denied.")),
	classic("PreModelSwitch", Event{
		Doc: "The model is about to be changed.", Subject: "changes of the model", Traits: Refusable,
		Refusal: Refusal{JSON: `{"permissionDecision": "deny", "permissionDecisionReason": "$reason"}`},
	}, modelSwitch...),
	classic("PostModelSwitch", Event{Doc: "The model has been changed.", Traits: ChangesSession}, modelSwitch...),
	classic("TaskCreated", Event{Doc: "Claude is adding a task to its list. Denying gives it the reason.", Subject: "Claude's tasks", Traits: Refusable, Refusal: blocking}, classicTask...),
	classic("TaskCompleted", Event{Doc: "Claude is marking a task as done. Denying gives it the reason.", Subject: "Claude's tasks", Traits: Refusable, Refusal: blocking}, classicTask...),
	classic("TeammateIdle", Event{Doc: "A member of a team of agents has nothing more to do."}, Text.Field("teammate_name", "The member.")),
	classic("ConfigChange", Event{Doc: "A file of settings or a skill has changed."}, Text.Field("source", "Such as user_settings or skills."), privateText.Named("file_path", "The file.")),
	classic("DirectoryAdded", Event{Doc: "A folder has been added, as with /add-dir."}, privateText.Named("directory", "The folder.")),
	classic("FileChanged", Event{Doc: "A file has changed that is among the watchPaths of classic.SessionStart."},
		privateText.Named("file_path", "The file."), OneOf("change", "add", "unlink").Named("event", "What became of it.")),
	classic("Elicitation", Event{Doc: "A connector asks the person for something.", Subject: "the questions of connectors"}, serverName, privateText.Named("message", "What it asks.")),
	classic("ElicitationResult", Event{Doc: "The person has answered a connector.", Subject: "your answers to connectors"},
		serverName, OneOf("accept", "decline", "cancel").Named("action", "What they did."), privateValue.Named("content", "What they gave.")),
	classic("WorktreeCreate", Event{Doc: "A work tree is about to be made."}, privateText.Named("name", "Its name.")),
}
