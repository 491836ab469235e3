// Package exprs compiles and evaluates conditions and ${{ }} text.
//
// expr-lang/expr parses and runs an expression. In between, one walk over its
// tree checks it against the scope's types and rewrites it so that absent
// values behave as the language says. The result is compiled without types,
// since expr's typed instructions fail on values that are absent.
package exprs

import (
	"errors"
	"fmt"
	"time"

	"github.com/expr-lang/expr/checker"
	"github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A Source is text from a manifest.
type Source struct {
	Text string
	// Locate finds the place in the manifest of a byte offset in Text.
	Locate func(offset int) lang.Pos
}

func (s Source) slice(from, to int) Source {
	return Source{s.Text[from:to], func(offset int) lang.Pos { return s.Locate(from + offset) }}
}

// at locates a position of expr's, which counts characters.
func (s Source) at(location file.Location) lang.Pos {
	count := 0
	for offset := range s.Text {
		if count == location.From {
			return s.Locate(offset)
		}
		count++
	}
	return s.Locate(len(s.Text))
}

// A Host is what an expression can ask of the world.
type Host interface {
	Call(op protocol.Op, answer any) error
	Now() time.Time
}

// Vars are the values in scope when an expression runs.
type Vars map[string]any

// hostVar cannot be written in an expression, so it hides no name.
const hostVar = "<host>"

// WithHost says where the expressions that use these values may ask, and returns v.
func (v Vars) WithHost(host Host) Vars {
	v[hostVar] = host
	return v
}

// An Expr is a compiled expression.
type Expr struct {
	Type    lang.Type
	source  Source
	program *vm.Program
}

// An Error is a failure at a place in the manifest, found while the mod runs.
type Error struct {
	Pos     lang.Pos
	Message string
}

func (e *Error) Error() string { return e.Message }

// Compile checks and compiles an expression. After a problem it still returns
// an Expr, so that checking can go on, but that one must not be evaluated.
func Compile(src Source, scope *Scope) *Expr {
	e := &Expr{source: src}
	tree, err := parser.Parse(src.Text)
	if err != nil {
		reportSyntax(src, err, scope.Problems)
		return e
	}
	before := len(*scope.Problems)
	w := walker{source: src, scope: scope}
	e.Type = w.walk(&tree.Node)
	if (*scope.Problems)[before:].FirstError() != nil {
		e.Type = lang.Type{}
		return e
	}
	config := newConfig()
	if _, err = checker.Check(tree, config); err == nil {
		e.program, err = compiler.Compile(tree, config)
	}
	if err != nil {
		failure := e.explain(err)
		scope.Problems.Errorf(failure.Pos, "expression-type", "%s", failure.Message)
	}
	return e
}

// Eval runs the expression. Each run has its own VM, because another task may
// run the same expression while this one waits for the host.
func (e *Expr) Eval(vars Vars) (any, error) {
	value, err := vm.Run(e.program, map[string]any(vars))
	switch {
	case err == nil:
		return value, nil
	case errors.Is(err, lang.ErrCancelled):
		return nil, lang.ErrCancelled
	}
	return nil, e.explain(err)
}

// Holds runs a condition. Nil counts as false.
func (e *Expr) Holds(vars Vars) (bool, error) {
	value, err := e.Eval(vars)
	holds, ok := value.(bool)
	if !ok && value != nil {
		return false, &Error{e.source.Locate(0), fmt.Sprintf("the condition gave %s, not true or false", lang.KindOf(value))}
	}
	return holds, err
}

func (e *Expr) explain(err error) *Error {
	if located, ok := errors.AsType[*file.Error](err); ok {
		return &Error{e.source.at(located.Location), plainWords(located.Message)}
	}
	return &Error{e.source.Locate(0), plainWords(err.Error())}
}
