package shell

import (
	"slices"
	"strings"
)

// args are a command's arguments, told apart.
type args struct {
	// leaf is the program, or the deepest subcommand that was named.
	leaf  *program
	flags []flag
	words []word
	// rest is what a wrapper goes on to run.
	rest []string
}

type flag struct {
	name string
	// value is given after = or, for a flag known to take one, as the next argument.
	value    string
	hasValue bool
	// next is the argument after a flag that is not known, which may be its value.
	next  string
	risky bool
}

type word struct {
	text string
	// usual is a subcommand's usual spelling, or else the text.
	usual string
	// after names a flag that is not known, if the word follows it directly.
	after string
	// maybeValue means that it stands before the subcommand, but may be a flag's value.
	maybeValue bool
}

func (a args) find(name string) (flag, bool) {
	if i := slices.IndexFunc(a.flags, func(f flag) bool { return f.name == name }); i >= 0 {
		return a.flags[i], true
	}
	return flag{}, false
}

// An argReader sorts arguments into flags and words.
type argReader struct {
	args
	unread []string
	// flagsOf, when set, is the subcommand whose flags these are, wherever they stand.
	flagsOf *program
	// unwrap stops the reading where a wrapped command begins.
	unwrap bool
}

func (r *argReader) read() args {
	flagsOver, descending, own, after := false, true, 0, ""
	for len(r.unread) > 0 {
		arg := r.unread[0]
		isFlag := !flagsOver && len(arg) > 1 && arg[0] == '-'
		if r.unwrap && !isFlag && arg != "+o" && (r.leaf.has("wraps") || r.leaf.has("evals") || r.leaf.has("shell")) {
			if own++; own > r.leaf.ownWords() {
				r.rest = r.unread
				break
			}
		}
		r.unread = r.unread[1:]
		switch {
		case isFlag && arg == "--":
			flagsOver, after = true, ""
		case isFlag || arg == "+o" && r.leaf.has("shell"):
			after = r.readFlag("-" + arg[1:])
		case descending && strings.HasPrefix(arg, "+") && r.leaf.has("toolchain"):
		default:
			w := word{text: arg, usual: arg, after: after}
			if sub := r.leaf.subcommands[arg]; descending && sub != nil {
				r.leaf, w.usual = sub, sub.name
			} else {
				w.maybeValue = descending && after != ""
				descending = w.maybeValue
			}
			r.words, after = append(r.words, w), ""
		}
	}
	return r.args
}

// readFlag reads one argument's flags. It returns the last one's name if that
// is not known and has no value yet.
func (r *argReader) readFlag(arg string) (open string) {
	owner := r.leaf
	if r.flagsOf != nil {
		owner = r.flagsOf
	}
	isLong := strings.HasPrefix(arg, "--")
	if owner.inherits("single") && isLong {
		arg = arg[1:]
	}
	if isNumber := strings.Trim(arg[1:], "0123456789") == ""; isLong || isNumber || owner.inherits("single") {
		name, value, hasValue := strings.Cut(arg, "=")
		return r.add(owner.flag(name, r.flagsOf != nil), flag{name: name, value: value, hasValue: hasValue})
	}
	for i, letter := range arg[1:] {
		f := flag{name: "-" + string(letter)}
		spec := owner.flag(f.name, r.flagsOf != nil)
		if rest := strings.TrimPrefix(arg[1+i:], string(letter)); strings.HasPrefix(rest, "=") || spec != nil && spec.takesValue && rest != "" {
			f.value, f.hasValue = strings.TrimPrefix(rest, "="), true
			return r.add(spec, f)
		}
		open = r.add(spec, f)
	}
	return open
}

func (r *argReader) add(spec *flagSpec, f flag) (open string) {
	more := !f.hasValue && len(r.unread) > 0
	if spec == nil {
		if more {
			f.next, open = r.unread[0], f.name
		}
		r.flags = append(r.flags, f)
		return open
	}
	if spec.takesValue && more {
		f.value, f.hasValue, r.unread = r.unread[0], true, r.unread[1:]
	}
	f.risky = spec.risky
	for _, f.name = range spec.means {
		r.flags = append(r.flags, f)
	}
	return ""
}
