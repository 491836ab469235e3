package check

import (
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/eval"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

// command checks a program and its arguments. A value is always one
// argument, except that a list standing alone gives one for each item.
func (c *checker) command(n *yamltree.Node, what string, scope *exprs.Scope) (plan.Value, lang.Type) {
	var words plan.Command
	if n.Kind == yamltree.List {
		for _, item := range n.Items {
			if c.expect(item, yamltree.Scalar, "an argument") {
				words = append(words, plan.Word{Template: exprs.CheckTemplate(item.Span(), scope)})
			}
		}
	} else if c.expect(n, yamltree.Scalar, what) {
		var err error
		words, err = eval.Words(exprs.CheckTemplate(n.Span(), scope))
		if err != nil {
			c.Problems.Errorf(n.Pos, checks.OpenQuote, "a quote in this command is never closed").
				Hintf("An apostrophe counts too: put double quotes around a word that has one.")
		}
	}
	c.Commands = append(c.Commands, Command{n, words})
	var taint lang.Taint
	for _, word := range words {
		taint |= word.Type().DeepTaint()
	}
	return words, lang.Type{Taint: taint}
}

var headerName = lazy.Regexp(`^[A-Za-z0-9_.-]+$`)

// variables checks a key of VariablesForm or HeadersForm.
func (c *checker) variables(n *yamltree.Node, form lang.Form, what string, scope *exprs.Scope) (plan.Value, lang.Type) {
	if !c.expect(n, yamltree.Map, what) {
		return plan.Const{}, lang.Type{}
	}
	for _, pair := range n.Pairs {
		if form == lang.VariablesForm {
			c.identifier(pair.Key, "a variable's name")
		} else if !headerName().MatchString(pair.Key.Text) {
			c.Problems.Errorf(pair.Key.Pos, checks.BadName, "a header's name may have only letters, digits and hyphens")
		}
	}
	fields, t := c.fields(n, func(n *yamltree.Node) (plan.Value, lang.Type) {
		return c.valueInForm(n, &lang.Key{Form: lang.TextForm}, "a value in "+what, scope)
	})
	return plan.Variables(fields), lang.Type{Taint: t.DeepTaint()}
}
