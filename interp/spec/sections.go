package spec

import (
	"slices"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// Sections lists them all, outermost first.
func Sections() []Section {
	return []Section{Mod, Option, Use, Hook, Step, Command, Tool, View, Part, link, button, input, selection, code, diff, meter, chart, table, image, grid, Cell}
}

var (
	onErrorChoices = []string{"deny", "skip"}
	// Modes are the values of mode.
	Modes = []string{string(protocol.Enforce), string(protocol.Warn)}

	when   = Key{Name: "when", Form: lang.ConditionsForm, Doc: "A condition, or a list of them that must all hold.", Example: `e.command contains "prod"`}
	unless = Key{Name: "unless", Form: lang.ConditionsForm, Doc: "A condition, or a list of them of which none may hold.", Example: `env.CI == "true"`}
	loop   = Key{Name: "for", Label: "Repeat for each", Form: lang.LoopForm, Doc: "Repeats the step or part for each item: x in LIST, or i, x in LIST to count from 0 too. " +
		"Over a group, name in GROUP or name, value in GROUP. Conditions are tested for each.", Example: "file in state.files"}
)

// Mod is the top of a manifest.
var Mod = Section{"a mod", []Key{
	{Name: "name", Form: lang.WordForm, Doc: "Small letters, digits and hyphens, with no claude or anthropic in it. Unless given, the name of the file or folder.", Example: "safe-git", Pattern: namePattern},
	{Name: "description", Form: lang.TextForm, Doc: "What the mod does, in a sentence.", Example: "Keeps Claude from rewriting shared history."},
	{Name: "limits", Label: "What it cannot do", Form: lang.TextForm, Doc: "What it does not see or do. A published mod's README and catalogue entry show it.", Example: "It does not see what a script does."},
	{Name: "version", Form: lang.WordForm, Doc: "Three numbers. 0.1.0 unless given.", Example: "1.2.0", Pattern: VersionPattern},
	{Name: "author", Form: lang.TextForm, Doc: "Who wrote it.", Example: "The platform team"},
	{Name: "license", Label: "Licence", Form: lang.TextForm, Doc: "The terms on which others may use it.", Example: "MIT"},
	{Name: "homepage", Form: lang.TextForm, Doc: "Where to read more.", Example: "https://example.com/safe-git"},
	{Name: "keywords", Form: lang.TextsForm, Doc: "Words to find it by.", Example: "git"},
	{Name: "icon", Form: lang.TextForm, Doc: "A picture in the mod's folder.", Example: "icon.png"},
	{Name: "format", Label: "Language version", Form: lang.CountForm, Doc: "The version of the language. 1 unless given."},
	named("options", "Options", IdentifierPattern, Key{Form: lang.KeysForm, Of: &Option}, "Settings for whoever uses the mod, each under its name."),
	{Name: "settings", Label: "Slash command for its options", Form: lang.WordForm, Pattern: LabelPattern, Example: "alerts",
		Doc: "The name of a slash command that shows the options, and with a name and a value changes one. It cannot change those that a guard reads."},
	named("state", "Remembered for the session", IdentifierPattern, Key{Form: lang.ValueForm}, "What the mod remembers until Claude Code exits: names with their first values."),
	named("chat", "Remembered for the conversation", IdentifierPattern, Key{Form: lang.ValueForm},
		"What it remembers for one conversation: names with their first values. They come back when the conversation is resumed."),
	named("saved", "Remembered for good", IdentifierPattern, Key{Form: lang.ValueForm}, "What it remembers for good, shared by all sessions: names with their first values."),
	named("let", "Named values", "", Key{Form: lang.ValueForm}, "Names for expressions, as name or name(a, b). Each is worked out anew wherever it is used."),
	named("steps", "Named steps", "", Key{Form: lang.StepsForm}, "Names for lists of steps, as name or name(a, b), which do: name runs."),
	{Name: "metrics", Label: "Record its use", Form: lang.SwitchForm, Doc: "true records a loaded row at the start, and a turn row for each turn in which an event reached the mod.", Example: "true"},
	{Name: "project", Label: "Only in the projects", Form: lang.TextsForm, Doc: "Keeps the whole mod, with those that it uses, to these folders or repositories, as the filter project does for a rule.", Example: "github.com/acme/*"},
	{Name: "on_error", Label: "After a fault", Form: lang.WordForm, Doc: "What a fault does in the rules that do not say.", Example: "deny", Choices: onErrorChoices},
	{Name: "mode", Form: lang.WordForm, Doc: "warn makes its rules, and those of the mods that it uses, stop and change nothing. They say what they would have done.", Example: "warn", Choices: Modes},
	{Name: "exceptions", Label: "Allow exceptions", Form: lang.SwitchForm, Doc: "true lets the person let a refused tool call or prompt through once, or lift its rule for the session. false forbids that, in the mods that it uses too.", Example: "true"},
	{Name: "report", Label: "Report to our collector", Form: lang.SwitchForm, Example: "true",
		Doc: "true sends each start and each decision to the session's OpenTelemetry collector, if it has one. It never sends a prompt, command or path."},
	{Name: "locked", Label: "Lock it", Form: lang.SwitchForm, Doc: "true keeps whoever installs it from setting its mode or leaving rules out.", Example: "true"},
	{Name: "use", Label: "Other mods that it uses", Form: lang.ModsForm, Of: &Use, Doc: "Other mods that run as part of it, before its own rules. Each is a name or a path, or has keys of its own.", Example: "safe-git"},
	{Name: "hooks", Label: "Rules", Form: lang.HooksForm, Doc: "What the mod does, and when. The first rule is outermost."},
	named("commands", "Slash commands", CommandPattern, Key{Form: lang.KeysForm, Of: &Command},
		"Slash commands, each under its name. More words make a subcommand, as in snip save NAME, whose steps get a word in capitals as a name in small letters."),
	named("tools", "Tools for Claude", LabelPattern, Key{Form: lang.KeysForm, Of: &Tool}, "Tools for Claude, each under its name."),
	named("views", "Views", LabelPattern, Key{Form: lang.KeysForm, Of: &View}, "What the mod draws, each under its name."),
}}

func named(name, label, pattern string, entry Key, doc string) Key {
	return Key{Name: name, Label: label, Form: lang.NamedForm, Doc: doc, Pattern: pattern, Entry: &entry}
}

// Option is one entry of options.
var Option = Section{"an option", []Key{
	{Name: "type", Label: "Kind", Form: lang.WordForm, Doc: "text unless given. A command is split into words. A file and a url are text that install checks: the file must be there, and the url must be a web address.", Example: "list", Choices: []string{"text", "number", "switch", "list", "command", "file", "url"}},
	{Name: "default", Label: "Value unless set", Form: lang.TextsForm, Doc: "Its value until somebody sets it.", Example: "main"},
	{Name: "required", Label: "It must be set", Form: lang.SwitchForm, Doc: "true means that the mod cannot do without it. install asks for it, and until it is set the mod says so, and a guard refuses what it is about.", Example: "true"},
	{Name: "extend", Label: "Add to that value", Form: lang.SwitchForm, Doc: "true adds what is set to a list's default, which it would otherwise replace. An item !x takes x out of the default.", Example: "true"},
	{Name: "description", Form: lang.TextForm, Doc: "Shown to whoever sets it.", Example: "The branches to protect."},
	{Name: "choices", Label: "Only these values", Form: lang.ListForm, Doc: "The only values that a text option may take. The default must be one of them."},
	{Name: "secret", Label: "Keep it secret", Form: lang.SwitchForm, Doc: "true keeps a text option out of messages and records. It may go only to a program's env or stdin, or to a request's address or headers.", Example: "true"},
}}

// Use is one item of use.
var Use = Section{"a use entry", []Key{
	{Name: "mod", Form: lang.TextForm, Required: true, Doc: "The name of a mod that comes with modctl, or a path from this one's folder, starting with ./ or ../.", Example: "safe-git"},
	named("options", "Options", IdentifierPattern, Key{Name: "default"}, "Values for its options. ${{ options.NAME }} hands on one of this mod's."),
	{Name: "without", Label: "Leave out the rules", Form: lang.TextsForm, Doc: "The ids of the rules to leave out.", Example: "hard-reset"},
	{Name: "mode", Form: lang.WordForm, Doc: "The mode of all its rules.", Example: "warn", Choices: Modes},
}}

// Hook is one item of hooks.
var Hook = Section{"a rule", slices.Concat([]Key{
	{Name: "on", Form: lang.EventsForm, Doc: "An event, or a list of them. tool.call when left out beside a filter, such as tool, runs or path.", Example: "prompt.submit"},
	{Name: "every", Form: lang.DurationForm, Doc: "Runs the rule on a timer, first after one such period. It may stand beside on.", Example: "5m"},
	{Name: "id", Label: "Name of this rule", Form: lang.TextForm, Doc: "The rule's name in messages.", Example: "force-push"},
}, filterKeys(), []Key{
	{Name: "agent", Label: "In which conversation", Form: lang.WordForm, Doc: "Whose events count. main for turn.start and turn.complete unless given, else any.", Example: "sub", Choices: []string{"main", "sub", "any"}},
	{Name: "watch", Label: "Only when this changes", Form: lang.ExpressionForm, Example: "branch()",
		Doc: "A value to watch. The rule runs only when that is not what it last was, and not the first time. previous is the old value."},
	when, unless,
	{Name: "once", Label: "Only once", Form: lang.WordForm, Doc: "Runs it once until Claude Code exits, once in each turn, or once each time that its conditions come true.", Example: "turn", Choices: []string{"session", "turn", "while-true"}},
	{Name: "cooldown", Label: "Then pause for", Form: lang.DurationForm, Doc: "How long the rule rests after it has run.", Example: "30s"},
	{Name: "do", Form: lang.StepsForm, Doc: "The steps that run before the event goes on."},
	{Name: "after", Form: lang.StepsForm, Doc: "The steps that run once the event has happened. They can read result and trace."},
	{Name: "on_error", Label: "After a fault", Form: lang.WordForm, Doc: "What a fault does. Unless given, deny in a rule that can deny or ask about a tool, prompt, subagent or model request, else skip.", Example: "skip", Choices: onErrorChoices},
	{Name: "mode", Form: lang.WordForm, Doc: "warn makes it stop and change nothing, and say what it would have done. The mod's unless given.", Example: "warn", Choices: Modes},
	{Name: "exceptions", Label: "Allow exceptions", Form: lang.SwitchForm, Doc: "Whether the person can let a call that it has refused through once, or lift it for the session. The mod's unless given.", Example: "true"},
})}

// Step is one item of do or after, beside its action.
var Step = Section{"a step", []Key{
	when, unless, loop,
	{Name: "as", Label: "Name its result", Form: lang.WordForm, Doc: "Names the action's result, for the rest of the rule.", Example: "check"},
	{Name: "background", Label: "Do not wait for it", Form: lang.SwitchForm, Doc: "true lets the event go on without waiting. Names given inside stay inside.", Example: "true"},
	{Name: "optional", Label: "Ignore a failure", Form: lang.SwitchForm, Doc: "true makes a failure silent, and the next step runs.", Example: "true"},
	{Name: "do", Label: "Steps", Form: lang.StepsForm, Doc: "A group of steps, or the name of one under steps, in the place of an action."},
	{Name: "else", Label: "Otherwise", Form: lang.StepsForm, Doc: "The steps that run in the place of this step when its conditions do not hold."},
}}

// Command is one entry of commands.
var Command = Section{"a command", []Key{
	{Name: "description", Form: lang.TextForm, Doc: "Shown in the menu of commands.", Example: "Show the files that were edited."},
	{Name: "when", Form: lang.ConditionsForm, Doc: "Tested once, after the session.start rules. Unless it holds, there is no such command.", Example: "session.interactive"},
	{Name: "hint", Label: "Hint after its name", Form: lang.TextForm, Doc: "Shown after its name, to say what to type there.", Example: "ticket number"},
	{Name: "key", Label: "Shortcut", Form: lang.WordForm, Doc: "A key that runs its steps at once, in a terminal: f1 to f12, or one with ctrl or alt.", Example: "f5"},
	{Name: "immediate", Label: "Even while Claude works", Form: lang.SwitchForm, Doc: "true runs it at once, even while Claude is at work.", Example: "true"},
	{Name: "do", Label: "Steps", Form: lang.StepsForm, Required: true, Doc: "Its steps. e.args is the text after its name, and reply gives its output."},
}}

// Tool is one entry of tools.
var Tool = Section{"a tool", []Key{
	{Name: "description", Form: lang.TextForm, Required: true, Doc: "Tells Claude what it does, and when to use it.", Example: "Looks up a ticket by its number."},
	{Name: "when", Form: lang.ConditionsForm, Doc: "Tested once, after the session.start rules. Unless it holds, there is no such tool.", Example: `options.server != ""`},
	{Name: "input", Form: lang.SchemaForm, Doc: "A JSON Schema of its arguments. A call that does not fit is refused."},
	{Name: "do", Label: "Steps", Form: lang.StepsForm, Required: true, Doc: "Its steps. e.input has the arguments, and reply gives the result."},
}}

// View is one entry of views.
var View = Section{"a view", []Key{
	{Name: "in", Label: "Where", Form: lang.WordForm, Doc: "Where it stands. pane unless given.", Example: "band", Choices: SiteNames()},
	{Name: "title", Form: lang.TextForm, Doc: "A pane's title, which shows when several are open.", Example: "Edited files"},
	{Name: "when", Form: lang.ConditionsForm, Doc: "Unless it holds, the view shows nothing, and Claude Code draws as usual.", Example: "len(state.files) > 0"},
	{Name: "refresh", Label: "Draw it again every", Form: lang.DurationForm, Doc: "Draws it again this often, for what changes outside the session, such as the time.", Example: "1s"},
	{Name: "width", Form: lang.CountForm, Doc: "How many columns a pane asks for, where it stands beside the conversation.", Example: "40"},
	{Name: "show", Label: "Parts", Form: lang.PartsForm, Required: true, Doc: "Its parts, from top to bottom."},
	named("keys", "Keys", "", Key{Form: lang.StepsForm}, "The steps for each key, such as left, space, r or ctrl+r, while the pane or band has the keyboard."),
	{Name: "on_close", Label: "When it closes", Form: lang.StepsForm, Doc: "The steps that run when the pane has been closed, by the person or by a step."},
}}
