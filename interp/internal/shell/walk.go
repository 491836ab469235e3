package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/lang/limits"
)

// nested reads something one level down, unless that is past the limit.
func (r *reader) nested(read func()) {
	if r.nesting > limits.MaxNesting {
		r.gaveUp = true
		return
	}
	r.nesting++
	read()
	r.nesting--
}

// subshell reads what cannot change the folder or the environment of later commands.
func (r *reader) subshell(read func()) {
	defer func(outer scope) { r.scope = outer }(r.scope)
	read()
}

// guess reads what the line may run. That is good enough to refuse by, and has no bearing on an approval.
func (r *reader) guess(read func()) {
	defer func(opaque, doesMore, guessing bool) { r.Opaque, r.doesMore, r.guessing = opaque, doesMore, guessing }(r.Opaque, r.doesMore, r.guessing)
	r.guessing = true
	r.subshell(read)
}

// walk finds the statements in and below a node.
func (r *reader) walk(root syntax.Node) {
	// A long sum is a deep tree too.
	const maxDepth = 10 * limits.MaxNesting
	depth := 0
	syntax.Walk(root, func(node syntax.Node) bool {
		switch n := node.(type) {
		case nil:
			depth--
			return true
		case *syntax.Stmt:
			r.statement(n, input{})
			return false
		case *syntax.CmdSubst, *syntax.ProcSubst:
			if node != root {
				r.subshell(func() { r.walk(node) })
				return false
			}
		case *syntax.Assign:
			if before := len(r.Commands); node != root {
				r.walk(node)
				r.capture(span{before, len(r.Commands)})
				return false
			}
			r.assign(n)
		case *syntax.WordIter:
			r.doesMore = r.doesMore || SteersPrograms().MatchString(n.Name.Value)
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

// An input is what a command gets from the line.
type input struct {
	// given is false when stdin is the terminal.
	given bool
	text  string
	// substitutions are the commands in its arguments.
	substitutions span
}

// statement reads one statement, and returns what it prints, as far as that is known.
func (r *reader) statement(s *syntax.Stmt, in input) (out string) {
	defer func(outer span) { r.from = outer }(r.from)
	for _, redirect := range s.Redirs {
		before := len(r.Commands)
		if r.walk(redirect); len(r.Commands) > before {
			r.from = span{before, len(r.Commands)}
		}
		if text, ok := r.redirect(redirect); ok {
			in = input{given: true, text: text}
		}
	}
	out = unknowable
	switch cmd := s.Cmd.(type) {
	case nil:
	case *syntax.BinaryCmd:
		r.chain(cmd, in)
	case *syntax.CallExpr:
		out = r.call(cmd, in)
	case *syntax.Subshell:
		r.subshell(func() { r.nested(func() { r.walk(cmd) }) })
	case *syntax.DeclClause:
		c := r.add(r.declaration(cmd))
		r.nested(func() { r.walk(cmd) })
		r.export(c)
		r.capture(span{c.Index + 1, len(r.Commands)})
	case *syntax.IfClause:
		r.nested(func() { r.conditional(cmd) })
	case *syntax.ForClause:
		r.nested(func() { r.walk(cmd) })
		r.guessFor(cmd)
	case *syntax.WhileClause:
		r.nested(func() { r.walk(cmd) })
		r.guessWhile(cmd, in)
	default:
		r.nested(func() { r.walk(cmd) })
	}
	return out
}

func (r *reader) conditional(clause *syntax.IfClause) {
	read := func(statements []*syntax.Stmt) {
		for _, s := range statements {
			r.statement(s, input{})
		}
	}
	before := len(r.Commands)
	read(clause.Cond)
	isPlain := len(clause.Cond) == 1 && !clause.Cond[0].Negated
	if missing := missingAfter(r.Commands[before:], true); isPlain && missing != "" {
		r.whileMissing(missing, func() { read(clause.Then) })
	} else {
		read(clause.Then)
	}
	if clause.Else != nil {
		r.walk(clause.Else)
	}
}

func (r *reader) call(cmd *syntax.CallExpr, in input) (out string) {
	before := len(r.Commands)
	if r.nesting > limits.MaxNesting || len(cmd.Assigns) > 0 || slices.ContainsFunc(cmd.Args, isCompound) {
		r.nested(func() { r.walk(cmd) })
	}
	in.substitutions = span{before, len(r.Commands)}
	words, outer := r.words(cmd.Args), r.env
	for _, a := range cmd.Assigns {
		if _, isExported := r.env.lookUp(a.Name.Value); isExported || len(words) > 0 {
			r.setEnv(a.Name.Value, r.text(a.Value), true)
		}
	}
	if len(words) == 0 {
		return unknowable
	}
	r.Opaque = r.Opaque || !hasPlainName(cmd.Args[0].Parts, false, true)
	if slices.Contains([]string{"env", "eval", "source", "."}, words[0]) {
		r.capture(in.substitutions)
	}
	r.run(words, in)
	if in.substitutions.end > before && !r.guessing {
		r.guess(func() {
			if filled := r.words(cmd.Args); !slices.Equal(filled, words) {
				r.run(filled, in)
			}
		})
	}
	if len(cmd.Assigns) > 0 {
		r.env = outer
	}
	return printed(words, in)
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
		start, outer, earlier, skipping := len(r.Commands), r.from, r.cd, failedCd{}
		out := r.statement(links[len(links)-1].X, in)
		for _, link := range slices.Backward(links) {
			isPipe := link.Op == syntax.Pipe || link.Op == syntax.PipeAll
			if r.from = outer; isPipe {
				r.from = span{start, len(r.Commands)}
			}
			// A failed cd does no harm to what follows &&, which is skipped, or to what follows ||, which handles it.
			if link.Op == syntax.OrStmt {
				skipping = failedCd{}
			} else if link.Op == syntax.AndStmt && r.cd != earlier {
				skipping = cmp.Or(skipping, r.cd)
			}
			if !isPipe && r.cd != earlier {
				r.cd = failedCd{}
			}
			missing := r.missing
			if !isPipe && link == links[len(links)-1] && !link.X.Negated {
				missing = cmp.Or(missingAfter(r.Commands[start:], link.Op == syntax.AndStmt), missing)
			}
			r.whileMissing(missing, func() { out = r.statement(link.Y, input{given: isPipe, text: out}) })
		}
		if skipping.to == r.dir {
			r.cd = cmp.Or(skipping, r.cd)
		}
	})
}

var (
	descriptor = lazy.Regexp(`^(\d+-?|-)$`)
	// NotAFile matches a device that it does no harm to read or write.
	NotAFile = lazy.Regexp(`^/dev/(null|stdin|stdout|stderr|tty|fd/\d+)$`)
)

// redirect notes the file that is touched, and returns the text that it gives as stdin.
func (r *reader) redirect(redirect *syntax.Redirect) (stdin string, ok bool) {
	access := paths.Write
	switch redirect.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		if redirect.Hdoc == nil {
			return "", true
		}
		if delimiter := redirect.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
			return redirect.Hdoc.Lit(), true
		}
		return r.joinParts(redirect.Hdoc.Parts, "$`\\\n"), true
	case syntax.WordHdoc:
		return r.text(redirect.Word), true
	case syntax.RdrIn:
		if process, ok := redirect.Word.Parts[0].(*syntax.ProcSubst); ok {
			r.guess(func() { stdin = r.substitution(process.Stmts) })
			return unknowable + stdin, true
		}
		access = paths.Read
	case syntax.RdrInOut:
		access = paths.Read | paths.Write
	default:
	}
	file := r.text(redirect.Word)
	if (redirect.Op == syntax.DplIn || redirect.Op == syntax.DplOut) && descriptor().MatchString(file) || NotAFile().MatchString(file) {
		return "", false
	}
	r.doesMore = r.doesMore || access != paths.Read || strings.HasPrefix(file, "/dev/")
	r.redirects = r.appendFile(r.redirects, r.dir, paths.File{Path: file, Access: access, Index: len(r.Commands)})
	return "", false
}
