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
	loop   = Key{Name: "for", Label: "Repeat for each", Form: lang.LoopForm, Doc: "Repeats the step or part for each item of a list. " +
		"Write x in LIST to call the item x, or i, x in LIST to have its number as i too, counted from 0. For a group, write name in GROUP or name, value in GROUP. The conditions are tested for each item.", Example: "file in state.files"}
)

// Mod is the top of a manifest.
var Mod = Section{"a mod", []Key{
	{Name: "name", Form: lang.WordForm, Doc: "The mod's name, in small letters, digits and hyphens. Claude Code keeps some names for itself, such as those whose first word is claude or anthropic. " +
		"Unless given, it is the name of the file or folder.", Example: "safe-git", Pattern: namePattern},
	{Name: "description", Form: lang.TextForm, Doc: "What the mod does, in a sentence.", Example: "Keeps Claude from rewriting shared history."},
	{Name: "limits", Label: "What it cannot do", Form: lang.TextForm, Doc: "What the mod does not see or do. A published mod's README and catalogue entry show it.", Example: "It does not see what a script does."},
	{Name: "version", Form: lang.WordForm, Doc: "The mod's version, as three numbers with dots between them. 0.1.0 unless given.", Example: "1.2.0", Pattern: VersionPattern},
	{Name: "author", Form: lang.TextForm, Doc: "Who wrote it.", Example: "The platform team"},
	{Name: "license", Label: "Licence", Form: lang.TextForm, Doc: "The terms on which others may use it.", Example: "MIT"},
	{Name: "homepage", Form: lang.TextForm, Doc: "Where to read more.", Example: "https://example.com/safe-git"},
	{Name: "keywords", Form: lang.TextsForm, Doc: "Words to find it by.", Example: "git"},
	{Name: "icon", Form: lang.TextForm, Doc: "The picture for a published mod: a square PNG in the mod's folder, 512 to 2,048 pixels wide.", Example: "icon.png"},
	{Name: "format", Label: "Language version", Form: lang.CountForm, Doc: "The version of modctl's language in which the mod is written. 1 unless given."},
	named("options", "Options", IdentifierPattern, Key{Form: lang.KeysForm, Of: &Option}, "Settings for whoever uses the mod, each under its name."),
	{Name: "settings", Label: "Slash command for its options", Form: lang.WordForm, Pattern: LabelPattern, Example: "alerts",
		Doc: "The name of a slash command that shows the mod's options. Typed with an option's name and a value, it changes that option. " +
			"Some options cannot be changed in this way, such as a secret, or one that a guard reads or a filter uses."},
	named("state", "Remembered for the session", IdentifierPattern, Key{Form: lang.ValueForm}, "What the mod remembers until Claude Code exits: names with their first values."),
	named("chat", "Remembered for the conversation", IdentifierPattern, Key{Form: lang.ValueForm},
		"What it remembers for one conversation: names with their first values. They come back when the conversation is resumed."),
	named("saved", "Remembered for good", IdentifierPattern, Key{Form: lang.ValueForm}, "What it remembers for good, shared by all sessions: names with their first values."),
	named("let", "Named values", "", Key{Form: lang.ValueForm}, "Names for expressions that you use in several places. A name can take arguments, as in name(a, b). "+
		"Each expression is worked out anew wherever it is used."),
	named("steps", "Named steps", "", Key{Form: lang.StepsForm}, "Names for lists of steps, which do: name runs. A name can take arguments, as in name(a, b)."),
	{Name: "metrics", Label: "Record its use", Form: lang.SwitchForm, Doc: "true keeps records of the mod's use: a row named loaded when the mod starts, and a row named turn for each turn in which an event reached the mod.", Example: "true"},
	{Name: "project", Label: "Only in the projects", Form: lang.TextsForm, Doc: "The mod, and the mods that it uses, apply only in these folders or repositories. " +
		"Write them as for a rule's filter project.", Example: "github.com/acme/*"},
	{Name: "on_error", Label: "After a fault", Form: lang.WordForm, Doc: "What happens after a fault, in the rules that do not say so themselves. " +
		"deny refuses the event, and skip lets it go on.", Example: "deny", Choices: onErrorChoices},
	{Name: "mode", Form: lang.WordForm, Doc: "With warn, the mod's rules and those of the mods that it uses refuse, approve and rewrite nothing, and only say what they would have done. " +
		"Their other steps, such as toast or write, still run. enforce unless given.", Example: "warn", Choices: Modes},
	{Name: "exceptions", Label: "Allow exceptions", Form: lang.SwitchForm, Doc: "true allows the person to let a refused tool call or prompt through once, or to lift the rule that refused it for the session. false forbids that, also in the mods that this one uses.", Example: "true"},
	{Name: "report", Label: "Report to our collector", Form: lang.SwitchForm, Example: "true",
		Doc: "true reports each start of the mod, and each decision, to the session's OpenTelemetry collector, if it has one. That is a service in which an organisation gathers figures. " +
			"It never sends a prompt, command or path."},
	{Name: "locked", Label: "Lock it", Form: lang.SwitchForm, Doc: "true keeps whoever installs the mod from setting its mode or leaving rules out.", Example: "true"},
	{Name: "use", Label: "Other mods that it uses", Form: lang.ModsForm, Of: &Use, Doc: "Other mods that run as part of this one, before its own rules. " +
		"Each entry is a mod's name or path, or a group of keys such as mod and without.", Example: "safe-git"},
	{Name: "hooks", Label: "Rules", Form: lang.HooksForm, Doc: "The mod's rules, which say what it does and when. " +
		"Their do steps run from the first rule to the last, and their after steps from the last to the first."},
	named("commands", "Slash commands", CommandPattern, Key{Form: lang.KeysForm, Of: &Command},
		"Slash commands, each under its name. More words make a subcommand, as in snip save NAME. A word in capitals stands for what the person types there, and the steps read it in small letters, here as name."),
	named("tools", "Tools for Claude", LabelPattern, Key{Form: lang.KeysForm, Of: &Tool}, "Tools for Claude, each under its name."),
	named("views", "Views", LabelPattern, Key{Form: lang.KeysForm, Of: &View}, "What the mod draws, each under its name."),
}}

func named(name, label, pattern string, entry Key, doc string) Key {
	return Key{Name: name, Label: label, Form: lang.NamedForm, Doc: doc, Pattern: pattern, Entry: &entry}
}

// Option is one entry of options.
var Option = Section{"an option", []Key{
	{Name: "type", Label: "Kind", Form: lang.WordForm, Doc: "The kind of value that the option takes, which is text unless given. A switch is on or off, and a command is split into words. " +
		"A file and a url are text that install checks: the file must be there, and the url must be a web address.", Example: "list", Choices: []string{"text", "number", "switch", "list", "command", "file", "url"}},
	{Name: "default", Label: "Value unless set", Form: lang.TextsForm, Doc: "Its value until somebody sets it.", Example: "main"},
	{Name: "required", Label: "It must be set", Form: lang.SwitchForm, Doc: "true means that the mod cannot do without the option, so install asks for it. " +
		"Until it is set, the mod says that it is missing, and a guard refuses what it would have checked.", Example: "true"},
	{Name: "extend", Label: "Add to that value", Form: lang.SwitchForm, Doc: "true adds the items that somebody sets to a list's default, which they would otherwise replace. " +
		"An item with ! in front is taken out of the default.", Example: "true"},
	{Name: "description", Form: lang.TextForm, Doc: "Shown to whoever sets it.", Example: "The branches to protect."},
	{Name: "choices", Label: "Only these values", Form: lang.ListForm, Doc: "The only values that a text option may take. The default must be one of them."},
	{Name: "secret", Label: "Keep it secret", Form: lang.SwitchForm, Doc: "true keeps a text option out of messages and records. It may go only to a program's env or stdin, or to a request's address or headers.", Example: "true"},
}}

// Use is one item of use.
var Use = Section{"a use entry", []Key{
	{Name: "mod", Form: lang.TextForm, Required: true, Doc: "The name of a mod that comes with modctl, or a path from this one's folder, starting with ./ or ../.", Example: "safe-git"},
	named("options", "Options", IdentifierPattern, Key{Name: "default"}, "Values for the used mod's options. To hand on an option of your own mod, write ${{ options.NAME }}."),
	{Name: "without", Label: "Leave out the rules", Form: lang.TextsForm, Doc: "The ids of the rules to leave out.", Example: "hard-reset"},
	{Name: "mode", Form: lang.WordForm, Doc: "The mode of all the used mod's rules. With warn, they only say what they would have done.", Example: "warn", Choices: Modes},
}}

// Hook is one item of hooks.
var Hook = Section{"a rule", slices.Concat([]Key{
	{Name: "on", Form: lang.EventsForm, Doc: "The event at which the rule runs, or a list of events. In a rule with a filter, such as tool, runs or path, it is tool.call unless given.", Example: "prompt.submit"},
	{Name: "every", Form: lang.DurationForm, Doc: "Runs the rule on a timer, each time that this much time has passed. The first run comes after one such wait. A rule can have both every and on.", Example: "5m"},
	{Name: "id", Label: "Name of this rule", Form: lang.TextForm, Doc: "The rule's name in messages and in the log. Somebody can also leave the rule out by this name.", Example: "force-push"},
}, filterKeys(), []Key{
	{Name: "agent", Label: "In which conversation", Form: lang.WordForm, Doc: "Whose events count: those of the main conversation, of subagents, or of both. " +
		"Unless given, it is main on turn.start, turn.stream and turn.complete, and any on other events.", Example: "sub", Choices: []string{"main", "sub", "any"}},
	{Name: "watch", Label: "Only when this changes", Form: lang.ExpressionForm, Example: "branch()",
		Doc: "A value to watch. The rule runs only when the value has changed since the rule last looked, so never at the first look. The steps can read the old value as previous."},
	when, unless,
	{Name: "once", Label: "Only once", Form: lang.WordForm, Doc: "Runs the rule only once until Claude Code exits, once in each turn, or once each time that its conditions come true.", Example: "turn", Choices: []string{"session", "turn", "while-true"}},
	{Name: "cooldown", Label: "Then pause for", Form: lang.DurationForm, Doc: "How long the rule rests after it has run.", Example: "30s"},
	{Name: "do", Form: lang.StepsForm, Doc: "The steps that run before the event goes on."},
	{Name: "after", Form: lang.StepsForm, Doc: "The steps that run once the event has happened. They can read result, which says how it turned out, and trace, which says how other plugins handled it."},
	{Name: "on_error", Label: "After a fault", Form: lang.WordForm, Doc: "What happens after a fault in this rule: deny refuses the event, and skip lets it go on. " +
		"Unless given here or at the top of the mod, it is deny in a rule that can refuse or ask about a tool call, a prompt, an attached file, a subagent, a message from another agent or a request to the model. In other rules it is skip.", Example: "skip", Choices: onErrorChoices},
	{Name: "mode", Form: lang.WordForm, Doc: "With warn, the rule refuses, approves and rewrites nothing, and only says what it would have done. Its other steps, such as toast or write, still run. " +
		"Unless given, the mod's mode holds.", Example: "warn", Choices: Modes},
	{Name: "exceptions", Label: "Allow exceptions", Form: lang.SwitchForm, Doc: "Whether the person can let a call that this rule has refused through once, or lift the rule for the session. " +
		"Unless given, the mod's key exceptions decides.", Example: "true"},
})}

// Step is one item of do or after, beside its action.
var Step = Section{"a step", []Key{
	when, unless, loop,
	{Name: "as", Label: "Name its result", Form: lang.WordForm, Doc: "Names the action's result, for the rest of the rule.", Example: "check"},
	{Name: "background", Label: "Do not wait for it", Form: lang.SwitchForm, Doc: "true lets the event go on without waiting for this step. " +
		"Later steps cannot read the names that are given inside it.", Example: "true"},
	{Name: "optional", Label: "Ignore a failure", Form: lang.SwitchForm, Doc: "true ignores a failure of this step: nobody is told, and the next step runs.", Example: "true"},
	{Name: "do", Label: "Steps", Form: lang.StepsForm, Doc: "Several steps that stand together in the place of an action. It can also be a name from the mod's key steps."},
	{Name: "else", Label: "Otherwise", Form: lang.StepsForm, Doc: "The steps that run in the place of this step when its conditions do not hold."},
}}

// Command is one entry of commands.
var Command = Section{"a command", []Key{
	{Name: "description", Form: lang.TextForm, Doc: "Shown in the menu of commands.", Example: "Show the files that were edited."},
	{Name: "when", Form: lang.ConditionsForm, Doc: "The command exists only if this condition holds. It is tested once, after the rules on session.start have run. " +
		"For a subcommand, it is tested each time that the subcommand is typed.", Example: "session.interactive"},
	{Name: "hint", Label: "Hint after its name", Form: lang.TextForm, Doc: "Shown after the command's name, to say what to type there. A command with subcommands makes its own hint.", Example: "ticket number"},
	{Name: "key", Label: "Shortcut", Form: lang.WordForm, Doc: "A keyboard shortcut that runs the command's steps at once, in a terminal: f1 to f12, or a key with ctrl or alt, such as ctrl+g.", Example: "f5"},
	{Name: "immediate", Label: "Even while Claude works", Form: lang.SwitchForm, Doc: "true runs it at once, even while Claude is at work.", Example: "true"},
	{Name: "do", Label: "Steps", Form: lang.StepsForm, Required: true, Doc: "The command's steps. e.args is the text that was typed after its name, and reply gives its output."},
}}

// Tool is one entry of tools.
var Tool = Section{"a tool", []Key{
	{Name: "description", Form: lang.TextForm, Required: true, Doc: "Tells Claude what it does, and when to use it.", Example: "Looks up a ticket by its number."},
	{Name: "when", Form: lang.ConditionsForm, Doc: "The tool exists only if this condition holds. It is tested once, after the rules on session.start have run.", Example: `options.server != ""`},
	{Name: "input", Form: lang.SchemaForm, Doc: "The tool's arguments and their types, written as a JSON Schema. A call that does not fit is refused."},
	{Name: "do", Label: "Steps", Form: lang.StepsForm, Required: true, Doc: "Its steps. e.input has the arguments, and reply gives the result."},
}}

// View is one entry of views.
var View = Section{"a view", []Key{
	{Name: "in", Label: "Where", Form: lang.WordForm, Doc: "Where the view stands. pane unless given.", Example: "band", Choices: SiteNames()},
	{Name: "title", Form: lang.TextForm, Doc: "A pane's title, which shows when several are open.", Example: "Edited files"},
	{Name: "when", Form: lang.ConditionsForm, Doc: "The view shows only while this condition holds. At other times, Claude Code draws as usual.", Example: "len(state.files) > 0"},
	{Name: "refresh", Label: "Draw it again every", Form: lang.DurationForm, Doc: "Draws it again this often, for what changes outside the session, such as the time.", Example: "1s"},
	{Name: "width", Form: lang.CountForm, Doc: "How many columns a pane asks for, where it stands beside the conversation.", Example: "40"},
	{Name: "show", Label: "Parts", Form: lang.PartsForm, Required: true, Doc: "Its parts, from top to bottom."},
	named("keys", "Keys", "", Key{Form: lang.StepsForm}, "The steps for each key, such as left, space, r or ctrl+r, while the pane or band has the keyboard."),
	{Name: "on_close", Label: "When it closes", Form: lang.StepsForm, Doc: "The steps that run when the pane has been closed, by the person or by a step."},
}}
