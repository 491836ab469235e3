package exprs

import (
	"fmt"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/internal/prose"
	"github.com/modctl/modctl/interp/lang"
)

// name checks a name that is used as a whole.
func (w *walker) name(n *ast.IdentifierNode) lang.Type {
	t, ok := w.lookup(n)
	if ok && fetchedFromHost(n.Value) {
		w.errorf(n, "needs-field", "%s cannot be used as a whole", n.Value).
			Hintf("Name one part of it, as in env.HOME or session.cwd.")
	}
	w.scope.Reads[n.Value] = true
	return t
}

func (w *walker) lookup(n *ast.IdentifierNode) (lang.Type, bool) {
	t, ok := w.scope.Lookup(n.Value)
	if ok {
		return t, true
	}
	d := w.errorf(n, "unknown-name", "%q means nothing here", n.Value)
	event, _ := w.scope.Lookup("e")
	names := w.scope.sortedNames()
	_, isField := event.Lookup(n.Value)
	nearest, isSlip := prose.Nearest(n.Value, append([]string{"true", "false", "nil"}, names...))
	switch why := w.scope.Explain(n.Value); {
	case why != "":
		d.Hint = why
	case isField:
		d.Hintf("Did you mean e.%s?", n.Value)
	case isSlip:
		d.Hintf("Did you mean %s?", nearest)
	default:
		d.Hintf("If it is text, put it in quotes: \"%s\". The names here are %s.", n.Value, prose.And(names))
	}
	return t, false
}

// member checks a.b and a[b], and rewrites them to give nil instead of failing.
func (w *walker) member(node *ast.Node, n *ast.MemberNode) lang.Type {
	owner := n.Node.String()
	key, isLiteral := n.Property.(*ast.StringNode)
	root, onName := n.Node.(*ast.IdentifierNode)

	var t lang.Type
	if onName && isLiteral {
		t, _ = w.lookup(root)
		w.scope.Reads[root.Value+"."+key.Value] = true
	} else {
		t = w.walk(&n.Node)
	}

	field := lang.Field{Type: lang.Type{Taint: t.DeepTaint()}, NilWhenAbsent: true}
	if isLiteral {
		field = w.field(t, owner, key)
	} else if w.walk(&n.Property); t.Item != nil && len(t.Fields) == 0 {
		field.Type = t.Item.Tainted(t.Taint)
	}

	if onName && fetchedFromHost(root.Value) {
		callHelper(node, fetchHelper, hostNode(), &ast.StringNode{Value: root.Value}, n.Property)
		return field.Type
	}
	absent := emptyNode(field.Type.Kind)
	if absent == nil || field.NilWhenAbsent {
		absent = &ast.NilNode{}
	}
	callHelper(node, memberHelper, n.Node, n.Property, absent)
	return field.Type
}

// field finds what t has under key. owner is how t was written.
func (w *walker) field(t lang.Type, owner string, key *ast.StringNode) lang.Field {
	field, ok := t.Lookup(key.Value)
	switch {
	case ok && (field.Type.Kind == lang.Number || field.Type.Kind == lang.Switch):
		return field // An exit code gives away none of the text beside it.
	case ok:
	case t.Kind == lang.Unknown || t.Kind == lang.Nothing:
		field.NilWhenAbsent = true
	case t.Kind == lang.Object && t.Item != nil:
		field = lang.Field{Type: *t.Item, NilWhenAbsent: true}
	case t.Kind == lang.Object:
		w.errorf(key, "unknown-field", "%s has no field %q", owner, key.Value).Hint = w.fieldHint(t, owner, key.Value)
	default:
		d := w.errorf(key, "unknown-field", "%s is %s, which has no field %q", owner, t.Kind, key.Value)
		if key.Value == "length" || key.Value == "size" {
			d.Hintf("Write len(%s).", owner)
		}
	}
	field.Type.Taint |= t.Taint
	return field
}

func (w *walker) fieldHint(t lang.Type, owner, name string) string {
	if nearest, ok := prose.Nearest(name, t.FieldNames()); ok {
		return fmt.Sprintf("Did you mean %s.%s?", owner, nearest)
	}
	if why := w.scope.Explain(owner + "." + name); why != "" {
		return why
	}
	if len(t.Fields) == 0 {
		return ""
	}
	return fmt.Sprintf("It has %s.", prose.And(t.FieldNames()))
}
