package shell

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/modctl/modctl/internal/text/lazy"
)

//go:embed programs.txt
var programsText string

// A program is what is known of a program, or of one of its subcommands.
type program struct {
	name        string
	parent      *program
	subcommands map[string]*program
	flags       map[string]*flagSpec
	// traits holds the values of each @trait of programs.txt.
	traits map[string][]string
	// risky matches a script that can run or write. It is nil for most.
	risky func() *regexp.Regexp
}

type flagSpec struct {
	// means lists the names under which it matches.
	means      []string
	takesValue bool
	risky      bool
	// roles says what its value is, each with its conditions.
	roles map[string][]string
}

// unknown stands for every program that is not in the table.
var unknown = new(program)

func (p *program) has(trait string) bool { return p.traits[trait] != nil }

// inherits reports whether p or a program above it has a trait.
func (p *program) inherits(trait string) bool {
	return p != nil && (p.has(trait) || p.parent.inherits(trait))
}

// runsOthers reports whether p or a program above it can be given a command to run.
func (p *program) runsOthers() bool {
	return p != nil && (p.has("wraps") || p.has("evals") || p.has("shell") || p.has("script") || p.parent.runsOthers())
}

// number is the value of a trait that counts words, or 0.
func (p *program) number(trait string) int {
	n, _ := strconv.Atoi(strings.Join(p.traits[trait], "")) // None are given as "".
	return n
}

func (p *program) subcommand(spelling string) *program {
	if p.has("kinds") {
		spelling, _, _ = strings.Cut(spelling, "/")
	}
	return p.subcommands[spelling]
}

// flag looks a spelling up. With anywhere, it may be one that goes before the subcommand.
func (p *program) flag(spelling string, anywhere bool) *flagSpec {
	for at := p; at != nil; at = at.parent {
		if spec := at.flags[spelling]; spec != nil && (at == p || anywhere || !at.has("before")) {
			return spec
		}
	}
	if !strings.HasPrefix(spelling, "--") || !p.inherits("abbrev") {
		return nil
	}
	var only *flagSpec
	for at := p; at != nil && only == nil && (at == p || !at.has("before")); at = at.parent {
		for full, spec := range at.flags {
			if strings.HasPrefix(full, spelling) {
				if only != nil && only != spec {
					return nil
				}
				only = spec
			}
		}
	}
	return only
}

var versionSuffix = lazy.Regexp(`^(python|pip)\d\.\d+$`)

// lookUp returns a program's usual name, and what is known of it.
func lookUp(name string) (string, *program) {
	if strings.HasPrefix(name, "p") {
		name = versionSuffix().ReplaceAllString(name, "$1")
	}
	if p := table().subcommands[name]; p != nil {
		return p.name, p
	}
	return name, unknown
}

// table has the programs as its subcommands.
var table = sync.OnceValue(func() *program {
	root := new(program)
	for _, row := range tableRows() {
		words := strings.Fields(row)
		names := len(words)
		if i := slices.IndexFunc(words, func(w string) bool { return strings.ContainsRune("-!@{", rune(w[0])) }); i >= 0 {
			names = i
		}
		parent := root
		for _, name := range words[:names-1] {
			parent = parent.child(name, parent != root)
		}
		for spellings := range strings.SplitSeq(words[names-1], "|") {
			parent.child(spellings, parent != root).describe(words[names:])
		}
	}
	return root
})

func (p *program) child(spellings string, inherit bool) *program {
	names := strings.Split(spellings, ",")
	child := p.subcommands[names[0]]
	if child == nil {
		child = &program{name: names[0], flags: map[string]*flagSpec{}, traits: map[string][]string{}}
	}
	if inherit {
		child.parent = p
	}
	if p.subcommands == nil {
		p.subcommands = map[string]*program{}
	}
	for _, name := range names {
		p.subcommands[name] = child
	}
	return child
}

func (p *program) describe(words []string) {
	for _, word := range words {
		switch word[0] {
		case '@':
			trait, value, _ := strings.Cut(word[1:], ":")
			if p.traits[trait] = append(p.traits[trait], value); trait == "risky" {
				p.risky = lazy.Regexp(value)
			}
		case '-', '!':
			p.addFlag(word)
		default:
			p.child(strings.Trim(word, "{}"), true)
		}
	}
}

func (p *program) addFlag(word string) {
	spec := new(flagSpec)
	word, spec.risky = strings.CutPrefix(word, "!")
	word, roles, takesValue := strings.Cut(word, "=")
	if spec.takesValue = takesValue; roles != "" {
		spec.roles = map[string][]string{}
		for role := range strings.SplitSeq(roles, "+") {
			name, condition, _ := strings.Cut(role, ":")
			spec.roles[name] = append(spec.roles[name], condition)
		}
	}
	word, means, isShorthand := strings.Cut(word, ">")
	spellings := strings.Split(word, ",")
	// The longest spelling names it, and the first of those that are as long.
	spec.means = []string{slices.MaxFunc(spellings, func(a, b string) int { return len(a) - len(b) })}
	if isShorthand {
		spec.means = strings.Split(means, "+")
	}
	for _, spelling := range spellings {
		p.flags[spelling] = spec
	}
}

// tableRows joins the lines of each row, and leaves out the comments.
func tableRows() (rows []string) {
	for line := range strings.Lines(strings.NewReplacer("|\n    ", "|", "\n    ", " ").Replace(programsText)) {
		if row := strings.Join(strings.Fields(line), " "); row != "" && row[0] != '#' {
			rows = append(rows, row)
		}
	}
	return rows
}
