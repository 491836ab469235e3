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
	case name == "find" || name == "gfind":
		return unknowable + strings.Join(foundBy(args), " ")
	case name == "ls":
		return unknowable + strings.Join(orElse(slices.DeleteFunc(slices.Clone(args), isFlagLike), "*"), " ")
	}
	return unknowable + strings.Join(listedBy(words), " ")
}

// listedBy gives a file in each folder from which a command such as grep -l picks names.
func listedBy(words []string) (files []string) {
	name, p := lookUp(baseName(words[0]))
	if !p.has("lists") && name != "git" {
		return nil
	}
	a := readArgs(p, words[1:])
	if !a.holds(a.leaf.traits["lists"]) {
		return nil
	}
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

func orElse(list []string, only string) []string {
	if len(list) == 0 {
		return []string{only}
	}
	return list
}

// substitution gives what $(…) stands for. Only a guess looks into its output, unless that is written out.
func (r *reader) substitution(statements []*syntax.Stmt) string {
	const anything = unknowable + "…"
	if len(statements) != 1 {
		return anything
	}
	call, ok := statements[0].Cmd.(*syntax.CallExpr)
	// Going no deeper keeps nested ones from being read again at each level.
	if !ok || len(call.Args) == 0 || slices.ContainsFunc(call.Args, hasSubstitution) {
		return anything
	}
	words := r.words(call.Args)
	switch line := strings.Join(words, " "); {
	case line == "cat" && len(statements[0].Redirs) == 1 && isPlainHeredoc(statements[0].Redirs[0]):
		text, _ := r.redirect(statements[0].Redirs[0])
		return strings.TrimRight(text, "\n")
	case line == "pwd":
		return unknowable + "$PWD"
	case line == "dirname "+unknowable+"$PWD":
		return unknowable + "$PWD/.."
	case line == "git rev-parse --show-toplevel":
		return unknowable + "$CLAUDE_PROJECT_DIR"
	case line == "mktemp" || line == "mktemp -d" || strings.HasPrefix(line, "mktemp -d -t ") || strings.HasPrefix(line, "mktemp -dt "):
		return unknowable + "$TMPDIR/…"
	case r.guessing && len(words) > 0 && shown(printed(words, input{})) != "":
		return shown(printed(words, input{}))
	}
	return anything
}

func isPlainHeredoc(redirect *syntax.Redirect) bool {
	return (redirect.Op == syntax.Hdoc || redirect.Op == syntax.DashHdoc) && (redirect.Hdoc == nil || !hasSubstitution(redirect.Hdoc))
}

func hasSubstitution(w *syntax.Word) bool { return slices.ContainsFunc(w.Parts, isSubstitution) }

func isSubstitution(part syntax.WordPart) bool {
	_, is := part.(*syntax.CmdSubst)
	quoted, isQuoted := part.(*syntax.DblQuoted)
	return is || isQuoted && slices.ContainsFunc(quoted.Parts, isSubstitution)
}
