package shell

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/lazy"
)

var assignment = lazy.Regexp(`^([A-Za-z_]\w*)=`)

// run adds a command, and whatever it runs in turn.
func (r *reader) run(words []string, in input) {
	if len(words) == 0 {
		return
	}
	// Each wrapper has all the words behind it for its arguments.
	if r.wrapped += len(words); r.wrapped > maxParsed {
		r.gaveUp = true
		return
	}
	c := newCommand(words)
	r.Commands = append(r.Commands, c)
	before := len(r.Commands)
	r.nested(func() { r.follow(c, in) })
	c.transparent = c.program.has("harmless") && len(r.Commands) > before
}

func (r *reader) follow(c *Command, in input) {
	switch {
	case strings.Contains(c.name, unknowable):
		// As in $SUDO rm, it may come to nothing, or to a wrapper.
		r.Opaque = true
		r.run(c.argv, in)
	case c.name == "cd" && len(c.argv) > 0:
		r.dir = r.within(c.argv[len(c.argv)-1])
	case c.name == "source" || c.name == ".":
		r.scriptFile(c.argv, in)
	case c.name == "find":
		r.findActions(c.argv)
	case c.name == "cmd" && len(c.argv) > 1 && strings.EqualFold(strings.TrimLeft(c.argv[0], "/"), "c"):
		r.script(strings.Join(c.argv[1:], " "))
	case c.name == "python":
		if i := slices.Index(c.argv, "-m"); i >= 0 && !slices.ContainsFunc(c.argv[:i], isWord) {
			r.run(c.argv[i+1:], in)
		}
	case c.program.runsOthers() || c.program.subcommands != nil && c.args().leaf.runsOthers():
		r.unwrap(c, in)
	}
}

func isWord(arg string) bool { return !strings.HasPrefix(arg, "-") }

// unwrap follows a program's traits.
func (r *reader) unwrap(c *Command, in input) {
	a := (&argReader{args: args{leaf: c.program}, unread: c.argv, unwrap: true}).read()
	p := a.leaf
	if slices.ContainsFunc(p.traits["quiet"], func(name string) bool { _, ok := a.find(name); return ok }) {
		return
	}
	r.doesMore = r.doesMore || p.has("harmless") && slices.ContainsFunc(a.flags, func(f flag) bool { return f.risky })
	for _, name := range p.traits["script"] {
		if f, ok := a.find(name); ok {
			// What follows the script may be more of it, as with env -S and pwsh -Command.
			more := c.argv[slices.Index(c.argv, f.value)+1:]
			if !slices.Contains(c.argv, f.value) || p.parent != nil {
				more = nil
			}
			r.script(strings.Join(append([]string{f.value}, more...), " "))
			return
		}
	}
	switch _, hasScript := a.find("-c"); {
	case p.has("shell") && hasScript && len(a.rest) > 0:
		r.script(a.rest[0])
	case p.has("shell"):
		if _, readsStdin := a.find("-s"); readsStdin || len(a.rest) == 0 {
			a.rest = []string{"-"}
		}
		r.scriptFile(a.rest, in)
	case p.has("evals") && c.name == "trap":
		r.script(strings.Join(a.rest[:min(len(a.rest), 1)], ""))
	case p.has("evals"):
		r.script(strings.Join(a.rest, " "))
	case p.has("wraps"):
		r.run(r.pastAssignments(a.rest), in)
	}
}

// pastAssignments skips the NAME=value words that env and sudo take.
func (r *reader) pastAssignments(words []string) []string {
	for ; len(words) > 0; words = words[1:] {
		if match := assignment().FindStringSubmatch(words[0]); match != nil {
			r.doesMore = r.doesMore || steersPrograms().MatchString(match[1])
		} else if words[0] != "-" {
			break
		}
	}
	return words
}

// scriptFile follows a shell that is given a file to run. What is in a real
// file is not part of the line.
func (r *reader) scriptFile(args []string, in input) {
	switch {
	case len(args) == 0:
	case (args[0] == "-" || args[0] == "/dev/stdin") && in.given:
		r.script(in.text)
	case args[0] == unknowable+"…":
		r.Opaque = true
	}
}

func (r *reader) findActions(args []string) {
	for len(args) > 0 {
		start := slices.IndexFunc(args, func(arg string) bool { return slices.Contains([]string{"-exec", "-execdir", "-ok", "-okdir"}, arg) })
		if start < 0 {
			return
		}
		args = args[start+1:]
		end := slices.IndexFunc(args, func(arg string) bool { return arg == ";" || arg == "+" })
		if end < 0 {
			end = len(args)
		}
		r.run(args[:end], input{})
		args = args[end:]
	}
}
