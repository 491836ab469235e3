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
	"maps"
	"time"

	"github.com/expr-lang/expr/checker"
	"github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"

	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A Source is text from a manifest.
type Source struct {
	Text string
	// Locate finds the place in the manifest of a byte offset in Text.
	Locate func(offset int) lang.Pos
	// Spell writes text as it has to stand in the manifest. Without it, no fixes are offered.
	Spell func(text string) string
}

// Slice is a part of the text, between two byte offsets.
func (s Source) Slice(from, to int) Source {
	return Source{s.Text[from:to], func(offset int) lang.Pos { return s.Locate(from + offset) }, s.Spell}
}

// offset turns a position of expr's, which counts characters, into bytes.
func (s Source) offset(characters int) int {
	for offset := range s.Text {
		if characters--; characters < 0 {
			return offset
		}
	}
	return len(s.Text)
}

func (s Source) at(location file.Location) lang.Pos { return s.Locate(s.offset(location.From)) }

// replace gives a problem the fix of replacing old, at a byte offset.
func (s Source) replace(d *lang.Diagnostic, offset int, old, replacement string) {
	if s.Spell != nil {
		d.Replace(s.Locate(offset), s.Spell(old), s.Spell(replacement))
	}
}

// A Host is what an expression can ask of the world.
type Host interface {
	Call(op protocol.Op, answer any) error
	Now() time.Time
	// Line is the event's shell line, which is empty when it has none.
	Line() *shell.Line
	Patterns(value any) ([]*shell.Pattern, error)
	// Session reads one field of session.
	Session(name string) (any, error)
	// Saved reads all the mod's saved values.
	Saved() (map[string]any, error)
	Folders() (paths.Folders, error)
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
	Type lang.Type
	// Uses has the functions that it calls and the fields that it reads, such as "runs" and "e.command".
	Uses    map[string]bool
	source  Source
	scope   *Scope
	program *vm.Program
	// lets are those that it names without arguments.
	lets map[string]*Expr
	// ifTrue and ifFalse are what follows from a condition's outcome.
	ifTrue, ifFalse []fact
}

// An Error is a failure at a place in the manifest, found while the mod runs.
type Error struct {
	Pos     lang.Pos
	Message string
}

func (e *Error) Error() string { return e.Message }

// Compile checks and compiles an expression. After a problem it still returns
// an Expr, so that checking can go on, but that one must not be evaluated.
func Compile(src Source, scope *Scope) *Expr { return compile(src, scope, false) }

func compile(src Source, scope *Scope, isCondition bool) *Expr {
	e := &Expr{source: src, scope: scope, Uses: map[string]bool{}, lets: map[string]*Expr{}}
	before := len(*scope.Problems)
	if before >= lang.MaxProblems {
		return e
	}
	tree, err := parser.Parse(src.Text)
	if err != nil {
		if slips := findSlips(src.Text); len(slips) > 0 && len(slips) < lang.MaxProblems {
			src = mendSlips(src, slips, scope)
			tree, err = parser.Parse(src.Text)
		}
	}
	if err != nil {
		reportSyntax(src, err, scope.Problems)
		return e
	}
	if isCondition {
		e.ifTrue, e.ifFalse = facts(src, tree.Node, true), facts(src, tree.Node, false)
	}
	w := walker{source: src, scope: scope, site: scope, uses: e.Uses, lets: e.lets, inCondition: isCondition}
	e.Type = w.walk(&tree.Node)
	if scope.uses != nil {
		maps.Copy(scope.uses, e.Uses)
	}
	if (*scope.Problems)[before:].FirstError() != nil {
		e.Type, e.ifTrue, e.ifFalse = lang.Type{}, nil, nil
		return e
	}
	config := configs.Get().(*conf.Config)
	defer configs.Put(config)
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
	if vars == nil {
		vars = Vars{}
	}
	if vars[insideLetVar] == nil {
		left := stepBudget
		vars[budgetVar] = &left
		defer func() {
			if before, _ := vars[spentVar].(int); left < stepBudget {
				vars[spentVar] = before + stepBudget - left
			}
		}()
	}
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
	if inLet, ok := errors.AsType[*Error](err); ok {
		return inLet
	}
	if located, ok := errors.AsType[*file.Error](err); ok {
		return &Error{e.source.at(located.Location), plainWords(located.Message)}
	}
	return &Error{e.source.Locate(0), plainWords(err.Error())}
}
