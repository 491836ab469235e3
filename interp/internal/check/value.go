package check

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/eval"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

// value checks n, and reports a secret in it unless the key may have one. what names the key in a sentence.
func (c *checker) value(n *yamltree.Node, key *lang.Key, what string, scope *exprs.Scope) (plan.Value, lang.Type) {
	value, t := c.valueInForm(n, key, what, scope)
	if t.DeepTaint()&lang.Secret != 0 && !key.AllowSecret {
		c.reportSecret(n.Pos)
	}
	return value, t
}

// valueInForm checks n as the form of its key says.
func (c *checker) valueInForm(n *yamltree.Node, key *lang.Key, what string, scope *exprs.Scope) (plan.Value, lang.Type) {
	switch key.Form {
	case lang.ValueForm:
		return c.data(n, scope)
	case lang.CommandForm:
		return c.command(n, what, scope)
	case lang.VariablesForm, lang.HeadersForm:
		return c.variables(n, key.Form, what, scope)
	case lang.CounterForm:
		return c.accumulator(n, what, lang.Number.Type(), scope), lang.Type{}
	case lang.PlacesForm:
		return c.places(n, what, scope), lang.Type{}
	case lang.AssignmentsForm:
		return c.assignments(n, what, scope), lang.Type{}
	default:
	}
	if !c.expect(n, yamltree.Scalar, what) {
		return plan.Const{}, lang.Type{}
	}
	if key.Form == lang.ScriptForm {
		return plan.Const{Value: n.Text}, lang.Text.Type()
	}
	template := c.template(n, scope)
	if key.Asset != nil && len(template) > 0 {
		template = c.asset(n, template, key.Asset, scope)
	}
	if key.Form == lang.AddressForm {
		return plan.Address(template), template.Type()
	}
	if key.Form == lang.DurationForm && template.Type().Kind == lang.Number {
		c.Problems.Errorf(n.Pos, checks.WrongValue, "%s: this number needs a unit", what).Hintf("For seconds, write s right after the }}.")
	}
	return plan.Parsed{Template: template, Form: key.Form, AllowNone: key.AllowNone, Key: what, Pos: n.Pos}, template.Type()
}

// asset gives the full path of a file that may lie in the mod's folder.
func (c *checker) asset(n *yamltree.Node, name plan.Template, endings []string, scope *exprs.Scope) plan.Template {
	isRelative := name[0].Expr == nil && !paths.IsAbs(n.Text) && !strings.HasPrefix(n.Text, "~")
	if name.Constant() && !slices.Contains(endings, strings.ToLower(path.Ext(n.Text))) {
		c.Problems.Errorf(n.Pos, checks.WrongValue, "Claude Code takes only a %s file here", prose.Or(endings))
	} else if name.Constant() && isRelative {
		c.noteUse("asset: "+n.Text, n.Pos)
	}
	if !isRelative {
		return name
	}
	return append(exprs.CheckTemplate(scalarAt(n.Pos, "${{ mod.dir }}/").Span(), scope), name...)
}

func (c *checker) template(n *yamltree.Node, scope *exprs.Scope) plan.Template {
	c.Texts = append(c.Texts, Text{n, scope.Names})
	return exprs.CheckTemplate(n.Span(), scope)
}

// constantValue works out a value that has nothing filled in, and reports what is wrong with it. For any other, ok is false.
func (c *checker) constantValue(n *yamltree.Node, value plan.Value) (_ any, ok bool) {
	if parsed, ok := value.(plan.Parsed); !isConstant(n) || ok && !parsed.Constant() {
		return nil, false
	}
	known, err := eval.Value(value, nil)
	if err != nil {
		d := c.Problems.Errorf(n.Pos, checks.WrongValue, "%s", err)
		parsed, _ := value.(plan.Parsed)
		if number, err := strconv.ParseFloat(n.Text, 64); err == nil && number > 0 && parsed.Form == lang.DurationForm {
			d.Replace(n.Locate(0), n.Text, n.Text+"s").Guess()
		}
	}
	return known, true
}

func isConstant(n *yamltree.Node) bool {
	return !exprs.HasExpression(n.Text) &&
		!slices.ContainsFunc(n.Items, func(item *yamltree.Node) bool { return !isConstant(item) }) &&
		!slices.ContainsFunc(n.Pairs, func(pair yamltree.Pair) bool { return !isConstant(pair.Value) })
}

// data checks any YAML.
func (c *checker) data(n *yamltree.Node, scope *exprs.Scope) (plan.Value, lang.Type) {
	switch {
	case n.Kind == yamltree.List:
		items, itemType := make(plan.List, len(n.Items)), lang.Nothing.Type()
		for i, item := range n.Items {
			value, t := c.data(item, scope)
			items[i], itemType = value, itemType.Or(t)
		}
		return items, lang.ListOf(itemType)
	case n.Kind == yamltree.Map:
		fields, t := c.fields(n, func(n *yamltree.Node) (plan.Value, lang.Type) { return c.data(n, scope) })
		return plan.Object(fields), t
	case n.Kind != yamltree.Scalar:
		return plan.Const{}, lang.Nothing.Type()
	}
	template := c.template(n, scope)
	if n.Style == yamltree.Plain && template.Constant() {
		return plan.Const{Value: literal(n.Text)}, lang.KindOf(literal(n.Text)).Type()
	}
	return template, template.Type()
}

// literal types an unquoted scalar. It is a number only when it reads back the
// same, so that 1.10 and 007 lose nothing.
func literal(text string) any {
	switch text {
	case "true", "false":
		return text == "true"
	case "nil":
		return nil
	}
	number, err := strconv.ParseFloat(text, 64)
	if value := lang.Normalize(number); err == nil && lang.JSON(value) == text {
		return value
	}
	return text
}

// fields checks the values of a map, and returns them with the type of the whole.
func (c *checker) fields(n *yamltree.Node, check func(*yamltree.Node) (plan.Value, lang.Type)) ([]plan.Arg, lang.Type) {
	fields, object := make([]plan.Arg, len(n.Pairs)), lang.ObjectOf()
	for i, pair := range n.Pairs {
		if exprs.HasExpression(pair.Key.Text) {
			c.Problems.Errorf(pair.Key.Pos, checks.NotFilledIn, "${{ }} is not filled in inside a key")
		}
		value, t := check(pair.Value)
		fields[i] = plan.Arg{Name: pair.Key.Text, Pos: pair.Value.Pos, Value: value}
		object.Fields = append(object.Fields, t.Named(pair.Key.Text, ""))
	}
	return fields, object
}

// scalarAt makes up a value that the author has not had to write.
func scalarAt(pos lang.Pos, text string) *yamltree.Node {
	return &yamltree.Node{Kind: yamltree.Scalar, Pos: pos, Text: text}
}

func mapAt(pos lang.Pos, pairs ...yamltree.Pair) *yamltree.Node {
	return &yamltree.Node{Kind: yamltree.Map, Pos: pos, Pairs: pairs}
}
