package shell

import (
	"cmp"
	"slices"

	"github.com/modctl/modctl/interp/internal/paths"
)

// OnlyLooks reports whether the line certainly changes no file.
func (l *Line) OnlyLooks() bool {
	return !l.Opaque && !l.doesMore && l.Unread == nil && allLook(l.Commands)
}

func allLook(commands []*Command) bool {
	return !slices.ContainsFunc(commands, func(c *Command) bool {
		a := cmp.Or(c.equivalent, c).args()
		looks := c.transparent || a.leaf.inherits("looks") && !isRisky(a, args{})
		return !c.IsGuess && (!looks || !isInstalled(c.path))
	})
}

// Prints reports whether the line runs a command that the patterns match, other than to put its output into variables.
func (l *Line) Prints(patterns []*Pattern) bool {
	return slices.ContainsFunc(l.FindAll(patterns), func(m Match) bool { return !m.Command.isCaptured })
}

// capture marks commands whose output goes into variables.
func (r *reader) capture(commands span) {
	writes := func(file paths.File) bool { return file.Index >= commands.start && file.Access&paths.Write != 0 }
	captured := r.Commands[commands.start:commands.end]
	isLoaded := len(captured) > 0 && allLook(captured) && !slices.ContainsFunc(r.redirects, writes)
	for _, c := range captured {
		c.isCaptured, c.isLoaded = true, isLoaded
	}
}

// missingAfter gives the file that is not there once a lone test such as [ -f .env ] has succeeded or failed, or else "".
func missingAfter(commands []*Command, hasSucceeded bool) string {
	if len(commands) != 1 || commands[0].name != "[" && commands[0].name != "test" {
		return ""
	}
	words := slices.DeleteFunc(slices.Clone(commands[0].argv), func(word string) bool { return word == "]" })
	if hasSucceeded && len(words) == 3 && words[0] == "!" {
		words = words[1:]
	} else if hasSucceeded {
		return ""
	}
	if len(words) != 2 || words[0] != "-f" && words[0] != "-e" {
		return ""
	}
	return shown(within(commands[0].dir, words[1]))
}

// whileMissing reads what runs only if a file is not there.
func (r *reader) whileMissing(file string, read func()) {
	defer func(outer string) { r.missing = outer }(r.missing)
	r.missing = file
	read()
}
