package compile

import (
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/lang"
)

// command compiles a program and its arguments. A value is always one
// argument, except that a list standing alone gives one for each item.
func (c *compiler) command(n *yamltree.Node, what string, scope *exprs.Scope) (Value, lang.Type) {
	var words []exprs.Word
	if n.Kind == yamltree.List {
		for _, item := range n.Items {
			if c.expect(item, yamltree.Scalar, "an argument") {
				words = append(words, exprs.Word{Template: exprs.CompileTemplate(sourceOf(item), scope)})
			}
		}
	} else if c.expect(n, yamltree.Scalar, what) {
		var err error
		if words, err = exprs.CompileTemplate(sourceOf(n), scope).Words(); err != nil {
			c.problems.Errorf(n.Pos, "open-quote", "a quote in this command is never closed").
				Hintf("An apostrophe counts too: put double quotes around a word that has one.")
		}
	}

	c.checkShellSyntax(n, words)

	var taint lang.Taint
	values := make([]Value, len(words))
	for i, word := range words {
		values[i] = word.Eval
		taint |= word.Type().DeepTaint()
	}
	return func(vars exprs.Vars) (any, error) {
		results, err := evalAll(values, vars)
		argv := []string{}
		for i, result := range results {
			items, isList := lang.Items(result)
			if !isList || words[i].Quoted {
				items = []any{result}
			}
			for _, item := range items {
				argv = append(argv, lang.Format(item))
			}
		}
		return argv, err
	}, lang.Type{Taint: taint}
}

func (c *compiler) script(n *yamltree.Node) Value {
	if at := strings.Index(n.Text, "${{"); at >= 0 {
		c.problems.Errorf(n.Locate(at), "expression-in-shell", "${{ }} is not allowed in a shell script, where a value could be run as a command").
			Hintf("Put the value under env, as in \"FILE: ${{ e.file_path }}\", and write \"$FILE\" here.")
	}
	c.checkTypography(n)
	return constant(n.Text)
}

var headerName = lazy.Regexp(`^[A-Za-z0-9_.-]+$`)

// variables compiles a key of VariablesForm or HeadersForm.
func (c *compiler) variables(n *yamltree.Node, form lang.Form, what string, scope *exprs.Scope) (Value, lang.Type) {
	if !c.expect(n, yamltree.Map, what) {
		return constant(nil), lang.Type{}
	}
	for _, pair := range n.Pairs {
		if form == lang.VariablesForm {
			c.checkIdentifier(pair.Key, "a variable's name")
		} else if !headerName().MatchString(pair.Key.Text) {
			c.problems.Errorf(pair.Key.Pos, "bad-name", "a header's name may have only letters, digits and hyphens")
		}
	}
	var taint lang.Taint
	value := fields(c, n, func(n *yamltree.Node) Value {
		value, t := c.value(n, &lang.Key{Form: lang.TextForm}, "a value in "+what, scope)
		taint |= t.DeepTaint()
		return value
	}, lang.Format)
	return value, lang.Type{Taint: taint}
}
