package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/modctl/modctl/interp/lang/limits"
)

func (r *reader) guessFor(loop *syntax.ForClause) {
	over, ok := loop.Loop.(*syntax.WordIter)
	if !ok || r.guessing {
		return
	}
	r.guess(func() {
		items := r.words(over.Items)
		if name := "$" + over.Name.Value; len(items) > 0 && len(items) <= limits.MaxShellRounds && len(r.looped) < limits.MaxShellRounds && !slices.Contains(r.looped, name) {
			r.looped = append(r.looped, name)
		}
		r.readRounds(over.Name.Value, items, loop.Do)
	})
}

// guessWhile follows a loop of the form "while read NAME" over what another command prints.
func (r *reader) guessWhile(loop *syntax.WhileClause, in input) {
	if !in.given || r.guessing || len(loop.Cond) == 0 {
		return
	}
	if call, ok := loop.Cond[0].Cmd.(*syntax.CallExpr); ok {
		r.guess(func() {
			if words := r.words(call.Args); len(words) > 1 && words[0] == "read" {
				r.readRounds(words[len(words)-1], strings.Fields(shown(in.text)), loop.Do)
			}
		})
	}
}

// readRounds reads a loop again for each of its first items.
func (r *reader) readRounds(name string, items []string, body []*syntax.Stmt) {
	for _, item := range items[:min(len(items), limits.MaxShellRounds)] {
		r.variables[name] = item
		r.nested(func() { r.walk(&syntax.Block{Stmts: body}) })
	}
	delete(r.variables, name)
}
