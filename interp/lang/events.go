package lang

import (
	"slices"

	"github.com/modctl/modctl/internal/text/secrets"
)

var (
	privateText  = Text.Type().Tainted(Private)
	privateValue = Unknown.Type().Tainted(Private)

	agentID = Text.Field("agentId", "The subagent in which this happens; empty in the main conversation.")
	turnID  = Text.Field("turnId", "Names the turn.")
	origin  = ObjectOf(
		Text.Field("kind", "Where it came from: composer when it was typed at the terminal, sdk under claude -p, or another word, such as plugin or task-notification."),
		Text.Field("name", "The plugin that sent it."),
	).Named("origin", "Where it came from.")
	provider = ObjectOf(
		Text.Field("plugin", "The plugin's name; engine for Claude Code itself."),
		Text.Field("tier", "core, builtin, user, prepend or append."),
	).Named("provider", "Who provides this type of subagent.")
	usage = ObjectOf(
		Text.Field("model", "The model that answered."),
		Number.Field("input_tokens", "Tokens read, not counting the cache."),
		Number.Field("output_tokens", "Tokens written."),
		Number.Field("cache_read_input_tokens", "Tokens read from the cache."),
		Number.Field("cache_creation_input_tokens", "Tokens written to the cache."),
	).Named("usage", "The tokens that it took.")
	contextBlocks = ListOf(ObjectOf(
		Text.Field("name", "Such as claudeMd or currentDate."),
		privateText.Named("text", "What Claude reads. A file has a heading, and a number and a tab before each line."),
	)).Named("blocks", "The pieces of context.")
	messageList = ListOf(Type{Kind: Object, Item: &privateValue, Fields: []Field{
		OneOf("user", "assistant").Named("role", "Who wrote it."), privateText.Named("text", "Its text."),
	}})
	refusal = privateText.Named("deny", "The reason, when something beneath refused.")

	carries = ListOf(OneOf(secrets.CarriedKinds...)).Named("carries", "The kinds of keys and personal data in its text, as the filter carries names them.")

	toolFields = []Field{
		Type{Kind: Text, Usual: ToolNames()}.Named("tool", "The tool's name, such as Bash."),
		privateText.Named("path", "The file or folder that the tool is aimed at: its full path, with forward slashes."),
		privateText.Named("written", "The new text, for a tool that edits."),
		ListOf(privateText).Named("reads", "The files that the call reads, by their full paths."),
		ListOf(privateText).Named("writes", "The files that it creates, changes, moves or deletes."),
		ListOf(privateText).Named("deletes", "The files that it deletes or moves away, and the folders that it empties."),
		ListOf(ObjectOf(
			privateText.Named("program", "Its name, without the folder."),
			ListOf(privateText).Named("args", "Its arguments."),
			Type{Kind: Object, Item: &privateText}.Named("env", "The variables that the line sets for it."),
			privateText.Named("dir", "The folder that it works in."),
		)).Named("commands", "Each single command of a shell line. Besides the fields below, each has env, with the variables that the line sets for it."),
		ListOf(privateText).Named("recipients", "The addresses that a connector's call goes to, in small letters."),
		carries,
		Text.Field("tool_use_id", "Names this call."),
		agentID,
	}
	decisions = OneOf("allow", "ask", "deny")
)

var events = append([]*Event{
	SessionStart, ConversationStart, Waiting, SessionEnd, SessionMeasure, SessionCompact, SessionState, sessionReceive, CommandRun, TurnStart, TurnStep, TurnStream, TurnComplete,
	AgentOffer, AgentSpawn, PromptEdit, PromptSubmit, PromptMention, PromptAttachment, PromptContext, PromptCompose, ToolCall, ToolCheck,
	ClassicStop, classicSubagentStop, classicSubagentStart, ClassicSessionStart,
	classicPermissionRequest, classicNotification, classicPreCompact, classicPostCompact,
}, otherClassics...)

// The events.
var (
	SessionStart = &Event{
		Name: "session.start",
		Doc:  "Claude Code has started, or the mod was reloaded. It does not happen after /clear.",
		Fields: []Field{
			Text.Field("cwd", "The working folder."),
			Text.Field("surface", "Where the session is drawn, such as terminal; empty under claude -p."),
			Switch.Field("isInteractive", "Whether a person is at the prompt."),
		},
	}
	ConversationStart = &Event{
		Name: "conversation.start", Traits: NotInAny,
		Doc:    "A conversation begins or comes back: when Claude Code starts, and after /clear and /resume.",
		Fields: []Field{OneOf("startup", "clear", "resume").Named("source", "What began it. It is resume also when Claude Code starts with an earlier conversation.")},
	}
	Waiting = &Event{
		Name: "waiting", Traits: NotInAny | EveryTurn,
		Doc:    "Claude is waiting for the person in the middle of a turn, for an approval or an answer.",
		Fields: []Field{Text.Field("waitingFor", "Such as permission prompt.")},
	}
	SessionEnd = &Event{
		Name: "session.end",
		Doc:  "The conversation ends. All mods together get about 1.5 seconds for their steps.",
		Fields: []Field{
			OneOf("clear", "resume", "logout", "prompt_input_exit", "unload", "other").
				Named("reason", "Why. After clear and resume, Claude Code goes on running."),
			Text.Field("sessionId", "The session that ends."),
		},
	}
	SessionMeasure = &Event{
		Name:   "session.measure",
		Doc:    "The context, cost or rate limits have moved, as after each turn.",
		Traits: EveryTurn | ChangesSession,
		Fields: []Field{
			contextWindow, cost, rateLimits,
			ListOf(Text.Type()).Named("changed", "Which of the figures have changed."),
		},
	}
	SessionCompact = &Event{
		Name:    "session.compact",
		Doc:     "The conversation is about to be summarised.",
		Subject: "compactions", Agent: "agentId", Refusal: Refusal{Field: "skip"},
		Traits: Refusable | Withheld, Rewrites: []string{"instructions", "messages"}, RewritesResult: []string{"summary", "messages"},
		Fields: []Field{
			OneOf("manual", "auto", "plugin", "precompute").Named("trigger", "What asked for it."),
			privateText.Named("instructions", "The text after /compact."),
			messageList.Named("messages", "The conversation."),
			agentID,
		},
		Result: []Field{
			privateText.Named("summary", "What Claude reads from now on in the place of the conversation."),
			messageList.Named("messages", "The summary, and the messages that are kept."),
			Number.Field("tokensBefore", "The size before."),
			Number.Field("tokensAfter", "The size after."),
			privateText.Named("skip", "The reason, when something beneath refused."),
		},
	}
	SessionState = &Event{
		Name:   "session.state",
		Doc:    "Claude Code has become busy or idle, or waits for the person.",
		Traits: EveryTurn,
		Fields: []Field{
			OneOf("busy", "waiting", "idle").Named("status", "What it is doing now."),
			Text.Field("waitingFor", "Such as permission prompt."),
		},
	}
	sessionReceive = &Event{
		Name:    "session.receive",
		Doc:     "A message from another agent or session, or from a relay, is about to be queued for Claude. Denying drops it; nobody is shown the reason.",
		Subject: "messages from other agents", Agent: "agentId", Refusal: Refusal{Field: "consumed"},
		Traits: Refusable | FailsClosed | NotInAny, Rewrites: []string{"text"},
		Fields: []Field{
			privateText.Named("text", "The message."),
			ObjectOf(Text.Field("kind", "Such as peer, coordinator, bridge or task-notification.")).Named("origin", "Where it came from."),
			agentID.Type.Named("agentId", "The subagent that it is for; empty for the main conversation."),
		},
		Result: []Field{privateText.Named("text", "The message as it was queued."), privateText.Named("consumed", "The reason, when something beneath refused.")},
	}

	CommandRun = &Event{
		Name:    "command.run",
		Doc:     "A slash command is about to run. Unless the command is denied, Claude gets what was typed after its name, along with the next prompt.",
		Subject: "slash commands", Refusal: Refusal{Field: "text"},
		Traits: Refusable | TakesContext, Rewrites: []string{"args"}, RewritesResult: []string{"text"},
		Fields: []Field{
			Text.Field("command", "Its name, without the slash. An alias gives the main name: /cost is usage."),
			privateText.Named("args", "What was typed after the name."),
			Switch.Field("isSkill", "It is a skill, so rules on prompt.submit get its text too."),
			origin,
		},
		Result: []Field{privateText.Named("text", "What the command printed.")},
	}
	TurnStart = &Event{
		Name:    "turn.start",
		Doc:     "Claude starts working on a prompt.",
		Subject: "your prompts", Agent: "agentId",
		Traits: MainOnly | EveryTurn,
		Fields: []Field{privateText.Named("text", "The prompt."), turnID, agentID},
	}
	TurnStep = &Event{
		Name:    "turn.step",
		Doc:     "A request is about to go to the model. A turn starts with one request, and has another after each round of tool calls.",
		Subject: "requests to the model", Agent: "agentId", Refusal: Refusal{Field: "answer"},
		Traits: Refusable | FailsClosed | Withholds | NotInAny | EveryTurn, Rewrites: []string{"model", "effort"}, RewritesResult: []string{"answer"},
		Fields: []Field{
			Text.Field("model", "The model that is asked."),
			Type{Choices: []string{"low", "medium", "high", "xhigh", "max"}}.Named("effort", "How hard the model is to think. Claude Code itself may give a number."),
			Number.Field("index", "The request's place in the turn, from 0."),
			Number.Field("messageCount", "How many messages it carries."),
			turnID, agentID,
		},
		Result: []Field{
			privateText.Named("answer", "The text of the response. A rule that rewrites it holds each response back until it is whole."),
			ListOf(ObjectOf(
				Text.Field("name", "The tool."),
				privateValue.Named("input", "Its arguments."),
			)).Named("toolUses", "The tool calls that the response asks for."),
			Text.Field("stopReason", "Such as end_turn or tool_use."),
			usage,
		},
	}
	TurnStream = &Event{
		Name:    "turn.stream",
		Doc:     "A piece of Claude's text has arrived. The response waits for the rule, so slow steps belong in the background.",
		Subject: "Claude's answers", Agent: "agentId",
		Traits: MainOnly | NotInAny | EveryTurn,
		Fields: []Field{privateText.Named("text", "The new piece."), privateText.Named("answer", "The response's text so far."), turnID, agentID},
	}

	TurnComplete = &Event{
		Name:    "turn.complete",
		Doc:     "Claude has finished a turn.",
		Subject: "Claude's answers", Agent: "agentId",
		Traits: MainOnly | EveryTurn | ChangesSession, RewritesResult: []string{"text"},
		Fields: []Field{
			privateText.Named("answer", "Claude's last words."),
			Number.Field("durationMs", "How long the turn took, in milliseconds."),
			OneOf("answer", "aborted", "refusal", "error").Named("reason", "How it ended."),
			Switch.Field("isAborted", "Whether the person interrupted it."),
			usage, turnID, agentID,
		},
		Result: []Field{privateText.Named("text", "The answer. If a rule rewrites it, the new text is shown beneath Claude's own.")},
	}
	AgentOffer = &Event{
		Name:    "agent.offer",
		Doc:     "A type of subagent is offered to Claude. Denying hides it; nobody is shown the reason.",
		Subject: "subagents", Refusal: Refusal{JSON: `{"isOffered": false}`},
		Traits: Refusable | FailsClosed,
		Fields: []Field{
			Text.Field("agent", "The type, such as Explore."),
			Text.Field("description", "What Claude is told about it."),
			Text.Field("source", "Such as built-in or plugin."),
			provider,
		},
		Result: []Field{Switch.Field("isOffered", "Whether Claude sees it.")},
	}
	AgentSpawn = &Event{
		Name:    "agent.spawn",
		Doc:     "A subagent is about to start.",
		Subject: "subagents", Agent: "parentAgentId", Refusal: Refusal{Field: "deny"},
		Traits: Refusable | FailsClosed, Rewrites: []string{"subagentType", "prompt", "description", "model"},
		Fields: []Field{
			Text.Field("subagentType", "Its type, such as Explore."),
			privateText.Named("prompt", "Its task."),
			privateText.Named("description", "The task in a few words."),
			Text.Field("model", "The model asked for, if any."),
			Text.Field("parentModel", "The model of whoever starts it."),
			Text.Field("permissionMode", "Such as default or plan."),
			Switch.Field("background", "Whether Claude goes on without waiting."),
			Switch.Field("fork", "Whether it inherits the conversation."),
			Text.Field("tool_use_id", "The call that starts it."),
			provider,
			agentID.Type.Named("parentAgentId", agentID.Doc),
		},
		Result: []Field{
			Text.Field("agentId", "Names the new subagent."),
			Text.Field("model", "The model that it runs on."),
			refusal,
		},
	}
	PromptEdit = &Event{
		Name:    "prompt.edit",
		Doc:     "The person has typed, pasted or deleted something in the prompt box.",
		Subject: "what you type",
		Traits:  NotInAny, Rewrites: []string{"text"},
		Fields: []Field{
			privateText.Named("text", "What stands in the box now."),
			privateText.Named("before", "What stood there before."),
			privateText.Named("typed", "What they have put in; empty for a deletion."),
		},
	}

	PromptSubmit = &Event{
		Name:    "prompt.submit",
		Doc:     "A prompt is about to reach Claude. A skill that is typed with text after its name counts too. A refusal's reason is shown to the person.",
		Subject: "your prompts", Refusal: Refusal{Field: "drop"},
		Traits: Refusable | FailsClosed | TakesContext | Logged, Rewrites: []string{"text"},
		Fields: []Field{
			privateText.Named("text", "The prompt."),
			carries, origin,
			ListOf(privateValue).Named("attachments", "Images and documents sent with it."),
			Text.Field("turnId", "The turn that was running when it was sent, if any."),
		},
		Result: []Field{
			privateText.Named("text", "The prompt as it entered."),
			privateText.Named("drop", "The reason, when something beneath refused."),
		},
	}
	PromptMention = &Event{
		Name:    "prompt.mention",
		Doc:     "A file that a prompt names with @ is about to be read for Claude.",
		Subject: "the files that you mention", Agent: "agentId", Refusal: Refusal{Field: "deny", JSON: `{"type": null, "context": ["$reason"]}`},
		Traits: Refusable | FailsClosed | TakesContext | Logged, Rewrites: []string{"path"},
		Fields: []Field{
			privateText.Named("mention", "What followed the @."),
			privateText.Named("path", "The file's full path."),
			agentID,
		},
		Result: []Field{Text.Field("type", "How the file was attached; empty when it was not."), refusal},
	}
	PromptAttachment = &Event{
		Name:    "prompt.attachment",
		Doc:     "Claude Code is about to give Claude something besides the prompt, such as the text of a file named with @. Denying leaves it out; nobody is shown the reason.",
		Subject: "the files and reminders that go to Claude", Agent: "agentId", Refusal: Refusal{JSON: `{"text": null}`},
		Traits: Refusable | FailsClosed | NotInAny | EveryTurn | Withheld, Rewrites: []string{"text"},
		Fields: []Field{
			Type{Kind: Text, Usual: []string{"file", "instructions", "date", "environment"}}.Named("type", "Its kind: file for a file named with @, instructions for CLAUDE.md, and many others."),
			privateText.Named("text", "What Claude reads."),
			agentID,
		},
	}

	PromptContext = &Event{
		Name:    "prompt.context",
		Doc:     "The context that opens a conversation, such as CLAUDE.md, is gathered.",
		Subject: "Claude's instructions",
		Traits:  TakesContext | Withheld, Rewrites: []string{"blocks"}, RewritesResult: []string{"blocks"},
		Fields: []Field{contextBlocks},
		Result: []Field{contextBlocks},
	}
	PromptCompose = &Event{
		Name:    "prompt.compose",
		Doc:     "The system prompt is put together.",
		Subject: "Claude's instructions",
		Traits:  TakesContext | EveryTurn | Withheld, RewritesResult: []string{"sections"},
		Fields: []Field{
			Text.Field("model", "The model that it is for."),
			ListOf(Text.Type()).Named("tools", "The tools on offer."),
		},
		Result: []Field{ListOf(ObjectOf(
			Text.Field("id", "Names the section."),
			privateText.Named("text", "What Claude reads."),
		)).Named("sections", "The system prompt.")},
	}
	ToolCall = &Event{
		Name:    "tool.call",
		Doc:     "Claude is about to use a tool. The tool's arguments are fields of e, such as e.command.",
		Subject: "Claude's tool calls", Agent: "agentId", Refusal: Refusal{Field: "deny"},
		Traits:   Refusable | FailsClosed | Withholds | AboutTool | TakesContext | ChangesSession | Logged,
		Rewrites: []string{"path", "written"}, RewritesResult: []string{"stdout", "stderr", "content", "result"},
		Fields: toolFields,
		Result: []Field{
			Switch.Field("ran", "The call was not refused, by a mod or by the person."),
			Switch.Field("ok", "It ran and did not fail."),
			Number.Field("durationMs", "How long it ran, in milliseconds, without the wait for approval."),
			privateText.Named("text", "The result as Claude reads it."),
			privateText.Named("stdout", "What a shell command printed. After a failure, its complaints too."),
			privateText.Named("stderr", "What a shell command complained of."),
			privateText.Named("content", "What Read found in a text file, or the lines that Grep found."),
			privateValue.Named("result", "The tool's own record. A rewritten one needs the same fields; only that of a connector's tool can be text."),
			Switch.Field("isError", "Claude reads the result as an error."),
			refusal,
		},
	}
	ToolCheck = &Event{
		Name:    "tool.check",
		Doc:     "Claude Code decides whether a tool call needs the person's approval. The tool's arguments are fields of e, as on tool.call.",
		Subject: "Claude's tool calls", Agent: "agentId", Refusal: Refusal{JSON: `{"decision": "deny", "reason": "$reason"}`},
		Traits: Refusable | FailsClosed | AboutTool | Logged,
		Fields: slices.Concat(toolFields, []Field{
			Switch.Field("isReadOnly", "The tool says that this call changes nothing."),
			decisions.Named("ceiling", "The most that the organisation permits, if it has said."),
		}),
		Result: []Field{
			decisions.Named("decision", "What was decided beneath."),
			privateText.Named("reason", "Why."),
			Text.Field("rule", "The permission in Claude Code's settings that decided."),
		},
	}
)
