package shell

import (
	"path"
	"slices"
	"strings"
)

// Find returns the first command that one of the patterns matches, and that
// pattern. Both are nil when there is none.
func (l *Line) Find(patterns []*Pattern) (*Command, *Pattern) {
	for _, c := range l.Commands {
		for _, p := range patterns {
			if slices.ContainsFunc(p.variants, func(variant []string) bool { return p.matches(variant, c, false) }) {
				return c, p
			}
		}
	}
	return nil, nil
}

// Only reports whether the line does nothing but run commands that the
// patterns match, so that it is fit to be approved unseen.
func (l *Line) Only(patterns []*Pattern) bool {
	if l.Opaque || l.doesMore || len(l.Commands) == 0 {
		return false
	}
	for _, c := range l.Commands {
		matched := slices.ContainsFunc(patterns, func(p *Pattern) bool {
			return slices.ContainsFunc(p.variants, func(variant []string) bool { return p.matches(variant, c, true) })
		})
		if !matched && (!c.transparent || !isInstalled(c.path)) {
			return false
		}
	}
	return true
}

// isInstalled tells a system's program from a file in the project that has its name.
func isInstalled(program string) bool {
	dir, _ := path.Split(program)
	return slices.Contains([]string{"", "/bin/", "/usr/bin/", "/usr/local/bin/", "/opt/homebrew/bin/"}, dir)
}

// matches tests one variant. When strict, doubt counts against the match.
func (p *Pattern) matches(variant []string, c *Command, strict bool) bool {
	if !p.matchesProgram(variant[0], c) || strict && !isInstalled(c.path) && variant[0] != c.path {
		return false
	}
	have := c.args()
	want := (&argReader{args: args{leaf: c.program}, unread: variant[1:], flagsOf: have.leaf}).read()
	for _, w := range want.flags {
		if !slices.ContainsFunc(have.flags, func(h flag) bool { return p.matchesFlag(w, h) }) {
			return false
		}
	}
	if strict && slices.ContainsFunc(have.flags, func(h flag) bool { _, named := want.find(h.name); return h.risky && !named }) {
		return false
	}
	return p.matchesWords(want.words, have, c.program.subcommands != nil, strict)
}

func (p *Pattern) matchesProgram(word string, c *Command) bool {
	name, program := p.programOf(word)
	if program == nil {
		return p.fits(programGlob(word), baseName(c.path))
	}
	return name == c.name
}

// programOf looks up the first word of a variant. The program is nil when that is a glob.
func (p *Pattern) programOf(word string) (string, *program) {
	if len(p.globs) > 0 && p.globs[programGlob(word)] != nil {
		return "", nil
	}
	return lookUp(baseName(unescape(word, "")))
}

func (p *Pattern) matchesFlag(want, have flag) bool {
	switch {
	case !p.fits(want.name, have.name):
		return false
	case !want.hasValue:
		return true
	case have.hasValue:
		return p.fits(want.value, have.value)
	}
	return have.next != "" && p.fits(want.value, have.next)
}

func (p *Pattern) matchesWords(want []word, have args, hasSubcommands, strict bool) bool {
	words := have.words
	for i, w := range want {
		// "--context prod" also matches --context=prod when the flag is not known.
		if f, ok := have.find(w.after); ok && f.hasValue && p.fits(w.text, f.value) {
			continue
		}
		at := slices.IndexFunc(words, func(h word) bool { return p.fits(w.text, h.text) || p.fits(w.usual, h.usual) })
		if at < 0 {
			return false
		}
		// To approve, "gh pr view" must not be found in "gh pr merge view".
		anchored := hasSubcommands && i == 0 && w.after == "" || strict
		if anchored && slices.ContainsFunc(words[:at], func(h word) bool { return strict || !h.maybeValue }) {
			return false
		}
		words = words[at+1:]
	}
	return true
}

// Summary lists the first few commands, for an explanation.
func (l *Line) Summary() string {
	const most = 5
	var commands []string
	for _, c := range l.Commands[:min(len(l.Commands), most)] {
		commands = append(commands, c.String())
	}
	if len(l.Commands) > most {
		commands = append(commands, "…")
	}
	return strings.Join(commands, "; ")
}
