package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

var escapedBreaks = strings.NewReplacer(`\n`, "\n", `\t`, "\t")

// printed is the output of the commands that people pipe into a shell or into xargs.
func printed(words []string, in input) string {
	switch name, args := baseName(words[0]), words[1:]; {
	case name == "cat" && len(args) == 0 && in.given:
		return in.text
	case name == "echo":
		for len(args) > 0 && slices.Contains([]string{"-e", "-n", "-en", "-ne"}, args[0]) {
			args = args[1:]
		}
		return escapedBreaks.Replace(strings.Join(args, " "))
	case name == "printf" && len(args) > 0:
		if strings.Contains(args[0], "%") {
			return strings.Join(args[1:], "\n")
		}
		return escapedBreaks.Replace(args[0])
	case name == "find":
		return unknowable + strings.Join(found(args), " ")
	case name == "ls":
		return unknowable + strings.Join(slices.DeleteFunc(slices.Clone(args), isFlagLike), " ")
	}
	return unknowable + strings.Join(newCommand(words).listed(), " ")
}

// listed gives a file in each folder from which a command such as grep -l picks names.
func (c *Command) listed() (files []string) {
	if !c.program.has("lists") && c.name != "git" || !c.args().holds(c.args().leaf.traits["lists"]) {
		return nil
	}
	a := c.args()
	dirs := a.operands()
	if a.leaf.has("skip") && len(a.values("skip")) == 0 && !a.has("--files") && len(dirs) > 0 {
		dirs = dirs[1:]
	}
	const most = 32
	for _, dir := range orElse(dirs[:min(len(dirs), most)], ".") {
		if strings.HasPrefix(dir, "*") {
			dir = "./**/" + dir
		} else {
			dir = strings.TrimSuffix(dir, "/") + "/…"
		}
		files = append(files, dir)
	}
	return files
}

// found gives wildcards for the files that find would list.
func found(args []string) (wildcards []string) {
	for len(args) > 0 && slices.Contains([]string{"-H", "-L", "-P"}, args[0]) {
		args = args[1:]
	}
	end := slices.IndexFunc(append(slices.Clip(args), "-"), func(arg string) bool { return strings.HasPrefix(arg, "-") || arg == "(" || arg == "!" })
	roots, tests, below := args[:end], slices.Concat([]string{""}, args[end:], []string{"", ""}), "/**/"
	var names []string
	unnamed := "*"
	for i, test := range tests {
		switch {
		case test == "-empty":
			return nil
		case test == "-type" && tests[i+1] == "d":
			unnamed = ""
		case test == "-maxdepth" && tests[i+1] == "1":
			below = "/"
		case !slices.Contains([]string{"-name", "-iname", "-path", "-ipath"}, test):
		case tests[i-1] != "!" && tests[i-1] != "-not" && tests[i+2] != "-prune":
			names = append(names, strings.TrimPrefix(strings.TrimPrefix(tests[i+1], "./"), "*/"))
		}
	}
	const most = 32
	for _, root := range orElse(roots[:min(len(roots), most)], ".") {
		for _, name := range orElse(names[:min(len(names), most)], unnamed) {
			wildcards = append(wildcards, strings.TrimSuffix(root+below+name, below))
		}
	}
	return wildcards
}

func orElse(list []string, only string) []string {
	if len(list) == 0 {
		return []string{only}
	}
	return list
}

// substitution gives what $(…) stands for. Only a guess looks into its output.
func (r *reader) substitution(s *syntax.CmdSubst) string {
	const anything = unknowable + "…"
	if len(s.Stmts) != 1 {
		return anything
	}
	call, ok := s.Stmts[0].Cmd.(*syntax.CallExpr)
	// Going no deeper keeps nested ones from being read again at each level.
	if !ok || len(call.Args) == 0 || slices.ContainsFunc(call.Args, hasSubstitution) {
		return anything
	}
	words := r.words(call.Args)
	switch line := strings.Join(words, " "); {
	case line == "pwd":
		return unknowable + "$PWD"
	case line == "dirname "+unknowable+"$PWD":
		return unknowable + "$PWD/.."
	case line == "git rev-parse --show-toplevel":
		return unknowable + "$CLAUDE_PROJECT_DIR"
	case line == "mktemp" || line == "mktemp -d":
		return unknowable + "$TMPDIR/…"
	case r.guessing && len(words) > 0 && shown(printed(words, input{})) != "":
		return shown(printed(words, input{}))
	}
	return anything
}

func hasSubstitution(w *syntax.Word) bool {
	var has func(part syntax.WordPart) bool
	has = func(part syntax.WordPart) bool {
		_, is := part.(*syntax.CmdSubst)
		quoted, isQuoted := part.(*syntax.DblQuoted)
		return is || isQuoted && slices.ContainsFunc(quoted.Parts, has)
	}
	return slices.ContainsFunc(w.Parts, has)
}
