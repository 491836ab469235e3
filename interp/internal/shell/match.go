package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
)

// A Match is a command, with the first pattern that it fits.
type Match struct {
	Command *Command
	Pattern *Pattern
}

// FindAll returns the commands that one of the patterns matches, in order.
func (l *Line) FindAll(patterns []*Pattern) (all []Match) {
	feeders := map[*Pattern][]int{}
	for _, c := range l.Commands {
		if i := slices.IndexFunc(patterns, func(p *Pattern) bool { return l.matches(p, c, feeders) }); i >= 0 {
			all = append(all, Match{c, patterns[i]})
		}
	}
	return all
}

// Excepted returns the commands that exceptions take out, each with the first that does.
// One that changes several files is not taken out for the sake of some of them.
func (l *Line) Excepted(exceptions []*Pattern) map[*Command]*Pattern {
	excepted := map[*Command]*Pattern{}
	isUnnamed := func(file string) bool {
		return !slices.ContainsFunc(exceptions, func(p *Pattern) bool { return p.hasWord(file) })
	}
	for _, m := range l.FindAll(exceptions) {
		files, bare := m.Command.splitChangedFiles()
		if !slices.ContainsFunc(files, isUnnamed) || slices.ContainsFunc(exceptions, func(p *Pattern) bool { return p.matches(bare, false) }) {
			excepted[m.Command] = m.Pattern
		}
	}
	return excepted
}

func (p *Pattern) hasWord(text string) bool {
	return slices.ContainsFunc(p.variants, func(variant []string) bool {
		return slices.ContainsFunc(variant[1:], func(word string) bool { return p.fitsWord(word, text) })
	})
}

// matches tests a pattern with its pipeline. feeders caches the places of the commands that each stage matches.
func (l *Line) matches(p *Pattern, c *Command, feeders map[*Pattern][]int) bool {
	if matches := p.matches(c, false); !matches || p.from == nil {
		return matches
	}
	places, known := feeders[p.from]
	if !known {
		for i, other := range l.Commands {
			if l.matches(p.from, other, feeders) {
				places = append(places, i)
			}
		}
		feeders[p.from] = places
	}
	first, _ := slices.BinarySearch(places, c.from.start)
	return first < len(places) && places[first] < c.from.end
}

// Only reports whether the line does nothing but run commands that the
// patterns match, so that it is fit to be approved unseen.
func (l *Line) Only(patterns []*Pattern) bool {
	if l.Opaque || l.doesMore || len(l.Commands) == 0 {
		return false
	}
	return !slices.ContainsFunc(l.Commands, func(c *Command) bool {
		matched := slices.ContainsFunc(patterns, func(p *Pattern) bool { return p.from == nil && p.approves(c) })
		return !matched && !c.IsGuess && (!c.transparent || !isInstalled(c.path))
	})
}

// approves lets a pattern name a cmdlet or its equivalent.
func (p *Pattern) approves(c *Command) bool {
	if same := c.equivalent; same != nil {
		return p.matches(same, true) || p.matches(c, true) && !isRisky(same.args(), args{})
	}
	return p.matches(c, true)
}

// isInstalled tells a system's program from a file in the project that has its name.
func isInstalled(program string) bool {
	dir, _ := path.Split(program)
	return slices.Contains([]string{"", "/bin/", "/usr/bin/", "/usr/local/bin/", "/opt/homebrew/bin/"}, dir)
}

// matches tests one command. When strict, doubt counts against the match.
func (p *Pattern) matches(c *Command, strict bool) bool {
	return slices.ContainsFunc(p.variants, func(variant []string) bool { return p.matchesVariant(variant, c, strict) }) && p.matchesEnv(c)
}

func (p *Pattern) matchesEnv(c *Command) bool {
	for _, choices := range p.env {
		if !slices.ContainsFunc(choices, func(choice string) bool {
			name, _, _ := strings.Cut(choice, "=")
			value, isSet := c.env.lookUp(name)
			return isSet && p.fits(choice, name+"="+value)
		}) {
			return false
		}
	}
	return true
}

func (p *Pattern) matchesVariant(variant []string, c *Command, strict bool) bool {
	// A version or a scope makes it another package, whatever its program is called.
	if !p.matchesProgram(variant[0], c) || strict && (!isInstalled(c.path) || strings.Contains(c.path, "@")) && variant[0] != c.path {
		return false
	}
	have := c.args()
	want := (&argReader{args: args{leaf: c.program}, unread: variant[1:], flagsOf: have.leaf}).read()
	for _, w := range want.flags {
		if !slices.ContainsFunc(have.flags, func(h flag) bool { return p.matchesFlag(w, h) }) {
			return false
		}
	}
	return (!strict || !isRisky(have, want)) && p.matchesWords(want.words, c, strict)
}

// isRisky reports whether a command can run or write more than a pattern shows.
func isRisky(have, want args) bool {
	p, operands := have.leaf, have.operands()
	return slices.ContainsFunc(have.flags, func(f flag) bool { return have.isRiskyFlag(f) && !want.has(f.name) }) ||
		p.has("output") && len(operands) > max(len(want.operands()), 1) ||
		p.risky != nil && slices.ContainsFunc(append(have.values("skip"), operands[:min(len(operands), 1)]...), p.risky().MatchString)
}

func (a args) isRiskyFlag(f flag) bool {
	changes := slices.Contains(a.leaf.traits["writes"], f.name) || slices.Contains(a.leaf.traits["deletes"], f.name)
	return changes || f.spec != nil && (f.spec.risky || a.holds(f.spec.roles["write"]) && f.value != "-" && !NotAFile().MatchString(f.value))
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
	case p.globs[want.text] != nil && (p.fits(want.text, have.text) || p.fits(want.text, have.spelling)):
		return true
	case !p.fits(want.name, have.name):
		return false
	case !want.hasValue:
		// --dry-run=false is no dry run.
		return !p.isAnywhere || have.value != "false" && have.value != "none"
	case have.hasValue:
		return p.fitsWord(want.value, have.value) || have.spec != nil && have.spec.roles["anycase"] != nil && p.fitsAnyCase(want.value, have.value)
	}
	return have.next != "" && p.fitsWord(want.value, have.next)
}

func (p *Pattern) matchesWords(want []word, c *Command, strict bool) bool {
	have := c.args()
	words := have.words
	for i, w := range want {
		// "--context prod" also matches --context=prod when the flag is not known.
		if f, ok := have.find(w.after); ok && f.hasValue && p.fits(w.text, f.value) {
			continue
		}
		at := slices.IndexFunc(words, func(h word) bool {
			isInPlace := (h.afterDashes || !w.afterDashes) && (!strict || !h.isValue)
			return isInPlace && (p.fitsWord(w.text, h.text) || p.fits(w.usual, h.usual) || have.leaf.has("anycase") && p.fitsAnyCase(w.text, h.text))
		})
		if at < 0 {
			return false
		}
		between := slices.DeleteFunc(slices.Clone(words[:at]), func(h word) bool { return h.isValue || h.maybeValue && !strict })
		isSubcommand := i == 0 && w.after == "" && c.program.subcommands != nil && !p.isAnywhere
		isInGroup := len(between) == 1 && c.program.has("groups") && !w.isSubcommand
		// To approve, "gh pr view" must not be found in "gh pr merge view".
		if len(between) > 0 && (strict || isSubcommand && !isInGroup) {
			return false
		}
		words = words[at+1:]
	}
	return true
}

// Describe says which commands the line would run, for an explanation.
func (l *Line) Describe() string {
	const most = 5
	var commands []string
	for _, c := range l.Commands {
		if len(commands) == most && !c.IsGuess {
			commands = append(commands, "…")
			break
		} else if !c.IsGuess {
			commands = append(commands, c.String())
		}
	}
	if commands == nil {
		return "no shell command runs"
	}
	return "the line runs: " + prose.Clip(strings.Join(commands, "; "), 200)
}
