package lint

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/internal/check"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

func init() { register(each(commands, needsShell)) }

// shellHabits are what a shell would act on in an unquoted word.
// Those marked alone are whole words, such as |, and are reported in a list of arguments too.
var shellHabits = []struct {
	word     func() *regexp.Regexp
	what     string
	alone    bool
	doubtful bool
}{
	{word: lazy.Regexp(`^(\|\|?|&&?)$`), what: "join commands", alone: true},
	{word: lazy.Regexp(`^(\d?>>?|<|&>|\d>&\d)$`), what: "redirect", alone: true},
	{word: lazy.Regexp(`;$|&&|\|`), what: "join commands"},
	{word: lazy.Regexp(`^(\d?>|&>|<[^>]*$)|\w>+[\w/]`), what: "redirect"},
	{word: lazy.Regexp("\\$[({A-Za-z_]|`"), what: "fill in a variable or a command's output"},
	{word: lazy.Regexp(`^~(/|$)`), what: "stand for the home folder"},
	{word: lazy.Regexp(`^[^-].*\*|^\*`), what: "stand for files", doubtful: true},
}

var (
	shellOnlyStart = lazy.Regexp(`^(cd|export|source|\w+=.*)$`)
	shells         = []string{"sh", "bash", "zsh", "dash"}
)

// needsShell reports what only a shell would act on, in a command that gets none.
func needsShell(p pass, command check.Command) {
	n, words := command.Node, command.Words
	if len(words) == 0 || n.Kind == yamltree.Scalar && !p.typography(n) {
		return
	}
	const cure = `Write the command under "shell:" instead, passing any ${{ }} values through env. If the program is to get it as it is, put it in quotes.`
	items := n.Each()
	for i, word := range words {
		item, text := items[min(i, len(items)-1)], word.Literal()
		pos := item.Locate(max(strings.Index(item.Text, text), 0))
		switch {
		case i == 0 && !word.Quoted && shellOnlyStart().MatchString(text):
			p.Errorf(pos, checks.NeedsShell, "no shell runs this command, and only a shell knows %s", text).
				Hintf("Set the folder with cwd and variables with env, or write the command under \"shell:\" instead.")
			return
		case i == 0 && n.Kind == yamltree.List && len(words) == 1 && strings.Contains(text, " ") && !strings.ContainsAny(text, `/\`):
			p.Errorf(pos, checks.NeedsShell, "in a list, all of this would be the program's name").Hintf("Give each word an item of its own.")
		case i > 1 && !word.Constant() && word.Only() == nil && slices.Contains(shells, path.Base(words[0].Literal())) && strings.HasSuffix(words[i-1].Literal(), "c"):
			p.Errorf(item.Pos, checks.ExpressionInShell, "${{ }} is not allowed in a shell script, where a value could be run as a command").
				Hintf("Write the script under \"shell:\", and pass the value through env.")
		}
		for _, habit := range shellHabits {
			if word.Quoted || n.Kind == yamltree.List && (!habit.alone || i == 0) || !habit.word().MatchString(text) {
				continue
			}
			report := p.Errorf
			if habit.doubtful {
				report = p.Warnf
			}
			report(pos, checks.NeedsShell, "no shell runs this command, so %s would not %s", text, habit.what).Hint = cure
			return
		}
	}
}
