package compile

import (
	"maps"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A target is a place that a step assigns to, such as state.files[e.path].
type target struct {
	node       *yamltree.Node
	root, name string
	parts      []part
}

// A part is a field's name, or else an expression in brackets.
type part struct {
	field string
	key   *exprs.Expr
}

var (
	targetHead  = lazy.Regexp(`^(?:(state|saved)\.)?(\w+)`)
	targetField = lazy.Regexp(`^\.(\w+)`)
)

// target compiles a place. It is nil after a problem.
func (c *compiler) target(n *yamltree.Node, what string, scope *exprs.Scope) *target {
	if !c.expect(n, yamltree.Scalar, what) {
		return nil
	}
	head := targetHead().FindStringSubmatch(n.Text)
	if head == nil {
		return c.noPlace(n, what)
	}
	t := &target{node: n, root: head[1], name: head[2]}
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
		t.parts, at = append(t.parts, part{key: exprs.CompileBare(sourceOf(n).Slice(at+1, at+end-1), scope)}), at+end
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

func (c *compiler) noPlace(n *yamltree.Node, what string) *target {
	d := c.problems.Errorf(n.Pos, "bad-place", "%s needs a place to keep the value, and this is none", what).
		Hintf("Write it like state.calls, saved.total or state.files[e.path].")
	if inner, ok := strings.CutPrefix(n.Text, "${{"); ok && strings.Count(inner, "}}") == 1 && strings.HasSuffix(inner, "}}") {
		d.Hintf("A place is written without ${{ }}.").Replace(n.Locate(0), n.Spell(n.Text), n.Spell(strings.TrimSpace(strings.TrimSuffix(inner, "}}"))))
	}
	return nil
}

func (c *compiler) checkTarget(t *target, scope *exprs.Scope) bool {
	n := t.node
	_, isLocal := scope.Lookup(t.name)
	_, isKept := c.kept.first[t.root+"."+t.name]
	switch {
	case t.root != "" && !isKept:
		d := c.problems.Errorf(n.Pos, "unknown-field", "%s has no field %q", t.root, t.name)
		d.Hint = scope.Explain(t.root + "." + t.name)
		if nearest, ok := prose.Nearest(t.root+"."+t.name, c.kept.names); ok {
			d.Hintf("Did you mean %s?", nearest).Replace(n.Locate(0), t.root+"."+t.name, nearest)
		}
		return false
	case t.root != "":
		return true
	case (t.name == "e" || t.name == "result") && len(t.parts) > 0:
		c.problems.Errorf(n.Pos, "bad-place", "%s is not kept by the mod", t.name).Hintf("To change it, use rewrite.")
		return false
	}
	for _, root := range []string{"state", "saved"} {
		if _, ok := c.kept.first[root+"."+t.name]; ok && !isLocal {
			c.kept.namesakes = append(c.kept.namesakes, &target{node: n, root: root, name: t.name})
		}
	}
	if len(t.parts) > 0 && !isLocal {
		c.problems.Errorf(n.Pos, "bad-place", "%q means nothing here", t.name).Hintf("A place starts with state., saved., or a name that an earlier step has set.")
		return false
	}
	return c.checkLocal(t.name, n.Pos)
}

// checkNamesakes reports a plain name that nothing reads, where state or saved has the same one.
func (c *compiler) checkNamesakes() {
	for _, t := range c.kept.namesakes {
		isRead := func(read string) bool { return read == t.name || strings.HasPrefix(read, t.name+".") }
		if !slices.ContainsFunc(slices.Collect(maps.Keys(c.scope.Reads)), isRead) {
			c.problems.Errorf(t.node.Pos, "bad-place", "%s by itself lasts only for this hook, and is not %s.%[1]s", t.name, t.root).
				Hintf("Write %s.%s.", t.root, t.name).Replace(t.node.Locate(0), t.name, t.root+"."+t.name)
		}
	}
}

// store notes that a value of some type goes to the target.
func (c *compiler) store(t *target, value lang.Type, scope *exprs.Scope) {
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
		d := c.problems.Errorf(t.node.Pos, "expression-type", "%s holds %s, and this would make it %s", strings.TrimPrefix(full, "."), current.Kind, value.Kind).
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

// bind returns the place as one run of a step sees it.
func (t *target) bind(vars exprs.Vars) lang.Place {
	return lang.Place{Text: t.node.Text, Root: t.root, Name: t.name, Keys: func() ([]any, error) {
		keys := make([]any, len(t.parts))
		for i, p := range t.parts {
			var err error
			if keys[i] = p.field; p.key != nil {
				if keys[i], err = p.key.Eval(vars); err != nil {
					return nil, err
				}
			}
		}
		return keys, nil
	}}
}

// holder compiles a key of CounterForm or CollectionForm, which is given a value of some type.
func (c *compiler) holder(n *yamltree.Node, what string, value lang.Type, scope *exprs.Scope) Value {
	t := c.target(n, what, scope)
	if t == nil {
		return constant(nil)
	}
	_, isLocal := scope.Lookup(t.name)
	if t.root == "" && !isLocal && value.Kind == lang.Number && !c.kept.has(t.name) {
		c.problems.Warnf(n.Pos, "bad-place", "%s by itself starts from 0 again each time the hook runs", t.name).
			Hintf("To keep counting, declare it under \"state:\" and write state.%s. To count within one run, set it to 0 first.", t.name)
	}
	c.store(t, value, scope)
	return func(vars exprs.Vars) (any, error) { return t.bind(vars), nil }
}

// places compiles a key of PlacesForm.
func (c *compiler) places(n *yamltree.Node, what string, scope *exprs.Scope) Value {
	var targets []*target
	for _, item := range n.Each() {
		if t := c.target(item, what, scope); t != nil && t.root == "" {
			c.problems.Errorf(item.Pos, "bad-place", "only state and saved have first values to go back to").Hintf("Use set.")
		} else if t != nil {
			targets = append(targets, t)
		}
	}
	if n.Kind == yamltree.List && len(n.Items) == 0 {
		c.problems.Errorf(n.Pos, "missing-value", "%s is empty", what)
	}
	return assigning(targets, make([]Value, len(targets)))
}

// assignments compiles a key of AssignmentsForm.
func (c *compiler) assignments(n *yamltree.Node, what string, scope *exprs.Scope) Value {
	if n.Kind == yamltree.Scalar {
		c.problems.Errorf(n.Pos, "wrong-type", "%s needs places with their values, but this is only text", what).
			Hintf(`Put each on a line of its own beneath it, as in "state.ready: true".`)
		return constant(nil)
	}
	c.expect(n, yamltree.Map, what)
	var targets []*target
	var values []Value
	for _, pair := range n.Pairs {
		if pair.Value.Kind == yamltree.Empty && pair.Value.Text == "" {
			c.problems.Errorf(pair.Key.Pos, "missing-value", "%s is given no value", pair.Key.Text).Hintf(`To empty it, write nil, or use reset.`)
		}
		value, valueType := c.data(pair.Value, scope)
		if t := c.target(pair.Key, what, scope); t != nil {
			c.store(t, valueType, scope)
			targets, values = append(targets, t), append(values, value)
		}
	}
	return assigning(targets, values)
}

// assigning leaves each value to be worked out in its turn. A nil one stands for the first value.
func assigning(targets []*target, values []Value) Value {
	return func(vars exprs.Vars) (any, error) {
		all := make([]lang.Assignment, len(targets))
		for i, t := range targets {
			if all[i].Place = t.bind(vars); values[i] != nil {
				all[i].Value = func(any) (any, error) { return values[i](vars) }
			}
		}
		return all, nil
	}
}
