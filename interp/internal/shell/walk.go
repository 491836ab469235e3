package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/modctl/modctl/internal/lazy"
)

// nested reads something one level down, unless that is past the limit.
func (r *reader) nested(read func()) {
	if r.nesting > maxNesting {
		r.gaveUp = true
		return
	}
	r.nesting++
	read()
	r.nesting--
}

// walk finds the statements in and below a node.
func (r *reader) walk(root syntax.Node) {
	// A long sum is a deep tree too.
	const maxDepth = 10 * maxNesting
	depth := 0
	syntax.Walk(root, func(node syntax.Node) bool {
		switch n := node.(type) {
		case nil:
			depth--
			return true
		case *syntax.Stmt:
			r.statement(n, input{})
			return false
		case *syntax.Assign:
			r.assign(n)
		case *syntax.WordIter:
			r.doesMore = r.doesMore || steersPrograms().MatchString(n.Name.Value)
			delete(r.variables, n.Name.Value)
		}
		if depth >= maxDepth {
			r.gaveUp = true
			return false
		}
		depth++
		return true
	})
}

// An input is what a command reads on stdin.
type input struct {
	// given is false for the terminal.
	given bool
	text  string
}

// statement reads one statement, and returns what it prints, as far as that is known.
func (r *reader) statement(s *syntax.Stmt, in input) (out string) {
	for _, redirect := range s.Redirs {
		r.walk(redirect)
		if text, ok := r.redirect(redirect); ok {
			in = input{true, text}
		}
	}
	out = unknowable
	switch cmd := s.Cmd.(type) {
	case nil:
	case *syntax.BinaryCmd:
		r.chain(cmd, in)
	case *syntax.CallExpr:
		if r.nesting > maxNesting || len(cmd.Assigns) > 0 || slices.ContainsFunc(cmd.Args, isCompound) {
			r.nested(func() { r.walk(cmd) })
		}
		if words := r.words(cmd.Args); len(words) > 0 {
			r.Opaque = r.Opaque || !hasPlainName(cmd.Args[0])
			r.run(words, in)
			out = printed(words, in)
		}
	case *syntax.Subshell:
		dir := r.dir
		r.nested(func() { r.walk(cmd) })
		r.dir = dir
	case *syntax.DeclClause:
		r.Commands = append(r.Commands, newCommand(r.declaration(cmd)))
		r.nested(func() { r.walk(cmd) })
	default:
		r.nested(func() { r.walk(cmd) })
	}
	return out
}

// isCompound reports whether a word is more than bare text, and so may have statements in it.
func isCompound(w *syntax.Word) bool {
	_, isBare := w.Parts[0].(*syntax.Lit)
	return !isBare || len(w.Parts) > 1
}

// declaration gives the words of export, local and the like.
func (r *reader) declaration(d *syntax.DeclClause) []string {
	words := []string{d.Variant.Value}
	for _, arg := range d.Args {
		switch {
		case arg.Name == nil:
			words = append(words, r.text(arg.Value))
		case arg.Naked:
			words = append(words, arg.Name.Value)
		default:
			words = append(words, arg.Name.Value+"="+r.text(arg.Value))
		}
	}
	return words
}

// chain reads a && b | c, which is as deep a tree as it is long, in a loop.
func (r *reader) chain(last *syntax.BinaryCmd, in input) {
	links := []*syntax.BinaryCmd{last}
	for {
		before := links[len(links)-1].X
		link, ok := before.Cmd.(*syntax.BinaryCmd)
		if !ok || len(before.Redirs) > 0 {
			break
		}
		links = append(links, link)
	}
	r.nested(func() {
		out := r.statement(links[len(links)-1].X, in)
		for _, link := range slices.Backward(links) {
			out = r.statement(link.Y, input{link.Op == syntax.Pipe || link.Op == syntax.PipeAll, out})
		}
	})
}

var escapedBreaks = strings.NewReplacer(`\n`, "\n", `\t`, "\t")

// printed is the output of the commands that people pipe into a shell.
func printed(words []string, in input) string {
	switch args := words[1:]; {
	case baseName(words[0]) == "cat" && len(args) == 0 && in.given:
		return in.text
	case baseName(words[0]) == "echo":
		for len(args) > 0 && slices.Contains([]string{"-e", "-n", "-en", "-ne"}, args[0]) {
			args = args[1:]
		}
		return escapedBreaks.Replace(strings.Join(args, " "))
	case baseName(words[0]) == "printf" && len(args) > 0:
		if strings.Contains(args[0], "%") {
			return strings.Join(args[1:], "\n")
		}
		return escapedBreaks.Replace(args[0])
	}
	return unknowable
}

var (
	descriptor = lazy.Regexp(`^(\d+-?|-)$`)
	notAFile   = lazy.Regexp(`^/dev/(null|stdin|stdout|stderr|tty)$`)
)

// redirect notes the file that is touched, and returns the text that it gives as stdin.
func (r *reader) redirect(redirect *syntax.Redirect) (stdin string, ok bool) {
	switch redirect.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		if redirect.Hdoc == nil {
			return "", true
		}
		if delimiter := redirect.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
			return redirect.Hdoc.Lit(), true
		}
		return r.quoted(redirect.Hdoc.Parts, "$`\\\n"), true
	case syntax.WordHdoc:
		return r.text(redirect.Word), true
	default:
	}
	file := r.text(redirect.Word)
	if (redirect.Op == syntax.DplIn || redirect.Op == syntax.DplOut) && descriptor().MatchString(file) || notAFile().MatchString(file) {
		return "", false
	}
	reads := redirect.Op == syntax.RdrIn
	r.doesMore = r.doesMore || !reads || strings.HasPrefix(file, "/dev/")
	r.Files = append(r.Files, strings.ReplaceAll(r.within(file), unknowable, ""))
	return "", false
}

var rooted = lazy.Regexp(`^(/|~|[A-Za-z]:[/\\])`)

// within gives a path from the working folder, past any cd so far.
func (r *reader) within(file string) string {
	if rest, ok := strings.CutPrefix(file, unknowable+"$HOME"); ok {
		file = "~" + rest
	} else if rest, ok := strings.CutPrefix(file, unknowable+"$PWD"); ok {
		file = "." + rest
	}
	if rooted().MatchString(file) {
		return file
	}
	return path.Join(r.dir, file)
}

// steersPrograms matches the variables with which any command can be made to run anything.
var steersPrograms = lazy.Regexp(`^(PATH|IFS|ENV|BASH_ENV|SHELL|HOME|PS4|CDPATH|CC|CXX|GOFLAGS|RUSTC(_WRAPPER)?|NODE_(OPTIONS|PATH)|` +
	`PYTHON(PATH|HOME|STARTUP)|PERL5(OPT|LIB)|RUBY(OPT|LIB)|LESSOPEN|BROWSER|(LD|DYLD|XDG|GIT_CONFIG|npm_config)_?\w*|` +
	`GIT_(SSH\w*|EXTERNAL_DIFF|EXEC_PATH|DIR|PROXY_COMMAND)|\w*(PAGER|EDITOR|VISUAL|ASKPASS))$`)

func (r *reader) assign(a *syntax.Assign) {
	if a.Name == nil || a.Naked {
		return
	}
	r.doesMore = r.doesMore || steersPrograms().MatchString(a.Name.Value)
	value := r.text(a.Value)
	delete(r.variables, a.Name.Value)
	if !a.Append && a.Array == nil && a.Index == nil && len(value) < 1024 {
		r.variables[a.Name.Value] = value
	}
}
