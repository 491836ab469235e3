package check

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/spec/checks"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A target is a place that a step assigns to, such as state.files[e.path].
type target struct {
	node       *yamltree.Node
	root, name string
	parts      []part
	// takesNumber means that declaring it as 0 would do.
	takesNumber bool
}

// A part is a field's name, or else an expression in brackets.
type part struct {
	field string
	key   *plan.Expr
}

var (
	targetHead  = lazy.Regexp(`^(?:(state|saved)\.)?(\w+)`)
	targetField = lazy.Regexp(`^\.(\w+)`)
)

// target checks a place. It is nil after a problem.
func (c *checker) target(n *yamltree.Node, what string, takesNumber bool, scope *exprs.Scope) *target {
	if !c.expect(n, yamltree.Scalar, what) {
		return nil
	}
	head := targetHead().FindStringSubmatch(n.Text)
	if head == nil {
		return c.noPlace(n, what)
	}
	t := &target{node: n, root: head[1], name: head[2], takesNumber: takesNumber}
	for at := len(head[0]); at < len(n.Text); {
		rest := n.Text[at:]
		if field := targetField().FindStringSubmatch(rest); field != nil {
			t.parts, at = append(t.parts, part{field: field[1]}), at+len(field[0])
			continue
		}
		end := exprs.BracketLength(rest)
		if end < 0 {
			return c.noPlace(n, what)
		}
		t.parts, at = append(t.parts, part{key: exprs.CheckBare(n.Span().Slice(at+1, at+end-1), scope)}), at+end
	}
	if !c.checkTarget(t, scope) {
		return nil
	}
	if t.root != "" {
		c.uses("set "+t.root+"."+t.name, n.Pos)
	}
	if t.root == "saved" {
		c.needs(protocol.Load{}, protocol.Save{})
	}
	return t
}

func (c *checker) noPlace(n *yamltree.Node, what string) *target {
	d := c.Problems.Errorf(n.Pos, checks.BadPlace, "%s needs a place to keep the value, and this is none", what).
		Hintf("Write it like state.calls, saved.total or state.files[e.path].")
	if inner, ok := strings.CutPrefix(n.Text, "${{"); ok && strings.Count(inner, "}}") == 1 && strings.HasSuffix(inner, "}}") {
		d.Hintf("A place is written without ${{ }}.").Replace(n.Locate(0), n.Escape(n.Text), n.Escape(strings.TrimSpace(strings.TrimSuffix(inner, "}}"))))
	}
	return nil
}

func (c *checker) checkTarget(t *target, scope *exprs.Scope) bool {
	n := t.node
	_, isLocal := scope.Lookup(t.name)
	_, isKept := c.kept.first[t.root+"."+t.name]
	switch {
	case t.root != "" && !isKept:
		d := c.Problems.Errorf(n.Pos, checks.UnknownField, "%s has no field %q", t.root, t.name)
		d.Hint = scope.Explain(t.root + "." + t.name)
		if nearest, ok := prose.Nearest(t.root+"."+t.name, c.kept.names); ok {
			d.Hintf("Did you mean %s?", nearest).Replace(n.Locate(0), t.root+"."+t.name, nearest)
		} else if t.takesNumber && len(t.parts) == 0 {
			d.Undeclared = t.root + "." + t.name
		}
		return false
	case t.root != "":
		return true
	case (t.name == "e" || t.name == "result") && len(t.parts) > 0:
		c.Problems.Errorf(n.Pos, checks.BadPlace, "%s is not kept by the mod", t.name).Hintf("To change it, use rewrite.")
		return false
	}
	for _, root := range []string{"state", "saved"} {
		if _, ok := c.kept.first[root+"."+t.name]; ok && !isLocal {
			c.Namesakes = append(c.Namesakes, Namesake{n, root, t.name})
		}
	}
	if len(t.parts) > 0 && !isLocal {
		c.Problems.Errorf(n.Pos, checks.BadPlace, "%q means nothing here", t.name).Hintf("A place starts with state., saved., or a name that an earlier step has set.")
		return false
	}
	return c.checkLocal(t.name, n.Pos)
}

// store notes that a value of some type goes to the target.
func (c *checker) store(t *target, value lang.Type, scope *exprs.Scope) {
	full := t.root + "." + t.name
	current, isKnown := c.kept.first[full]
	if t.root == "" {
		current, isKnown = scope.Lookup(t.name)
	}
	for i, p := range slices.Backward(t.parts) {
		switch {
		case p.key == nil:
			value = lang.ObjectOf(value.Named(p.field, ""))
		case i == 0 && current.Kind == lang.List:
			value = lang.ListOf(value)
		default:
			value = lang.Type{Kind: lang.Object, Item: new(value), Taint: p.key.Type.DeepTaint()}
		}
	}
	isPlain := func(t lang.Type) bool { return t.Kind != lang.Unknown && t.Kind != lang.Nothing }
	switch {
	case isKnown && (t.root != "" || len(t.parts) > 0) && isPlain(current) && isPlain(value) && current.Kind != value.Kind:
		d := c.Problems.Errorf(t.node.Pos, checks.ExpressionType, "%s holds %s, and this would make it %s", strings.TrimPrefix(full, "."), current.Kind, value.Kind).
			Hintf("Give it a first value of the right kind, such as 0, \"\", false, [] or {}.")
		if current.Kind == lang.Number && value.Kind == lang.Text {
			d.Hintf("A sum stands inside ${{ … }}, and float(…) reads text as a number. To keep text there, let its first value be \"\".")
		} else if current.Kind == lang.Number && value.Kind == lang.List {
			d.Hintf("add appends to a list. To raise a number, use count, or set it to ${{ %s + … }}.", t.node.Text)
		}
	case t.root == "":
		declareLocal(scope, t.name, loosened(value))
	case value.DeepTaint()&lang.Secret != 0:
		c.exposesSecret(t.node.Pos)
	default:
		if earlier, ok := c.kept.assigned[full]; ok {
			value = value.Or(earlier)
		}
		c.kept.assigned[full] = value
	}
}

func (t *target) place() plan.Place {
	place := plan.Place{Text: t.node.Text, Root: t.root, Name: t.name}
	for _, p := range t.parts {
		if p.key == nil {
			place.Keys = append(place.Keys, plan.Const{Value: p.field})
		} else {
			place.Keys = append(place.Keys, p.key)
		}
	}
	return place
}

// holder checks a key of CounterForm or CollectionForm, which is given a value of some type.
func (c *checker) holder(n *yamltree.Node, what string, value lang.Type, scope *exprs.Scope) plan.Value {
	t := c.target(n, what, value.Kind == lang.Number, scope)
	if t == nil {
		return plan.Const{}
	}
	_, isLocal := scope.Lookup(t.name)
	if t.root == "" && !isLocal && value.Kind == lang.Number && !c.kept.has(t.name) {
		c.Problems.Warnf(n.Pos, checks.BadPlace, "%s by itself starts from 0 again each time the hook runs", t.name).
			Hintf("To keep counting, declare it under \"state:\" and write state.%s. To count within one run, set it to 0 first.", t.name)
	}
	c.store(t, value, scope)
	return t.place()
}

// places checks a key of PlacesForm.
func (c *checker) places(n *yamltree.Node, what string, scope *exprs.Scope) plan.Value {
	var all plan.Assignments
	for _, item := range n.Each() {
		if t := c.target(item, what, true, scope); t != nil && t.root == "" {
			c.Problems.Errorf(item.Pos, checks.BadPlace, "only state and saved have first values to go back to").Hintf("Use set.")
		} else if t != nil {
			all = append(all, plan.Assignment{Place: t.place()})
		}
	}
	if n.Kind == yamltree.List && len(n.Items) == 0 {
		c.Problems.Errorf(n.Pos, checks.MissingValue, "%s is empty", what)
	}
	return all
}

// assignments checks a key of AssignmentsForm.
func (c *checker) assignments(n *yamltree.Node, what string, scope *exprs.Scope) plan.Value {
	if n.Kind == yamltree.Scalar {
		c.Problems.Errorf(n.Pos, checks.WrongType, "%s needs places with their values, but this is only text", what).
			Hintf(`Put each on a line of its own beneath it, as in "state.ready: true".`)
		return plan.Const{}
	}
	c.expect(n, yamltree.Map, what)
	var all plan.Assignments
	for _, pair := range n.Pairs {
		if pair.Value.Kind == yamltree.Empty && pair.Value.Text == "" {
			c.Problems.Errorf(pair.Key.Pos, checks.MissingValue, "%s is given no value", pair.Key.Text).Hintf(`To empty it, write nil, or use reset.`)
		}
		value, valueType := c.data(pair.Value, scope)
		if t := c.target(pair.Key, what, true, scope); t != nil {
			c.store(t, valueType, scope)
			all = append(all, plan.Assignment{Place: t.place(), Value: value})
		}
	}
	return all
}
