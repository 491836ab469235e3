package shell

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang/limits"
)

//go:embed cmdlets.txt
var cmdletsText string

// CmdletRows gives those of cmdlets.txt, without the comments.
func CmdletRows() []string {
	return slices.DeleteFunc(strings.Split(cmdletsText, "\n"), func(row string) bool { return row == "" || row[0] == '#' })
}

// cmdletsAsPrograms gives the row of programs.txt by which a pattern can name a cmdlet. Its files are those of its equivalent.
func cmdletsAsPrograms() string {
	var programs []string
	for _, row := range CmdletRows() {
		names, _, _ := strings.Cut(row, " ")
		for spellings := range strings.SplitSeq(names, "|") {
			if name, _, _ := strings.Cut(spellings, ","); strings.Contains(name, "-") {
				programs = append(programs, strings.ToLower(name))
			}
		}
	}
	return strings.Join(programs, "|") + " @cmdlet @single @nofiles"
}

// A cmdlet is what one name stands for.
type cmdlet struct {
	name string
	// isProgram means that a program has that name too.
	isProgram                      bool
	parameters, equivalent, output string
}

var cmdlets = sync.OnceValue(func() map[string]*cmdlet {
	all := map[string]*cmdlet{}
	for _, row := range CmdletRows() {
		row, output, _ := strings.Cut(row, " > ")
		row, equivalent, _ := strings.Cut(row, " : ")
		names, parameters, _ := strings.Cut(row, " ")
		for spellings := range strings.SplitSeq(names, "|") {
			name, _, _ := strings.Cut(spellings, ",")
			for alias := range strings.SplitSeq(strings.ToLower(spellings), ",") {
				alias, isProgram := strings.CutSuffix(alias, "*")
				all[alias] = &cmdlet{strings.TrimPrefix(name, "cmd:"), isProgram, parameters, equivalent, output}
			}
		}
	}
	return all
})

// An argument is a parameter, a list of values, or as in -Path:a,b both.
type argument struct {
	parameter string
	values    []string
}

// CommonParameters are those that most cmdlets have.
const CommonParameters = "WhatIf Confirm Verbose ErrorAction,EA= WarningAction= ErrorVariable= OutVariable= Encoding= Credential="

// These are shared with JavaScript.
var (
	// Parameter matches one in the table: the mark of a position or of a switch of cmd, its names, the mark of a value, its default, and the mark for pipes.
	Parameter = lazy.Regexp(`([\[/]?)([\w,]+)\]?(=?)([^\s<]*)(<?)`)
	// SlashSwitch matches an argument such as /s or /s/q.
	SlashSwitch = lazy.Regexp(`(?i)^/+(?:[a-z?](?:/[a-z])*|mir|purge|move?|grant|deny|remove|reset|[a-z]+:.*|n[a-z]{1,2}|x[a-z]{1,2})$`)
	// NoFilePath matches a path to a variable or into the registry.
	NoFilePath = lazy.Regexp(`(?i)^(?:env|hk[a-z]+|registry|function|alias|variable|cert):`)
)

// A binding has the values of a call's parameters, by their first names. A switch has one, which is empty.
type binding map[string][]string

// bind also gives the arguments with each parameter's full name, and whether the cmdlet knows them all.
func (c *cmdlet) bind(args []argument, piped []string) (b binding, words []string, knowsAll bool) {
	parameters := Parameter().FindAllStringSubmatch(c.parameters+" "+CommonParameters, -1)
	nameOf := func(p []string) string { return strings.Split(p[2], ",")[0] }
	b, knowsAll = binding{}, true
	var unnamed [][]string
	for i := 0; i < len(args); i++ {
		given, values := strings.ToLower(args[i].parameter), args[i].values
		at := slices.IndexFunc(parameters, func(p []string) bool { return strings.Contains(strings.ToLower(","+p[2]+","), ","+given+",") })
		if at < 0 {
			at = slices.IndexFunc(parameters, func(p []string) bool { return strings.Contains(strings.ToLower(","+p[2]), ","+given) })
		}
		switch {
		case given == "" && len(values) == 1 && c.takesSlashes() && SlashSwitch().MatchString(values[0]):
			for _, name := range strings.FieldsFunc(strings.ToLower(values[0]), func(r rune) bool { return r == '/' || r == ':' }) {
				b[name] = []string{""}
			}
		case given == "":
			unnamed = append(unnamed, values)
		case at < 0:
			words, knowsAll = append(words, "-"+args[i].parameter), false
		case parameters[at][1] == "[" || parameters[at][3] != "":
			if values == nil && i+1 < len(args) && args[i+1].parameter == "" {
				i++
				values = args[i].values
			}
			words, b[nameOf(parameters[at])] = append(words, "-"+nameOf(parameters[at])), values
		case !slices.Equal(values, []string{"false"}) || b[nameOf(parameters[at])] != nil:
			b[nameOf(parameters[at])], values = []string{""}, []string{"-" + nameOf(parameters[at])}
		default:
			values = nil
		}
		words, knowsAll = append(words, values...), knowsAll && len(given) != 1
	}
	last := ""
	for _, p := range parameters {
		switch name := nameOf(p); {
		case b[name] != nil:
		case p[5] != "" && piped != nil:
			b[name] = piped
		case p[1] == "[" && len(unnamed) > 0:
			b[name], unnamed, last = unnamed[0], unnamed[1:], name
		case p[4] != "":
			b[name] = []string{p[4]}
		}
	}
	b[last] = slices.Concat(append([][]string{b[last]}, unnamed...)...)
	return b, words, knowsAll
}

// takesSlashes holds for the commands of cmd and the programs of Windows, whose names are in small letters.
func (c *cmdlet) takesSlashes() bool { return c.name[0] >= 'a' }

// narrowed gives wildcards for the files that Filter picks in Path.
func (b binding) narrowed() (files []string) {
	between := "/"
	if b["Recurse"] != nil {
		between = "/**/"
	}
	for _, path := range b["Path"] {
		at := strings.LastIndex(path, "/")
		dir, names := path, b["Filter"]
		switch base := path[at+1:]; {
		case strings.ContainsAny(base, "*?"):
			if dir = cmp.Or(path[:max(at, 0)], path[:at+1], "."); names[0] == "*" {
				names = []string{base}
			}
		case names[0] == "*" && strings.Contains(strings.TrimRight(base, "."), "."):
			files = append(files, path)
			continue
		}
		files = append(files, product([]string{strings.TrimSuffix(dir, "/") + between}, names)...)
	}
	return files
}

// someOf turns a wildcard for all that is in a folder into one that does not count as emptying it.
func someOf(files []string) (some []string) {
	for _, file := range files {
		if dir, isAll := strings.CutSuffix(file, "/*"); isAll {
			file = dir + "/?*"
		}
		some = append(some, file)
	}
	return some
}

// product joins each of some texts with each of others.
func product(starts, ends []string) (all []string) {
	for _, start := range starts {
		for _, end := range ends {
			if len(all) < max(len(starts), len(ends), limits.MaxShellRounds) {
				all = append(all, start+end)
			}
		}
	}
	return all
}

var placeholder = lazy.Regexp(`\$\w+|[^$]+`)

// fill gives what a word of the table stands for.
func (b binding) fill(word string) (texts []string) {
	for choice := range strings.SplitSeq(word, "|") {
		texts = []string{""}
		for _, part := range placeholder().FindAllString(choice, -1) {
			if name, isParameter := strings.CutPrefix(part, "$"); isParameter {
				texts = product(texts, b[name])
			} else {
				texts = product(texts, []string{part})
			}
		}
		if texts != nil {
			break
		}
	}
	return texts
}

// commands fills in one of the table. A copy with several targets, as in a loop, becomes one for each.
func (b binding) commands(command string) (all [][]string) {
	var words, last []string
	for word := range strings.FieldsSeq(command) {
		words, last = append(words, last...), b.fill(word)
	}
	if last != nil && !strings.HasPrefix(command, "cp ") && !strings.HasPrefix(command, "mv ") {
		return [][]string{append(words, last...)}
	}
	for _, target := range last[:min(len(last), limits.MaxShellRounds)] {
		all = append(all, append(slices.Clip(words), target))
	}
	return all
}

// callCmdlet adds one, and as a guess its equivalent. It gives the output.
func (r *reader) callCmdlet(row *cmdlet, b binding, words []string) []string {
	c, wasGuessing := r.add(append([]string{row.name}, words...)), r.guessing
	c.IsGuess = c.IsGuess || strings.Contains(row.name, "::")
	if b["Path"] = slices.DeleteFunc(slices.Clone(b["Path"]), NoFilePath().MatchString); len(b["Filter"]) > 0 {
		b["Path"] = b.narrowed()
	}
	r.guessing = true
	for command := range strings.SplitSeq(row.equivalent, "; ") {
		for _, equivalent := range b.commands(command) {
			if at := len(r.Commands); b["WhatIf"] == nil {
				if r.run(equivalent, input{}); at < len(r.Commands) {
					c.equivalent = cmp.Or(c.equivalent, r.Commands[at])
				}
			}
		}
	}
	if r.guessing = wasGuessing; r.cd.index > c.Index {
		r.cd.index = c.Index
	}
	switch out := b.fill(row.output); {
	case row.output == "" || out == nil:
		return unknownValue()
	case b["InputObject"] != nil && row.equivalent == "true":
		return someOf(out)
	default:
		return out
	}
}

func unknownValue() []string { return []string{unknowable + "…"} }

// invoke adds a command of PowerShell or of cmd, and gives its output. row is nil for a program.
func (r *reader) invoke(name string, row *cmdlet, args []argument, piped []string) []string {
	words := []string{withSlashes(name)}
	for i, arg := range args {
		args[i].values = allWithSlashes(arg.values)
		if arg.parameter == "" {
			words = append(words, args[i].values...)
		} else {
			words = append(words, strings.TrimSuffix("-"+arg.parameter+":"+strings.Join(args[i].values, ","), ":"))
		}
	}
	if row != nil {
		if b, named, knowsAll := row.bind(args, allWithSlashes(piped)); knowsAll || !row.isProgram || piped != nil {
			return r.callCmdlet(row, b, named)
		}
	}
	in := input{given: piped != nil, text: strings.Join(piped, "\n")}
	r.run(words, in)
	if listed := strings.Fields(shown(printed(words, in))); len(listed) > 0 {
		return listed
	}
	return unknownValue()
}

func withSlashes(text string) string { return strings.ReplaceAll(text, `\`, "/") }

func allWithSlashes(texts []string) (all []string) {
	for _, text := range texts {
		all = append(all, withSlashes(text))
	}
	return all
}
