package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/pattern"
)

// args are a command's arguments, sorted into flags and words.
type args struct {
	// leaf is the program, or the deepest subcommand that was named.
	leaf  *program
	flags []flag
	words []word
	// rest is what a wrapper goes on to run.
	rest []string
}

type flag struct {
	// For the f of -rf, name is --force, spelling is -f, and text is -rf.
	name, spelling, text string
	// value is given after = or, for a flag known to take one, as the next argument.
	value    string
	hasValue bool
	// next is the argument after a flag that is not known, which may be its value.
	next string
	// spec is nil for a flag that is not in the table.
	spec *flagSpec
}

type word struct {
	text string
	// usual is a subcommand's usual spelling, or else the text.
	usual string
	// after names a flag that is not known, if the word follows it directly.
	after string
	// index is its place among the arguments.
	index int
	// maybeValue marks a word before the subcommand that may be the value of an unknown flag.
	maybeValue bool

	// isValue marks a flag's value, which a pattern's word can match too, such as the SQL of psql -c.
	isValue                   bool
	isSubcommand, afterDashes bool
}

func (a args) find(name string) (flag, bool) {
	if i := slices.IndexFunc(a.flags, func(f flag) bool { return f.name == name }); i >= 0 {
		return a.flags[i], true
	}
	return flag{}, false
}

func (a args) has(name string) bool {
	_, ok := a.find(name)
	return ok
}

// holds reports whether a trait or role applies. Each of its conditions is a flag, or empty for always.
func (a args) holds(conditions []string) bool {
	return slices.ContainsFunc(conditions, func(name string) bool { return name == "" || a.has(name) })
}

// values lists the values of the flags that have a role, such as "write".
func (a args) values(role string) (values []string) {
	for _, f := range a.flags {
		if f.spec != nil && f.hasValue && a.holds(f.spec.roles[role]) {
			values = append(values, f.value)
		}
	}
	return values
}

// operands are the words that are neither a subcommand nor a flag's value.
func (a args) operands() (texts []string) {
	for _, w := range a.words {
		if !w.isSubcommand && !w.isValue && w.text != "" {
			texts = append(texts, w.text)
		}
	}
	return texts
}

func readArgs(p *program, argv []string) args {
	return (&argReader{args: args{leaf: p}, unread: argv}).read()
}

// An argReader sorts arguments into flags and words.
type argReader struct {
	args
	unread []string
	// flagsOf is set for a pattern. It is the subcommand to which flags may belong, wherever they stand.
	flagsOf *program
	// unwrap stops the reading where a wrapped command begins.
	unwrap bool
}

func (r *argReader) read() args {
	flagsOver, descending, own, after, count := false, true, 0, "", len(r.unread)
	for len(r.unread) > 0 {
		arg := r.unread[0]
		isFlag := !flagsOver && len(arg) > 1 && (arg[0] == '-' || arg[0] == '+' && r.leaf.has("shell"))
		if r.unwrap && !isFlag && (r.leaf.has("wraps") || r.leaf.has("evals") || r.leaf.has("shell")) {
			if own++; own > r.leaf.number("wraps")+r.leaf.number("evals") {
				r.rest = r.unread
				break
			}
		}
		r.unread = r.unread[1:]
		switch {
		case isFlag && arg == "--":
			flagsOver, after, r.flags = true, "", append(r.flags, flag{name: arg, spelling: arg, text: arg})
		case isFlag:
			unread := r.unread
			after = r.readFlag("-" + arg[1:])
			if len(r.unread) < len(unread) && !isFlagLike(unread[0]) && r.flagsOf == nil && r.leaf.parent == nil && r.leaf.subcommands == nil {
				r.words = append(r.words, word{text: unread[0], usual: unread[0], isValue: true})
			}
		case descending && strings.HasPrefix(arg, "+") && r.leaf.has("toolchain"):
		default:
			w := word{text: arg, usual: arg, after: after, index: count - len(r.unread) - 1, afterDashes: flagsOver}
			if sub := r.leaf.subcommand(arg); descending && sub != nil {
				r.leaf, w.usual, w.isSubcommand = sub, sub.name, true
			} else {
				w.maybeValue = descending && after != ""
				descending = w.maybeValue
			}
			r.words, after = append(r.words, w), ""
		}
	}
	return r.args
}

func (r *argReader) spec(spelling string) *flagSpec {
	if spec := r.leaf.flag(spelling, false); spec != nil || r.flagsOf == nil {
		return spec
	}
	return r.flagsOf.flag(spelling, true)
}

// readFlag reads one argument's flags. It returns the last one's name if that
// is not known and has no value yet.
func (r *argReader) readFlag(arg string) (open string) {
	f, isLong, isSingle := flag{text: arg}, strings.HasPrefix(arg, "--"), r.leaf.inherits("single")
	if isSingle && isLong {
		arg = arg[1:]
	} else if r.leaf.has("cmdlet") {
		arg = strings.ToLower(arg)
	}
	if isNumber := strings.Trim(arg[1:], "0123456789") == ""; isLong || isNumber || isSingle {
		f.spelling, f.value, f.hasValue = strings.Cut(arg, "=")
		return r.add(f)
	}
	for i, letter := range arg[1:] {
		f.spelling = "-" + string(letter)
		spec, rest := r.spec(f.spelling), strings.TrimPrefix(arg[1+i:], string(letter))
		switch {
		case strings.HasPrefix(rest, "=") || spec != nil && spec.takesValue && rest != "":
			f.value, f.hasValue = strings.TrimPrefix(rest, "="), true
			return r.add(f)
		case r.flagsOf != nil && rest != "" && strings.ContainsAny(f.spelling+rest[:1], "*?[") && pattern.HasMeta(arg, 0):
			// From a wildcard on, a pattern's flag is no longer a bundle of letters.
			f.spelling = arg
			return r.add(f)
		}
		open = r.add(f)
	}
	return open
}

func (r *argReader) add(f flag) (open string) {
	more := !f.hasValue && len(r.unread) > 0
	if f.name, f.spec = f.spelling, r.spec(f.spelling); f.spec == nil {
		if more {
			f.next, open = r.unread[0], f.name
		}
		r.flags = append(r.flags, f)
		return open
	}
	if f.spec.takesValue && more && f.spec.roles["attached"] == nil {
		f.value, f.hasValue, r.unread = r.unread[0], true, r.unread[1:]
	}
	for _, f.name = range f.spec.means {
		r.flags = append(r.flags, f)
	}
	return ""
}

func isFlagLike(word string) bool {
	return strings.HasPrefix(word, "-") || strings.HasPrefix(word, "+")
}
