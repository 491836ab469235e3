package lang

import "strings"

var (
	contextWindow = ObjectOf(
		Number.Field("tokens", "Tokens in use; nil before the first response."),
		Number.Field("window", "Tokens that fit."),
		Number.Field("percent", "How full it is, from 0 to 100."),
	).Named("context", "The context window.")
	cost       = ObjectOf(Number.Field("usd", "In US dollars.")).Named("cost", "The estimated cost so far.")
	rateLimits = ListOf(ObjectOf(
		Text.Field("kind", "Which limit."),
		Number.Field("percentUsed", "From 0 to 100."),
		Text.Field("resetsAt", "When it starts afresh."),
	)).Named("rateLimits", "A subscription's limits.")
)

// KeptRoots are the names under which a mod remembers values.
var KeptRoots = []string{"state", "chat", "saved"}

// HiddenPrefix starts the names that modctl gives to values of its own inside a mod.
const HiddenPrefix = "modctl_"

// IsHidden reports whether a name is one of those, which an author is not shown.
func IsHidden(name string) bool { return strings.HasPrefix(name, HiddenPrefix) }

func limit(name, doc string) Field {
	return ObjectOf(
		Number.Field("used", "How much is used, from 0 to 100."),
		Number.Field("left", "How much is left, from 100 to 0."),
		Unknown.Field("resetsIn", "How long it is until it starts afresh."),
	).Named(name, doc)
}

// CostEvents are those at which a mod that reads session.cost notes what the session has cost.
var CostEvents = []*Event{SessionStart, TurnStart, TurnComplete, SessionEnd}

// Session is the name session. Each field is read from the host when it is used.
var Session = ObjectOf(
	Text.Field("id", "Names the conversation; /clear changes it."),
	Text.Field("cwd", "The working folder."),
	Text.Field("root", "The project's folder: where Claude Code was started."),
	Text.Field("configDir", "Claude Code's configuration folder."),
	Text.Field("transcript", "The file that holds the conversation."),
	Text.Field("permissionMode", "Such as default or plan, as of the latest prompt or tool call. At a company it is always default."),
	Text.Field("agent", "The agent that is at work: Claude, Codex, Gemini, Copilot, OpenCode or Pi."),
	Text.Field("model", "The model of the main conversation."),
	Text.Field("effort", "How hard the model was asked to think at its latest request, such as high; empty before the first."),
	OneOf("macos", "windows", "wsl", "linux", "unknown").Named("platform", "The system that Claude Code runs on."),
	privateText.Named("draft", "What stands in the prompt box."),
	Switch.Field("interactive", "Whether a person is at the prompt."),
	Unknown.Field("idle", "How long Claude has been waiting for a prompt. It is no time at all during a turn."),
	ObjectOf(
		Unknown.Field("elapsed", "How long the turn has taken."),
		Number.Field("cost", "What the turn has cost, in US dollars."),
	).Named("turn", "The turn that is under way, or else the last one."),
	ObjectOf(limit("week", "The limit for a week."), limit("fiveHour", "The limit for five hours.")).
		Named("limits", "A subscription's limits. Each is nil until Claude Code has heard of it, and always without a subscription."),
	privateText.Named("lastPrompt", "The last prompt that reached Claude, up to 100,000 characters. It is empty before the first."),
	privateText.Named("lastAnswer", "Claude's last answer, up to 100,000 characters. It is empty before the first."),
	ObjectOf(contextWindow, cost, rateLimits, Number.Field("startedAt", "When the session began. The functions clock and since turn it into words.")).
		Named("usage", "What the session has used."),
	ObjectOf(Number.Field("today", "In US dollars, since midnight. A resumed session counts once.")).
		Named("cost", "What all your sessions have cost, as far as this mod has seen them."),
	ObjectOf(
		ListOf(ObjectOf(
			Text.Field("name", "Such as System prompt or Messages."),
			Number.Field("tokens", "Its share, estimated."),
			OneOf("used", "free", "buffer", "deferred").Named("kind", "Only what is used takes up room."),
			Text.Field("color", "The colour in which /context draws it."),
			Switch.Field("isDeferred", "It is loaded only when needed."),
		)).Named("categories", "What fills the context."),
		Number.Field("totalTokens", "Tokens in use."),
		Number.Field("maxTokens", "Tokens that fit."),
		Number.Field("percentage", "How full it is."),
		Text.Field("model", "The model that it is for."),
		Switch.Field("isAutoCompactEnabled", "Whether Claude Code compacts by itself."),
		Number.Field("autoCompactThreshold", "The tokens at which it does."),
	).Named("breakdown", "The context, as /context breaks it down."),
	ListOf(ObjectOf(
		Text.Field("id", "The same as e.agentId in its events."),
		Text.Field("type", "Such as Explore."),
		privateText.Named("description", "Its task in a few words."),
		OneOf("pending", "running", "waiting", "idle", "completed", "failed", "killed").Named("status", "Where it stands."),
		Text.Field("model", "The model that it runs on."),
		Number.Field("tokenCount", "The tokens that it has used."),
	)).Named("agents", "The subagents."),
	ListOf(ObjectOf(
		OneOf("user", "assistant").Named("role", "Who wrote it."),
		privateText.Named("text", "Its text."),
		ListOf(ObjectOf(
			Text.Field("tool", "The tool."),
			privateValue.Named("input", "Its arguments."),
			privateText.Named("text", "The result as Claude read it."),
			Switch.Field("isError", "It failed or was refused."),
		)).Named("toolUses", "The tool calls in it."),
	)).Named("messages", "The main conversation: its newest 4,096 messages."),
).Named("session", "")

// Trace is the name trace, which after steps can read.
var Trace = ListOf(ObjectOf(
	Text.Field("plugin", "The name of a plugin, or of another mod in the same plugin."),
	Text.Field("event", "The event."),
	OneOf("returned", "passed", "skipped", "kept", "expired", "caught", "rejected").Named("outcome", "How its rule ended. All but the first two mean that it failed or was passed over."),
	Text.Field("reason", "Why it was passed over, if it was."),
	Number.Field("ms", "The time that it took by itself."),
	Switch.Field("faulted", "It failed, and was not just passed over."),
)).Named("trace", "")
