package shell

import (
	"cmp"
	"strings"
)

// A Command is one program with its arguments. A wrapper such as sudo and the
// command behind it are two.
type Command struct {
	// Index is its place among the commands of its line.
	Index int
	// IsGuess marks a command that is not written out, but that the line may well run.
	IsGuess bool

	// path is the program as written, and name its usual name.
	path, name string
	program    *program
	argv       []string
	scope
	stdin string
	// equivalent is set for a cmdlet, to the guess that does the same.
	equivalent *Command
	// transparent is set for a harmless wrapper whose command is in the line too.
	transparent bool
	// isScript is set for a file that an interpreter is given, and getsCode when its script is the output of the commands in from.
	isScript, getsCode bool
	// isCaptured means that its output goes into variables, and isLoaded that all the commands which lead there only look.
	isCaptured, isLoaded bool
	parsed               *args
}

// A scope is what a command inherits from the line around it.
type scope struct {
	// dir is where cd has led, from the working folder, and lastDir where it came from.
	dir, lastDir string
	cd           failedCd
	env          *variable
	// from has the commands whose output it gets.
	from span
	// isRemote means that it runs in a container or on another computer.
	isRemote bool
	// missing is a file that the line has just found not to be there.
	missing string
}

// A span is a range of a line's commands.
type span struct{ start, end int }

// A variable is one that a line has set or unset in the environment. It links to those before it.
type variable struct {
	name, value string
	isSet       bool
	older       *variable
	count       int
}

func (v *variable) lookUp(name string) (value string, isSet bool) {
	for ; v != nil; v = v.older {
		if v.name == name {
			return v.value, v.isSet
		}
	}
	return "", false
}

// baseName folds case, as Windows and macOS do, and drops the version of prisma@latest.
func baseName(path string) string {
	name := strings.ToLower(path[strings.LastIndexAny(path, `/\`)+1:])
	if at := strings.IndexByte(name, '@'); at > 0 {
		name = name[:at]
	}
	for _, suffix := range []string{".exe", ".cmd", ".bat"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}

// String shows the command after quote removal.
func (c *Command) String() string {
	return strings.Join(append([]string{shown(c.path)}, c.Args()...), " ")
}

// Program is its name, without the folder.
func (c *Command) Program() string { return shown(baseName(c.path)) }

// Args are its arguments after quote removal.
func (c *Command) Args() []string {
	texts := make([]string, len(c.argv))
	for i, arg := range c.argv {
		texts[i] = shown(arg)
	}
	return texts
}

// Env has the variables that the line sets for it.
func (c *Command) Env() map[string]string {
	env, seen := map[string]string{}, map[string]bool{}
	for v := c.env; v != nil; v = v.older {
		if !seen[v.name] && v.isSet {
			env[v.name] = shown(v.value)
		}
		seen[v.name] = true
	}
	return env
}

// Dir is the folder that it works in, from the working folder.
func (c *Command) Dir() string { return cmp.Or(shown(c.workDir(c.ownArgs())), ".") }

func (c *Command) workDir(a args) string {
	dir := c.dir
	for _, to := range a.values("dir") {
		dir = within(dir, to)
	}
	return dir
}

func (c *Command) args() args {
	if c.parsed == nil {
		c.parsed = new(readArgs(c.program, c.argv))
	}
	return *c.parsed
}

// ownArgs leaves out the arguments of a wrapped command, such as the -f of sudo rm -f.
func (c *Command) ownArgs() args {
	if !c.args().leaf.runsOthers() {
		return c.args()
	}
	return (&argReader{args: args{leaf: c.program}, unread: c.argv, unwrap: true}).read()
}

// shown takes the unknowable marks out of text.
func shown(text string) string { return strings.ReplaceAll(text, unknowable, "") }
