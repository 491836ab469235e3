// Package grammar lists the keys of a manifest, apart from those of its actions.
// The checker, the schema and the reference pages all derive from it.
package grammar

import "slices"

// A Section is a place in a manifest that takes a fixed set of keys.
type Section struct {
	// What names it in a sentence.
	What string
	Keys []Key
}

// A Key is one entry of a section.
type Key struct {
	Name  string
	Shape Shape
	Doc   string
	// Example is a value as it would be typed.
	Example string
	Choices []string
	// Pattern is a regular expression that a Word must match.
	Pattern string
}

// A Shape is what a key's value looks like.
type Shape uint8

// The shapes.
const (
	// Text is one value, of any words.
	Text Shape = iota
	// Texts is one value, or a list of them.
	Texts
	// List is a list of values.
	List
	// Word is one value without spaces, such as a name or one of the Choices.
	Word
	// Words is one word, or a list of them.
	Words
	// Count is a whole number from 1.
	Count
	Switch
	Events
	Conditions
	Steps
	Hooks
	Options
)

// Find returns the named key, or nil.
func (s Section) Find(name string) *Key {
	if i := slices.IndexFunc(s.Keys, func(k Key) bool { return k.Name == name }); i >= 0 {
		return &s.Keys[i]
	}
	return nil
}

// Has reports whether the section has the named key.
func (s Section) Has(name string) bool { return s.Find(name) != nil }

// Names lists the keys in order.
func (s Section) Names() []string {
	names := make([]string, len(s.Keys))
	for i, key := range s.Keys {
		names[i] = key.Name
	}
	return names
}

// The forms of a mod's name and version.
const (
	NamePattern    = `^[a-z0-9]+(-[a-z0-9]+)*$`
	VersionPattern = `^[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?$`
)

// Sections lists them all, outermost first.
func Sections() []Section { return []Section{Mod, Option, Hook, Step} }

var (
	onErrorChoices = []string{"deny", "skip"}

	when   = Key{Name: "when", Shape: Conditions, Doc: "A condition, or a list of them that must all hold.", Example: `e.command contains "prod"`}
	unless = Key{Name: "unless", Shape: Conditions, Doc: "A condition, or a list of them of which none may hold.", Example: `env.CI == "true"`}
)

// Mod is the top of a manifest.
var Mod = Section{"a mod", []Key{
	{Name: "name", Shape: Word, Doc: "Small letters, digits and hyphens. Unless given, the name of the file or folder.", Example: "safe-git", Pattern: NamePattern},
	{Name: "description", Shape: Text, Doc: "What the mod does, in a sentence.", Example: "Keeps Claude from rewriting shared history."},
	{Name: "version", Shape: Word, Doc: "Three numbers. 0.1.0 unless given.", Example: "1.2.0", Pattern: VersionPattern},
	{Name: "author", Shape: Text, Doc: "Who wrote it.", Example: "The platform team"},
	{Name: "license", Shape: Text, Doc: "The terms on which others may use it.", Example: "MIT"},
	{Name: "homepage", Shape: Text, Doc: "Where to read more.", Example: "https://example.com/safe-git"},
	{Name: "keywords", Shape: Texts, Doc: "Words to find it by.", Example: "git"},
	{Name: "icon", Shape: Text, Doc: "A picture in the mod's folder.", Example: "icon.png"},
	{Name: "format", Shape: Count, Doc: "The version of the language. 1 unless given."},
	{Name: "options", Shape: Options, Doc: "Settings for whoever uses the mod, each under its name."},
	{Name: "on_error", Shape: Word, Doc: "What a fault does in the hooks that do not say.", Example: "deny", Choices: onErrorChoices},
	{Name: "hooks", Shape: Hooks, Doc: "What the mod does, and when. The first hook is outermost."},
}}

// Option is one entry of options.
var Option = Section{"an option", []Key{
	{Name: "type", Shape: Word, Doc: "text unless given. A command is split into words.", Example: "list", Choices: []string{"text", "number", "switch", "list", "command"}},
	{Name: "default", Shape: Texts, Doc: "Its value until somebody sets it.", Example: "main"},
	{Name: "description", Shape: Text, Doc: "Shown to whoever sets it.", Example: "The branches to protect."},
	{Name: "choices", Shape: List, Doc: "The only values that a text option may take. The default must be one of them."},
	{Name: "secret", Shape: Switch, Doc: "true keeps a text option out of messages and records. It may go only to a program's env or stdin.", Example: "true"},
}}

// Hook is one item of hooks.
var Hook = Section{"a hook", []Key{
	{Name: "on", Shape: Events, Doc: "An event, or a list of them. tool.call when left out beside tool, runs or path.", Example: "prompt.submit"},
	{Name: "id", Shape: Text, Doc: "The hook's name in messages.", Example: "force-push"},
	{Name: "tool", Shape: Words, Doc: "Only these tools, in any letter case: names, globs such as mcp__github__*, or any-shell, any-edit and any-read.", Example: "Bash"},
	{Name: "runs", Shape: Texts, Doc: "Only shell lines that would run one of these commands.", Example: "git push --force"},
	{Name: "path", Shape: Texts, Doc: "Only these files, written as in .gitignore. It sees file tools, @ mentions and shell redirects.", Example: "src/**"},
	{Name: "agent", Shape: Word, Doc: "Whose events count. main for turn.start and turn.complete unless given, else any.", Example: "sub", Choices: []string{"main", "sub", "any"}},
	when, unless,
	{Name: "do", Shape: Steps, Doc: "The steps that run before the event goes on."},
	{Name: "after", Shape: Steps, Doc: "The steps that run once it has happened. They can read result."},
	{Name: "on_error", Shape: Word, Doc: "What a fault does. Unless given, deny in a hook that can deny or ask about a tool, prompt, subagent or model request, else skip.", Example: "skip", Choices: onErrorChoices},
}}

// Step is one item of do or after, beside its action.
var Step = Section{"a step", []Key{
	when, unless,
	{Name: "as", Shape: Word, Doc: "Names the action's result, for the rest of the hook.", Example: "check"},
	{Name: "background", Shape: Switch, Doc: "true lets the event go on without waiting. Names given inside stay inside.", Example: "true"},
	{Name: "optional", Shape: Switch, Doc: "true makes a failure silent, and the next step runs.", Example: "true"},
	{Name: "do", Shape: Steps, Doc: "A group of steps, in the place of an action."},
	{Name: "else", Shape: Steps, Doc: "Beside do: the steps that run when the conditions do not hold."},
}}
