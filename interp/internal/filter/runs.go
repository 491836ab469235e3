package filter

import (
	"slices"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/lang/messages"
)

// Runs finds commands in a shell line.
var Runs = &Kind{
	Name: "runs", Label: "it would run the command", Example: "git push --force", About: "a shell command",
	Doc: "Only shell lines that would run one of these commands.",
	Compile: func(items []string) (Test, error) {
		patterns, err := CompileItems(items, "command pattern", shell.Compile)
		return Test{Holds: func(e Event, m *Match) (bool, error) {
			for _, f := range e.Line().FindAll(patterns) {
				m.Commands = append(m.Commands, f.Command)
				if e.Explains() {
					e.Because("runs: %q matches %s", f.Pattern.Text, prose.Clip(f.Command.String(), 200))
				}
			}
			if m.Commands != nil {
				return true, nil
			} else if e.Explains() {
				e.Because("runs: it wants %s, and %s", quoted(items), e.Line().Describe())
			}
			return notFound(e)
		}}, err
	},
}

// Except takes out some of the commands that Runs has found.
var Except = &Kind{
	Name: "except", Label: "but not with", Example: "--dry-run", About: "a shell command",
	Doc: "Beside runs: leaves out each command that has these flags or words, or that matches this pattern.",
	Compile: func(items []string) (Test, error) {
		lists, err := CompileItems(items, messages.ExceptItem, shell.CompileException)
		patterns := slices.Concat(lists...)
		return Test{Holds: func(e Event, m *Match) (bool, error) {
			excepted := e.Line().Excepted(patterns)
			m.Commands = slices.DeleteFunc(m.Commands, func(c *shell.Command) bool {
				if excepted[c] != nil && e.Explains() {
					e.Because("except: %q takes out %s", excepted[c].Text, prose.Clip(c.String(), 200))
				}
				return excepted[c] != nil
			})
			if len(m.Commands) == 0 {
				return notFound(e)
			}
			return true, nil
		}}, err
	},
}
