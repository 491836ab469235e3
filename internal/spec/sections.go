package spec

// Sections lists them all, outermost first.
func Sections() []Section {
	return []Section{Mod, Option, Hook, Step, Command, Tool, View, Node, Link, Button}
}

var (
	onErrorChoices = []string{"deny", "skip"}

	when   = Key{Name: "when", Shape: Conditions, Doc: "A condition, or a list of them that must all hold.", Example: `e.command contains "prod"`}
	unless = Key{Name: "unless", Shape: Conditions, Doc: "A condition, or a list of them of which none may hold.", Example: `env.CI == "true"`}
	loop   = Key{Name: "for", Shape: Loop, Doc: "Repeats it for each item: x in LIST, or i, x in LIST to count from 0 too. " +
		"Over a group, name in GROUP or name, value in GROUP. Conditions are tested for each.", Example: "file in state.files"}
)

// Mod is the top of a manifest.
var Mod = Section{"a mod", []Key{
	{Name: "name", Shape: Word, Doc: "Small letters, digits and hyphens. Unless given, the name of the file or folder.", Example: "safe-git", Pattern: NamePattern},
	{Name: "description", Shape: Text, Doc: "What the mod does, in a sentence.", Example: "Keeps Claude from rewriting shared history."},
	{Name: "limits", Shape: Text, Doc: "What it does not see or do. A published mod's README and catalogue entry show it.", Example: "It does not see what a script does."},
	{Name: "version", Shape: Word, Doc: "Three numbers. 0.1.0 unless given.", Example: "1.2.0", Pattern: VersionPattern},
	{Name: "author", Shape: Text, Doc: "Who wrote it.", Example: "The platform team"},
	{Name: "license", Shape: Text, Doc: "The terms on which others may use it.", Example: "MIT"},
	{Name: "homepage", Shape: Text, Doc: "Where to read more.", Example: "https://example.com/safe-git"},
	{Name: "keywords", Shape: Texts, Doc: "Words to find it by.", Example: "git"},
	{Name: "icon", Shape: Text, Doc: "A picture in the mod's folder.", Example: "icon.png"},
	{Name: "format", Shape: Count, Doc: "The version of the language. 1 unless given."},
	named("options", IdentifierPattern, Key{Shape: Keys, Of: &Option}, "Settings for whoever uses the mod, each under its name."),
	named("state", IdentifierPattern, Key{Shape: Data}, "What the mod remembers until Claude Code exits: names with their first values."),
	named("saved", IdentifierPattern, Key{Shape: Data}, "What it remembers for good, shared by all sessions: names with their first values."),
	named("let", "", Key{Shape: Data}, "Names for expressions, as name or name(a, b). Each is worked out anew wherever it is used."),
	named("steps", "", Key{Shape: Steps}, "Names for lists of steps, which do: name runs."),
	{Name: "metrics", Shape: Switch, Doc: "true records a loaded row at the start, and a turn row for each turn in which an event reached the mod.", Example: "true"},
	{Name: "on_error", Shape: Word, Doc: "What a fault does in the hooks that do not say.", Example: "deny", Choices: onErrorChoices},
	{Name: "hooks", Shape: Hooks, Doc: "What the mod does, and when. The first hook is outermost."},
	named("commands", LabelPattern, Key{Shape: Keys, Of: &Command}, "Slash commands, each under its name."),
	named("tools", LabelPattern, Key{Shape: Keys, Of: &Tool}, "Tools for Claude, each under its name."),
	named("views", LabelPattern, Key{Shape: Keys, Of: &View}, "Panes and bands, each under its name."),
}}

func named(name, pattern string, entry Key, doc string) Key {
	return Key{Name: name, Shape: Named, Doc: doc, Pattern: pattern, Entry: &entry}
}

// Option is one entry of options.
var Option = Section{"an option", []Key{
	{Name: "type", Shape: Word, Doc: "text unless given. A command is split into words.", Example: "list", Choices: []string{"text", "number", "switch", "list", "command"}},
	{Name: "default", Shape: Texts, Doc: "Its value until somebody sets it.", Example: "main"},
	{Name: "description", Shape: Text, Doc: "Shown to whoever sets it.", Example: "The branches to protect."},
	{Name: "choices", Shape: List, Doc: "The only values that a text option may take. The default must be one of them."},
	{Name: "secret", Shape: Switch, Doc: "true keeps a text option out of messages and records. It may go only to a program's env or stdin, or to a request's headers.", Example: "true"},
}}

// Hook is one item of hooks.
var Hook = Section{"a hook", []Key{
	{Name: "on", Shape: Events, Doc: "An event, or a list of them. tool.call when left out beside a filter, such as tool, runs or path.", Example: "prompt.submit"},
	{Name: "every", Shape: Duration, Doc: "Runs the hook on a timer, first after one such period. It may stand beside on.", Example: "5m"},
	{Name: "id", Shape: Text, Doc: "The hook's name in messages.", Example: "force-push"},
	{Name: "tool", Shape: Words, Doc: "Only these tools, in any letter case: names, globs such as mcp__github__*, or any-shell, any-edit and any-read.", Example: "Bash"},
	{Name: "runs", Shape: Texts, Doc: "Only shell lines that would run one of these commands.", Example: "git push --force"},
	{Name: "except", Shape: Texts, Doc: "Beside runs: leaves out each command that has these flags or words, or that matches this pattern.", Example: "--dry-run"},
	{Name: "path", Shape: Texts, Doc: "Only calls that read or write these files, written as in .gitignore. It sees file tools, shell commands and @ mentions.", Example: "src/**"},
	{Name: "reads", Shape: Texts, Doc: "Only calls that read these files.", Example: ".env"},
	{Name: "writes", Shape: Texts, Doc: "Only calls that create, change, move or delete these files.", Example: "src/generated/**"},
	{Name: "contains", Shape: Texts, Doc: "Only prompts, shell lines and newly written text with one of these plain texts in them, in any letter case.", Example: "console.log"},
	{Name: "branch", Shape: Texts, Doc: "Only these git branches: where a push goes, or else the one checked out where the command runs or the file lies.", Example: "main"},
	{Name: "domain", Shape: Texts, Doc: "Only calls that reach these sites, or ones beneath them. Put ! before a site to leave it out.", Example: "github.com"},
	{Name: "agent", Shape: Word, Doc: "Whose events count. main for turn.start and turn.complete unless given, else any.", Example: "sub", Choices: []string{"main", "sub", "any"}},
	when, unless,
	{Name: "once", Shape: Word, Doc: "Runs it once until Claude Code exits, once in each turn, or once each time that its conditions come true.", Example: "turn", Choices: []string{"session", "turn", "while-true"}},
	{Name: "cooldown", Shape: Duration, Doc: "How long it does not run again.", Example: "30s"},
	{Name: "do", Shape: Steps, Doc: "The steps that run before the event goes on."},
	{Name: "after", Shape: Steps, Doc: "The steps that run once it has happened. They can read result and trace."},
	{Name: "on_error", Shape: Word, Doc: "What a fault does. Unless given, deny in a hook that can deny or ask about a tool, prompt, subagent or model request, else skip.", Example: "skip", Choices: onErrorChoices},
}}

// Step is one item of do or after, beside its action.
var Step = Section{"a step", []Key{
	when, unless, loop,
	{Name: "as", Shape: Word, Doc: "Names the action's result, for the rest of the hook.", Example: "check"},
	{Name: "background", Shape: Switch, Doc: "true lets the event go on without waiting. Names given inside stay inside.", Example: "true"},
	{Name: "optional", Shape: Switch, Doc: "true makes a failure silent, and the next step runs.", Example: "true"},
	{Name: "do", Shape: Steps, Doc: "A group of steps, or the name of one under steps, in the place of an action."},
	{Name: "else", Shape: Steps, Doc: "Beside do: the steps that run when the conditions do not hold."},
}}

// Command is one entry of commands.
var Command = Section{"a command", []Key{
	{Name: "description", Shape: Text, Doc: "Shown in the menu of commands.", Example: "Show the files that were edited."},
	{Name: "when", Shape: Conditions, Doc: "Tested once, after the session.start hooks. Unless it holds, there is no such command.", Example: "session.interactive"},
	{Name: "immediate", Shape: Switch, Doc: "true runs it at once, even while Claude is at work.", Example: "true"},
	{Name: "do", Shape: Steps, Required: true, Doc: "Its steps. e.args is the text after its name, and reply gives its output."},
}}

// Tool is one entry of tools.
var Tool = Section{"a tool", []Key{
	{Name: "description", Shape: Text, Required: true, Doc: "Tells Claude what it does, and when to use it.", Example: "Looks up a ticket by its number."},
	{Name: "when", Shape: Conditions, Doc: "Tested once, after the session.start hooks. Unless it holds, there is no such tool.", Example: `options.server != ""`},
	{Name: "input", Shape: JSONSchema, Doc: "A JSON Schema of its arguments. A call that does not fit is refused."},
	{Name: "do", Shape: Steps, Required: true, Doc: "Its steps. e.input has the arguments, and reply gives the result."},
}}

// View is one entry of views.
var View = Section{"a view", []Key{
	{Name: "in", Shape: Word, Doc: "A pane, which a step opens, or the band above the prompt. pane unless given.", Example: "band", Choices: []string{"pane", "band"}},
	{Name: "title", Shape: Text, Doc: "A pane's title, which shows when several are open.", Example: "Edited files"},
	{Name: "when", Shape: Conditions, Doc: "Unless it holds, the view shows nothing.", Example: "len(state.files) > 0"},
	{Name: "refresh", Shape: Duration, Doc: "Draws it again this often, for what changes outside the session, such as the time.", Example: "1s"},
	{Name: "show", Shape: Nodes, Required: true, Doc: "Its parts, from top to bottom."},
}}

// NodeKinds are the keys of which a Node has exactly one.
var NodeKinds = []string{"text", "row", "column", "link", "button"}

// NodeStyles gives the kinds of node that each of the other keys fits.
var NodeStyles = map[string][]string{
	"color": {"text"}, "bold": {"text"}, "dim": {"text"}, "wrap": {"text"}, "border": {"row", "column"}, "gap": {"row", "column"},
}

// Node is one item of show, row or column.
var Node = Section{"a part", []Key{
	{Name: "text", Shape: Text, Doc: "A line of text.", Example: "Hello"},
	{Name: "row", Shape: Nodes, Doc: "Parts side by side."},
	{Name: "column", Shape: Nodes, Doc: "Parts beneath each other."},
	{Name: "link", Shape: Keys, Of: &Link, Doc: "A link to a web page."},
	{Name: "button", Shape: Keys, Of: &Button, Doc: "A button that runs steps."},
	{Name: "color", Shape: Word, Doc: `Beside text: a name such as green, one from the theme such as warning, or "#ff8800".`, Example: "yellow"},
	{Name: "bold", Shape: Word, Doc: "Beside text: true makes it bold.", Example: "true"},
	{Name: "dim", Shape: Word, Doc: "Beside text: true makes it faint.", Example: "true"},
	{Name: "wrap", Shape: Word, Doc: "Beside text: false cuts a long line at its end, and truncate-start or truncate-middle elsewhere.", Example: "false"},
	{Name: "border", Shape: Word, Doc: "Beside row or column: true draws a frame, as do round, single, double and bold.", Example: "true"},
	{Name: "gap", Shape: Word, Doc: "Beside row or column: how many spaces or lines stand between its parts. 0 unless given.", Example: "1"},
	when, unless, loop,
}}

// Link is the value of link.
var Link = Section{"a link", []Key{
	{Name: "label", Shape: Text, Doc: "What is shown. The address unless given.", Example: "The build"},
	{Name: "url", Shape: Text, Required: true, Doc: "Where it leads.", Example: "https://example.com/builds"},
}}

// Button is the value of button.
var Button = Section{"a button", []Key{
	{Name: "label", Shape: Text, Required: true, Doc: "What it says.", Example: "Ask for a review"},
	{Name: "key", Shape: Word, Doc: "One letter or digit that presses it while its view has the keyboard.", Example: "r"},
	{Name: "do", Shape: Steps, Required: true, Doc: "The steps that it runs."},
}}
