package compile

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/lang"
)

// value compiles n in its key's form. what names the key in a sentence.
func (c *compiler) value(n *yamltree.Node, key *lang.Key, what string, scope *exprs.Scope) (Value, lang.Type) {
	switch key.Form {
	case lang.ValueForm:
		return c.data(n, scope)
	case lang.CommandForm:
		return c.command(n, what, scope)
	case lang.VariablesForm, lang.HeadersForm:
		return c.variables(n, key.Form, what, scope)
	case lang.CounterForm:
		return c.holder(n, what, lang.Number.Type(), scope), lang.Type{}
	case lang.PlacesForm:
		return c.places(n, what, scope), lang.Type{}
	case lang.AssignmentsForm:
		return c.assignments(n, what, scope), lang.Type{}
	default:
	}
	if !c.expect(n, yamltree.Scalar, what) {
		return constant(nil), lang.Type{}
	}
	if key.Form == lang.ScriptForm {
		return c.script(n), lang.Text.Type()
	}
	template := exprs.CompileTemplate(sourceOf(n), scope)
	c.checkMeant(n, scope)
	if key.Form == lang.AddressForm {
		return template.Address, template.Type()
	}
	if key.Form == lang.DurationForm && template.Type().Kind == lang.Number {
		c.problems.Errorf(n.Pos, "wrong-value", "%s: this number needs a unit", what).Hintf("For seconds, write s right after the }}.")
	}
	return func(vars exprs.Vars) (any, error) {
		value, err := template.Eval(vars)
		if err != nil {
			return nil, err
		}
		if value, err = convert(value, key); err != nil {
			return nil, &exprs.Error{Pos: n.Pos, Message: fmt.Sprintf("%s: %s", what, err)}
		}
		return value, nil
	}, template.Type()
}

// known works out a value that has nothing filled in, and reports what is wrong with it.
func (c *compiler) known(n *yamltree.Node, form lang.Form, value Value) (_ any, ok bool) {
	if !isConstant(n) {
		return nil, false
	}
	known, err := value(nil)
	if err != nil {
		d := c.problems.Errorf(n.Pos, "wrong-value", "%s", err)
		if number, err := strconv.ParseFloat(n.Text, 64); err == nil && number > 0 && form == lang.DurationForm {
			d.Replace(n.Locate(0), n.Text, n.Text+"s").Guess()
		}
	}
	return known, true
}

func convert(value any, key *lang.Key) (any, error) {
	text := lang.Format(value)
	unlimited := key.AllowNone && isNone(text)
	switch {
	case key.Form == lang.DurationForm && unlimited:
		return time.Duration(lang.Unlimited), nil
	case key.Form == lang.DurationForm:
		return lang.ParseDuration(text)
	case key.Form == lang.CountForm && unlimited:
		return lang.Unlimited, nil
	case key.Form == lang.CountForm:
		return parseCount(text)
	case key.Form == lang.SizeForm:
		return parseSize(text)
	case key.Form == lang.SwitchForm:
		return parseSwitch(text)
	}
	return text, nil
}

func constant(value any) Value { return func(exprs.Vars) (any, error) { return value, nil } }

func isConstant(n *yamltree.Node) bool {
	return !exprs.HasExpression(n.Text) &&
		!slices.ContainsFunc(n.Items, func(item *yamltree.Node) bool { return !isConstant(item) }) &&
		!slices.ContainsFunc(n.Pairs, func(pair yamltree.Pair) bool { return !isConstant(pair.Value) })
}

// data compiles any YAML.
func (c *compiler) data(n *yamltree.Node, scope *exprs.Scope) (Value, lang.Type) {
	var types []lang.Type
	part := func(n *yamltree.Node) Value {
		value, t := c.data(n, scope)
		types = append(types, t)
		return value
	}
	switch {
	case n.Kind == yamltree.List:
		items, itemType := make([]Value, len(n.Items)), lang.Nothing.Type()
		for i, item := range n.Items {
			items[i] = part(item)
			itemType = itemType.Or(types[i])
		}
		return func(vars exprs.Vars) (any, error) { return evalAll(items, vars) }, lang.ListOf(itemType)
	case n.Kind == yamltree.Map:
		object, t := fields(c, n, part, func(value any) any { return value }), lang.ObjectOf()
		for i, pair := range n.Pairs {
			t.Fields = append(t.Fields, types[i].Named(pair.Key.Text, ""))
		}
		return object, t
	case n.Kind != yamltree.Scalar:
		return constant(nil), lang.Nothing.Type()
	}
	template := exprs.CompileTemplate(sourceOf(n), scope)
	c.checkMeant(n, scope)
	if n.Style == yamltree.Plain && template.Constant() {
		return constant(literal(n.Text)), lang.KindOf(literal(n.Text)).Type()
	}
	return template.Eval, template.Type()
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

func evalAll(values []Value, vars exprs.Vars) ([]any, error) {
	results := make([]any, len(values))
	for i, value := range values {
		var err error
		if results[i], err = value(vars); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// fields compiles a map's values, and gives a map of what finish makes of each.
func fields[T any](c *compiler, n *yamltree.Node, compile func(*yamltree.Node) Value, finish func(any) T) Value {
	values := make([]Value, len(n.Pairs))
	for i, pair := range n.Pairs {
		if exprs.HasExpression(pair.Key.Text) {
			c.problems.Errorf(pair.Key.Pos, "not-filled-in", "${{ }} is not filled in inside a key")
		}
		values[i] = compile(pair.Value)
	}
	return func(vars exprs.Vars) (any, error) {
		results, err := evalAll(values, vars)
		object := make(map[string]T, len(results))
		for i, result := range results {
			object[n.Pairs[i].Key.Text] = finish(result)
		}
		return object, err
	}
}
