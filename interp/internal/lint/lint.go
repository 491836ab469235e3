// Package lint finds the mistakes in a mod that would run, but not as its author thinks.
// Each rule is one file, which registers it.
package lint

import (
	"slices"

	"github.com/modctl/modctl/interp/internal/check"
	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
)

// A rule reports one kind of mistake.
type rule func(pass)

// Final rules need a whole plan, so they run only when there is no error.
var rules, finalRules []rule

func register(some ...rule) { rules = append(rules, some...) }
func registerFinal(r rule)  { finalRules = append(finalRules, r) }

// each makes a rule of a function that looks at one element of a list.
func each[T any](list func(pass) []T, visit func(pass, T)) rule {
	return func(p pass) {
		for _, element := range list(p) {
			visit(p, element)
		}
	}
}

func hooks(p pass) []*check.Hook          { return p.Hooks }
func steps(p pass) []check.Step           { return p.Steps }
func args(p pass) []check.Arg             { return p.Args }
func commands(p pass) []check.Command     { return p.Commands }
func conditions(p pass) []plan.Conditions { return p.Conditions }
func texts(p pass) []check.Text           { return p.Texts }
func literals(p pass) []exprs.LoggedText  { return p.Literals }

func filterItems(p pass) (items []check.Item) {
	for _, h := range p.Hooks {
		items = append(items, h.Items...)
	}
	return items
}

// Lint adds to the problems of a result.
func Lint(result *check.Result) {
	apply(rules, result)
	if result.Problems.FirstError() == nil {
		apply(finalRules, result)
	}
}

func apply(some []rule, result *check.Result) {
	for _, r := range some {
		if len(*result.Problems) < lang.MaxProblems {
			r(pass{result, result.Problems})
		}
	}
}

// A pass is what a rule reads, and where it reports.
type pass struct {
	*check.Result
	*lang.Diagnostics
}

// readAt finds the last place at which a hook reads a name.
func (p pass) readAt(h *check.Hook, name string) (lang.Pos, bool) {
	index := slices.Index(p.Plan.Chain, h.Hook)
	for _, use := range slices.Backward(p.Plan.Uses) {
		if use.Hook == index && use.Name == name {
			return use.Pos, true
		}
	}
	return lang.Pos{}, false
}
