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

	// unread has what follows the name in each of its rows. They are read on first use, as a command hook has no time for all programs.
	unread []string
	once   sync.Once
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
	n, _ := strconv.Atoi(strings.Join(p.traits[trait], "")) // A trait without a number gives 0.
	return n
}

func (p *program) subcommand(spelling string) *program {
	if p.has("kinds") {
		spelling, _, _ = strings.Cut(spelling, "/")
	}
	return p.subcommands[spelling].read()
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
	if strings.HasPrefix(name, "p") && strings.Contains(name, ".") {
		name = versionSuffix().ReplaceAllString(name, "$1")
	}
	if p := table().subcommand(name); p != nil {
		return p.name, p
	}
	return name, unknown
}

// table has the programs as its subcommands.
var table = sync.OnceValue(func() *program { return (&program{unread: rawRows()}).read() })

// read fills p in from its rows, and hands those of its subcommands on to them.
func (p *program) read() *program {
	if p == nil {
		return nil
	}
	p.once.Do(func() {
		p.flags, p.traits = map[string]*flagSpec{}, map[string][]string{}
		for _, row := range p.unread {
			if row = strings.TrimSpace(row); row == "" || strings.IndexByte("-!@{", row[0]) >= 0 {
				p.describe(strings.Fields(row))
				continue
			}
			names, rest, _ := strings.Cut(row, " ")
			for spellings := range strings.SplitSeq(names, "|") {
				child := p.child(spellings)
				child.unread = append(child.unread, rest)
			}
		}
	})
	return p
}

// below gives the subcommands, one for each spelling.
func (p *program) below() (all []*program) {
	for _, sub := range p.subcommands {
		all = append(all, sub.read())
	}
	return all
}

func (p *program) child(spellings string) *program {
	name, _, _ := strings.Cut(spellings, ",")
	child := p.subcommands[name]
	if child == nil {
		child = &program{name: name}
	}
	if p.name != "" { // A program inherits nothing from the table.
		child.parent = p
	}
	if p.subcommands == nil {
		p.subcommands = make(map[string]*program, len(p.unread))
	}
	for spelling := range strings.SplitSeq(spellings, ",") {
		p.subcommands[spelling] = child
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
			p.child(strings.Trim(word, "{}"))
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
	spec.means = []string{slices.MaxFunc(spellings, byLength)}
	if isShorthand {
		spec.means = strings.Split(means, "+")
	}
	for _, spelling := range spellings {
		p.flags[spelling] = spec
	}
}

func byLength(a, b string) int { return len(a) - len(b) }

// rawRows gives each row on one line, and leaves out the comments.
func rawRows() []string {
	text := strings.ReplaceAll(programsText, "|\n    ", "|")
	rows := strings.Split(strings.ReplaceAll(text, "\n ", " "), "\n")
	return append(slices.DeleteFunc(rows, func(row string) bool { return row == "" || row[0] == '#' }), cmdletsAsPrograms())
}
