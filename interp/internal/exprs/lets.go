package exprs

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"

	"github.com/modctl/modctl/internal/prose"
	"github.com/modctl/modctl/interp/lang"
)

const (
	// insideLetVar holds, while a let is evaluated, the names of the place that uses it.
	insideLetVar = "<inside let>"
	// maxLetUses keeps lets that double each other from filling the memory.
	maxLetUses = 20_000
)

// A Let is a named expression. It reads the names of whatever place uses it,
// so it is compiled anew for each use.
type Let struct {
	Name   string
	Pos    lang.Pos
	Params []string
	// Compile returns an Expr too when the let is a bare expression.
	Compile func(*Scope) (eval func(Vars) (any, error), t lang.Type, bare *Expr)
	Used    bool
}

// Lets are those of one mod.
type Lets struct {
	All map[string]*Let

	// open lists the ones being compiled, outermost first, and site is where that one is used.
	open []string
	site *Scope
	uses int
}

func (ls *Lets) names(withParams bool) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(ls.All)) {
		if len(ls.All[name].Params) > 0 == withParams {
			names = append(names, name)
		}
	}
	return names
}

// findLet returns the let that a name stands for, unless a nearer name hides it.
func (w *walker) findLet(name string) *Let {
	if _, hidden := w.scope.Lookup(name); hidden {
		return nil
	}
	return w.scope.Lets.All[name]
}

func (w *walker) callLet(node *ast.Node, l *Let, args []ast.Node) lang.Type {
	lets, pos := w.scope.Lets, w.pos(*node)
	l.Used = true
	lets.uses++
	switch {
	case len(args) != len(l.Params):
		w.errorf(*node, "expression-type", "%s is given %s", l.Name, prose.Count(len(args), "value")).
			Hintf("It is written %s.", strings.TrimSuffix(l.Name+"("+strings.Join(l.Params, ", ")+")", "()"))
		w.walkAll(args)
		return lang.Type{}
	case slices.Contains(lets.open, l.Name):
		w.errorf(*node, "recursion", "%s uses itself: %s", l.Name, strings.Join(append(lets.open[slices.Index(lets.open, l.Name):], l.Name), " → "))
		return lang.Type{}
	case lets.uses > maxLetUses:
		w.errorf(*node, "too-large", "the lets of this mod are used more than the limit of %d times, counting those inside each other", maxLetUses)
		return lang.Type{}
	case len(lets.open) == 0:
		lets.site = w.site
	}
	scope := lets.site.Nested()
	scope.uses = w.uses
	for i, param := range l.Params {
		scope.Declare(param, w.walk(&args[i]))
	}

	before := len(*scope.Problems)
	lets.open = append(lets.open, l.Name)
	eval, t, bare := l.Compile(scope)
	if lets.open = lets.open[:len(lets.open)-1]; len(lets.open) == 0 {
		for _, d := range (*scope.Problems)[before:] {
			if d.Check == "unknown-name" || d.Check == "unknown-field" {
				d.Hint = strings.TrimSpace(fmt.Sprintf("%s This is for the use of %s on line %d.", d.Hint, l.Name, pos.Line))
			}
		}
	}
	if len(args) == 0 {
		w.lets[l.Name] = bare
	}
	callHelper(node, letHelper, slices.Concat([]ast.Node{&ast.ConstantNode{Value: &letUse{l.Params, eval}}, varsNode()}, args)...)
	t.NeverNil = false
	return t
}

// A letUse is a let as compiled for one place.
type letUse struct {
	params []string
	value  func(Vars) (any, error)
}

func (u *letUse) eval(vars Vars, args []any) (any, error) {
	const cost = 50
	if *vars[budgetVar].(*int) -= cost; *vars[budgetVar].(*int) < 0 {
		return nil, errTooLong
	}
	site, inside := vars[insideLetVar].(Vars)
	if !inside {
		site = vars
	}
	own := maps.Clone(site)
	own[insideLetVar] = site
	for i, param := range u.params {
		own[param] = args[i]
	}
	return u.value(own)
}

// IsBuiltin reports whether expr itself has a function of this name.
func IsBuiltin(name string) bool {
	_, ok := builtin.Index[name]
	return ok
}
