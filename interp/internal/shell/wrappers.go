package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang/limits"
)

// run adds a command, and whatever it runs in turn.
func (r *reader) run(words []string, in input) {
	if len(words) == 0 {
		return
	}
	// Each wrapper has all the words behind it for its arguments.
	if r.wrapped += len(words); r.wrapped > limits.MaxParsedBytes {
		r.gaveUp = true
		return
	}
	c := r.add(words)
	if in.given {
		c.stdin = in.text
	}
	r.nested(func() { r.follow(c, in) })
	c.transparent = c.program.has("harmless") && len(r.Commands) > c.Index+1 && !r.Commands[c.Index+1].IsGuess
}

func (r *reader) follow(c *Command, in input) {
	switch {
	case strings.Contains(c.name, unknowable):
		// As in $SUDO rm, it may come to nothing, or to a wrapper.
		r.Opaque = true
		if len(c.argv) > 1 && shellFlag().MatchString(c.argv[0]) {
			r.guess(func() { r.scriptWith(c.argv[1:]) })
		} else {
			r.run(c.argv, in)
		}
	case c.name == "cd" || c.name == "pushd" || c.name == "popd":
		r.changeDir(c)
	case c.name == "unset":
		for _, name := range c.argv {
			r.setEnv(name, "", false)
		}
	case c.name == "source" || c.name == ".":
		r.scriptFile(c, c.argv, in)
	case c.name == "find":
		r.findActions(c.argv)
	case c.name == "cmd":
		r.subshell(func() { r.followCmd(c.argv) })
	case c.name == "pwsh":
		r.subshell(func() { r.followPowerShell(c, in) })
	case c.name == "python":
		if i := slices.Index(c.argv, "-m"); i >= 0 && !slices.ContainsFunc(c.argv[:i], isWord) {
			r.run(c.argv[i+1:], in)
		} else {
			r.interpret(c, in)
		}
	case c.program == unknown:
		r.search(c.argv, in)
	case c.name == "eval":
		r.unwrap(c, in)
	default:
		r.subshell(func() { r.followTraits(c, in) })
	}
}

// shellFlag tells $SHELL -c from a wrapper.
var shellFlag = lazy.Regexp(`^-[a-z]*c$`)

// scriptWith reads the script of sh -c, which the values of $0, $1 and so on may follow.
func (r *reader) scriptWith(args []string) {
	const most = 9
	values := args[min(2, len(args)):]
	for i, value := range values[:min(len(values), most)] {
		r.variables[strconv.Itoa(i+1)], r.variables["@"] = value, values[0]
	}
	r.script(args[0])
	for i := range min(len(values), most) {
		delete(r.variables, strconv.Itoa(i+1))
		delete(r.variables, "@")
	}
}

func isWord(arg string) bool { return !strings.HasPrefix(arg, "-") }

func (r *reader) changeDir(c *Command) {
	to := "~"
	if operands := c.args().operands(); len(operands) > 0 {
		to = operands[len(operands)-1]
	}
	if to == "-" || c.name == "popd" {
		r.dir, r.lastDir, r.cd = r.lastDir, r.dir, failedCd{}
	} else {
		r.dir, r.lastDir = within(r.dir, to), r.dir
		r.cd = failedCd{r.lastDir, r.dir, c.Index}
	}
}

func (r *reader) followTraits(c *Command, in input) {
	p := c.program
	if p.subcommands != nil {
		p = c.args().leaf
	}
	if p.has("also") {
		r.guessSynonym(c, strings.Split(p.traits["also"][0], "+"), in)
	}
	switch r.isRemote = r.isRemote || p.has("remote"); {
	case len(c.argv) == 2 && slices.Contains(p.traits["checks"], c.argv[0]):
	case p.has("mayrun"):
		r.dir = c.workDir(c.args())
		r.search(c.argv[c.pastSubcommands():], in)
	case p.runsOthers() && (r.isRemote || p.has("guess")):
		r.guess(func() { r.unwrap(c, in) })
	case p.runsOthers():
		r.unwrap(c, in)
	case p.has("code"):
		r.interpret(c, in)
	case p.has("fed") && in.substitutions.start < in.substitutions.end:
		c.from = in.substitutions
	}
}

// interpret follows a program such as node, which is given its script as text or as a file.
func (r *reader) interpret(c *Command, in input) {
	a := c.args()
	if code := a.values("code"); code != nil {
		c.getsScript(code[0], in)
		r.guessCommandsIn(code[0])
	} else if i := slices.IndexFunc(a.words, func(w word) bool { return !w.isValue }); i >= 0 {
		c.getsScript(c.argv[a.words[i].index], in)
		r.guessScript(c.argv[a.words[i].index:])
	}
}

// guessScript adds a script's file as a command, since bash deploy.sh does what ./deploy.sh does.
func (r *reader) guessScript(words []string) {
	if _, p := lookUp(baseName(words[0])); p == unknown && strings.ContainsAny(words[0], "./") && !strings.Contains(baseName(words[0]), unknowable) {
		r.guess(func() { r.add(words).isScript = true })
	}
}

// pastSubcommands counts the arguments up to the last subcommand.
func (c *Command) pastSubcommands() (count int) {
	for _, w := range c.args().words {
		if w.isSubcommand {
			count = w.index + 1
		}
	}
	return count
}

// guessSynonym runs a command again, with other words for its program and subcommands.
func (r *reader) guessSynonym(c *Command, head []string, in input) {
	first := 0
	if i := slices.IndexFunc(c.args().words, func(w word) bool { return w.isSubcommand }); i >= 0 {
		first = c.args().words[i].index
	}
	words := slices.Concat(head[:1], c.argv[:first], head[1:], c.argv[c.pastSubcommands():])
	// Two commands that are synonyms of each other must not be guessed for ever.
	if c.Index == 0 || !slices.Equal(r.Commands[c.Index-1].argv, words[1:]) {
		r.guess(func() { r.run(words, in) })
	}
}

// search takes each of the first words for the start of a command, so that a wrapper which is not known hides nothing.
func (r *reader) search(args []string, in input) {
	const mostStarts = 32
	if r.searching || len(args) == 0 {
		return
	}
	r.searching = true
	for i, starts := 0, 0; i < len(args) && starts < mostStarts; i++ {
		if isFlagLike(args[i]) || strings.ContainsAny(args[i], " \n="+unknowable) {
			continue
		}
		starts++
		r.guess(func() {
			first := i
			for first > 0 && assignment().MatchString(args[first-1]) {
				first--
			}
			r.pastAssignments(args[first:i])
			if _, p := lookUp(baseName(args[i])); p == unknown {
				r.add(args[i:])
			} else if !p.has("commonword") {
				r.run(args[i:], in)
			}
		})
	}
	r.searching = false
}

// unwrap follows a program that is given a command to run.
func (r *reader) unwrap(c *Command, in input) {
	a := c.ownArgs()
	p := a.leaf
	if a.holds(p.traits["quiet"]) {
		return
	}
	r.doesMore = r.doesMore || p.has("harmless") && slices.ContainsFunc(a.flags, a.isRiskyFlag)
	r.dir = c.workDir(a)
	for _, name := range p.traits["script"] {
		if f, ok := a.find(name); ok {
			// What follows the script may be more of it, as with env -S.
			more := c.argv[slices.Index(c.argv, f.value)+1:]
			if !slices.Contains(c.argv, f.value) || p.parent != nil {
				more = nil
			}
			r.script(strings.Join(append([]string{f.value}, more...), " "))
			return
		}
	}
	switch {
	case p.has("shell") && a.has("-c") && len(a.rest) > 0:
		c.getsScript(a.rest[0], in)
		r.scriptWith(a.rest)
	case p.has("shell"):
		if a.has("-s") || len(a.rest) == 0 {
			a.rest = []string{"-"}
		}
		r.scriptFile(c, a.rest, in)
	case p.has("evals") && c.name == "trap":
		r.script(strings.Join(a.rest[:min(len(a.rest), 1)], ""))
	case p.has("evals"):
		c.getsScript(strings.Join(a.rest, " "), in)
		separator := " "
		if p.has("each") {
			separator = "\n"
		}
		r.script(strings.Join(a.rest, separator))
	case p.has("wraps"):
		words := r.pastAssignments(a.rest)
		r.run(words, in)
		if items := strings.Fields(shown(in.text)); c.name == "xargs" && in.given && len(items) > 0 {
			placeholder, _ := a.find("-I")
			r.guessWith(words, cmp.Or(placeholder.value, "{}"), items)
		}
	}
}

// getsScript notes that sh -c "$(curl …)" is fed by curl, just as in a pipeline.
func (c *Command) getsScript(script string, in input) {
	if script == unknowable+"…" {
		c.from, c.getsCode = in.substitutions, in.substitutions.start < in.substitutions.end
	}
}

// scriptFile follows a shell that is given a file to run. What is in a real
// file is not part of the line.
func (r *reader) scriptFile(c *Command, args []string, in input) {
	switch {
	case len(args) == 0:
	case (args[0] == "-" || args[0] == "/dev/stdin") && in.given:
		r.script(in.text)
	case args[0] == unknowable+"…":
		r.Opaque = true
		c.getsScript(args[0], in)
	default:
		r.guessScript(args)
	}
}

func (r *reader) findActions(args []string) {
	for files := foundBy(args); len(args) > 0; {
		start := slices.IndexFunc(args, func(arg string) bool { return slices.Contains([]string{"-exec", "-execdir", "-ok", "-okdir"}, arg) })
		if start < 0 {
			return
		}
		args = args[start+1:]
		end := slices.IndexFunc(args, func(arg string) bool { return arg == ";" || arg == "+" })
		if end < 0 {
			end = len(args)
		}
		r.subshell(func() { r.run(args[:end], input{}) })
		if strings.Contains(strings.Join(args[:end], " "), "{}") {
			r.guessWith(args[:end], "{}", files)
		}
		args = args[end:]
	}
}

// guessWith runs a command with items in the place of its placeholder, or else at its end.
func (r *reader) guessWith(words []string, placeholder string, items []string) {
	if r.guessing || len(words) == 0 {
		return
	}
	if !slices.Contains(words, placeholder) && strings.Contains(strings.Join(words, " "), placeholder) {
		for _, item := range items[:min(len(items), limits.MaxShellRounds)] {
			filled := slices.Clone(words)
			for i, word := range words {
				filled[i] = strings.ReplaceAll(word, placeholder, item)
			}
			r.guess(func() { r.run(filled, input{}) })
		}
		return
	}
	at := slices.Index(append(slices.Clip(words), placeholder), placeholder)
	r.guess(func() { r.run(slices.Concat(words[:at], items, words[min(at+1, len(words)):]), input{}) })
}
