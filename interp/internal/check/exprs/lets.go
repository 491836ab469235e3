package exprs

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"

	"github.com/modctl/modctl/interp/internal/eval"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
)

const (
	// maxLetUses keeps lets that double each other from filling the memory.
	maxLetUses    = 20_000
	maxCachedUses = 8
)

// A Let is a named expression. It reads the names of whatever place uses it,
// so it is checked for each place in which those differ.
type Let struct {
	Name   string
	Pos    lang.Pos
	Params []string
	// Kinds are those that a built-in function wants of its arguments. An author's let takes any.
	Kinds []lang.Kind
	Check func(*Scope) (plan.Value, lang.Type)
	Used  bool

	recent []*letUse
}

// Lets are the named expressions of one mod.
type Lets struct {
	All map[string]*Let
	// BuiltIn has the lets that stand for a field, such as session.idle, or for a function, such as conversation.
	BuiltIn map[string]*Let
	// AreHidden is set while code is checked that modctl has written, in which the author's lets must not take a function's name.
	AreHidden bool

	// UsedAt is where the author has used the let that is being checked, for the faults of a built-in one.
	UsedAt lang.Pos
	// open lists the lets that are being checked, outermost first. site is the scope in which the outermost is used.
	open    []string
	site    *Scope
	checked int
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
	if w.scope.has(name) || w.scope.Lets.AreHidden {
		return nil
	}
	return w.scope.Lets.All[name]
}

// findBuiltIn returns the let that stands for a field. Inside that let, and where only options can be read, the field is itself.
func (w *walker) findBuiltIn(name string) *Let {
	lets := w.scope.Lets
	if l := lets.BuiltIn[name]; l != nil && !slices.Contains(lets.open, name) && w.scope.has("session") {
		return l
	}
	return nil
}

// findBuiltInName is findBuiltIn for a plain name, of which only options can be a let.
func (w *walker) findBuiltInName(name string) *Let {
	if name != "options" {
		return nil
	}
	return w.findBuiltIn(name)
}

func (w *walker) callLet(node *ast.Node, l *Let, args []ast.Node) lang.Type {
	lets, pos := w.scope.Lets, w.Pos(*node)
	l.Used = true
	switch {
	case len(args) != len(l.Params):
		w.wrongCount(*node, l.Name, strings.TrimSuffix(l.Name+"("+strings.Join(l.Params, ", ")+")", "()"), args)
		return lang.Type{}
	case slices.Contains(lets.open, l.Name):
		w.errorf(*node, checks.Recursion, "%s uses itself: %s", l.Name, strings.Join(append(lets.open[slices.Index(lets.open, l.Name):], l.Name), " → "))
		return lang.Type{}
	case lets.checked > maxLetUses:
		w.errorf(*node, checks.TooLarge, "the lets of this mod are used in more than the limit of %d ways, counting those inside each other", maxLetUses)
		return lang.Type{}
	}
	params := make([]lang.Type, len(args))
	for i := range args {
		if l.Kinds == nil {
			params[i] = w.walk(&args[i])
		} else if params[i] = w.expect(&args[i], l.Kinds[i], l.Name); !eval.Fits(params[i], l.Kinds[i]) {
			params[i] = l.Kinds[i].Type() // The mistake has been reported once.
		}
	}
	if len(lets.open) == 0 {
		lets.site = w.site
	}
	lets.UsedAt = pos
	use := lets.use(l, params, pos)
	maps.Copy(w.Uses, use.uses)
	for name := range use.reads {
		w.scope.Reads[name] = true
	}
	// A message about what a built-in let needs names the let, which is all that the author has written.
	if lets.BuiltIn[l.Name] == l {
		w.Uses[l.Name] = true
		w.noteUse(l.Name, pos)
	} else {
		for name := range use.named {
			w.noteUse(name, pos)
		}
	}
	if w.scope.looked != nil {
		maps.Copy(w.scope.looked, use.looked)
	}
	if len(args) == 0 {
		w.Lets[l.Name], _ = use.Value.(*plan.Expr)
	}
	callHelper(node, plan.LetHelper, slices.Concat([]ast.Node{&ast.ConstantNode{Value: &use.Let}, varsNode()}, args)...)
	return use.result
}

// A letUse is a let as checked for one place.
type letUse struct {
	plan.Let
	result lang.Type
	// uses, reads, named and looked are as in a Scope.
	uses, reads, named, looked map[string]bool
	// params and site are those of that place. Another place can share the result when its types are the same.
	params []lang.Type
	site   *Scope
}

func (u *letUse) fits(params []lang.Type, site *Scope) bool {
	for name := range u.looked {
		then, was := u.site.Names[name]
		if now, is := site.Names[name]; was != is || is && !reflect.DeepEqual(then, now) {
			return false
		}
	}
	return site.HasLine == u.site.HasLine && reflect.DeepEqual(params, u.params)
}

// use checks a let for ls.site, or returns the result from a recent place with the same types.
func (ls *Lets) use(l *Let, params []lang.Type, pos lang.Pos) *letUse {
	for _, earlier := range l.recent {
		if earlier.fits(params, ls.site) {
			return earlier
		}
	}
	u := &letUse{Let: plan.Let{Name: l.Name, Params: l.Params}, params: params, site: ls.site.Nested(), uses: map[string]bool{}, reads: map[string]bool{}, named: map[string]bool{}, looked: map[string]bool{}}
	scope := ls.site.Nested()
	scope.uses, scope.Reads, scope.named, scope.looked = u.uses, u.reads, u.named, u.looked
	for i, name := range l.Params {
		scope.Declare(name, params[i])
	}
	before := len(*scope.Problems)
	ls.open, ls.checked = append(ls.open, l.Name), ls.checked+1
	u.Value, u.result = l.Check(scope)
	ls.open, u.result.NeverNil = ls.open[:len(ls.open)-1], false

	problems := (*scope.Problems)[before:]
	if problems.FirstError() == nil {
		l.recent = append(l.recent[max(len(l.recent)-maxCachedUses, 0):], u)
	}
	for _, d := range problems {
		if len(ls.open) == 0 && (d.Check == checks.UnknownName || d.Check == checks.UnknownField) {
			d.Hint = strings.TrimSpace(fmt.Sprintf("%s This is for the use of %s on line %d.", d.Hint, l.Name, pos.Line))
		}
	}
	return u
}

// IsBuiltin reports whether expr itself has a function of this name.
func IsBuiltin(name string) bool {
	_, ok := builtin.Index[name]
	return ok
}
