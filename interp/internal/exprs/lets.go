package exprs

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

const (
	// insideLetVar holds, while a let is evaluated, the names of the place that uses it.
	insideLetVar = "<inside let>"
	// maxLetUses keeps lets that double each other from filling the memory.
	maxLetUses = 20_000
	mostRecent = 8
)

// A Let is a named expression. It reads the names of whatever place uses it,
// so it is compiled for each place in which those differ.
type Let struct {
	Name   string
	Pos    lang.Pos
	Params []string
	// Compile returns an Expr too when the let is a bare expression.
	Compile func(*Scope) (eval func(Vars) (any, error), t lang.Type, bare *Expr)
	Used    bool

	recent []*letUse
}

// Lets are those of one mod.
type Lets struct {
	All map[string]*Let

	// open lists the ones being compiled, outermost first, and site is where that one is used.
	open     []string
	site     *Scope
	compiled int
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
	switch {
	case len(args) != len(l.Params):
		w.errorf(*node, "expression-type", "%s is given %s", l.Name, prose.Count(len(args), "value")).
			Hintf("It is written %s.", strings.TrimSuffix(l.Name+"("+strings.Join(l.Params, ", ")+")", "()"))
		w.walkAll(args)
		return lang.Type{}
	case slices.Contains(lets.open, l.Name):
		w.errorf(*node, "recursion", "%s uses itself: %s", l.Name, strings.Join(append(lets.open[slices.Index(lets.open, l.Name):], l.Name), " → "))
		return lang.Type{}
	case lets.compiled > maxLetUses:
		w.errorf(*node, "too-large", "the lets of this mod are used in more than the limit of %d ways, counting those inside each other", maxLetUses)
		return lang.Type{}
	}
	params := make([]lang.Type, len(args))
	for i := range args {
		params[i] = w.walk(&args[i])
	}
	if len(lets.open) == 0 {
		lets.site = w.site
	}
	use := lets.use(l, params, pos)
	maps.Copy(w.uses, use.uses)
	for name := range use.reads {
		if w.scope.Reads[name] = true; w.notesUses() {
			w.scope.Sees(name, pos)
		}
	}
	if w.scope.looked != nil {
		maps.Copy(w.scope.looked, use.looked)
	}
	if len(args) == 0 {
		w.lets[l.Name] = use.bare
	}
	callHelper(node, letHelper, slices.Concat([]ast.Node{&ast.ConstantNode{Value: use}, varsNode()}, args)...)
	return use.result
}

// A letUse is a let as compiled for one place.
type letUse struct {
	let    *Let
	value  func(Vars) (any, error)
	result lang.Type
	bare   *Expr
	// uses, reads and looked are as in a Scope.
	uses, reads, looked map[string]bool
	// It serves any other place that gives the same types to its parameters and to the names looked up.
	params []lang.Type
	site   *Scope
}

func (u *letUse) fits(params []lang.Type, site *Scope) bool {
	for name := range u.looked {
		then, was := u.site.names[name]
		if now, is := site.names[name]; was != is || is && !reflect.DeepEqual(then, now) {
			return false
		}
	}
	return site.HasLine == u.site.HasLine && reflect.DeepEqual(params, u.params)
}

// use compiles a let for the present site, unless it has been for one like it.
func (ls *Lets) use(l *Let, params []lang.Type, pos lang.Pos) *letUse {
	for _, earlier := range l.recent {
		if earlier.fits(params, ls.site) {
			return earlier
		}
	}
	u := &letUse{let: l, params: params, site: ls.site.Nested(), uses: map[string]bool{}, reads: map[string]bool{}, looked: map[string]bool{}}
	scope := ls.site.Nested()
	scope.uses, scope.Reads, scope.looked = u.uses, u.reads, u.looked
	for i, name := range l.Params {
		scope.Declare(name, params[i])
	}
	before := len(*scope.Problems)
	ls.open, ls.compiled = append(ls.open, l.Name), ls.compiled+1
	u.value, u.result, u.bare = l.Compile(scope)
	ls.open, u.result.NeverNil = ls.open[:len(ls.open)-1], false

	problems := (*scope.Problems)[before:]
	if problems.FirstError() == nil {
		l.recent = append(l.recent[max(len(l.recent)-mostRecent, 0):], u)
	}
	for _, d := range problems {
		if len(ls.open) == 0 && (d.Check == "unknown-name" || d.Check == "unknown-field") {
			d.Hint = strings.TrimSpace(fmt.Sprintf("%s This is for the use of %s on line %d.", d.Hint, l.Name, pos.Line))
		}
	}
	return u
}

func (u *letUse) eval(vars Vars, args []any) (any, error) {
	const cost = 50
	if err := spend(vars[budgetVar].(*int), cost); err != nil {
		return nil, err
	}
	site, inside := vars[insideLetVar].(Vars)
	if !inside {
		site = vars
	}
	own := maps.Clone(site)
	own[insideLetVar] = site
	for i, param := range u.let.Params {
		own[param] = args[i]
	}
	return u.value(own)
}

// IsBuiltin reports whether expr itself has a function of this name.
func IsBuiltin(name string) bool {
	_, ok := builtin.Index[name]
	return ok
}
