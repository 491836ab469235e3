package compile

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/lang"
)

// reservedNames are those of the language's scope and of expr's syntax.
var reservedNames = []string{
	"e", "result", "trace", "options", "state", "saved", "env", "mod", "session", "view",
	"true", "false", "nil", "not", "and", "or", "in", "matches", "contains", "startsWith", "endsWith", "let", "if", "else",
}

// checkName reports a name that an author cannot give.
func (c *compiler) checkName(name string, pos lang.Pos) bool {
	c.checkIdentifier(&yamltree.Node{Text: name, Pos: pos}, "a name")
	if slices.Contains(reservedNames, name) {
		c.problems.Errorf(pos, "name-taken", "%q already has a meaning in the language", name).Hintf("Choose another name.")
		return false
	}
	return true
}

// checkLocal is checkName for a name that is given inside a hook or view.
func (c *compiler) checkLocal(name string, pos lang.Pos) bool {
	if l := c.scope.Lets.All[name]; l != nil {
		l.Used = true
		c.problems.Errorf(pos, "name-taken", "%q is the name of the let on line %d", name, l.Pos.Line).Hintf("Choose another name.")
		return false
	}
	return c.checkName(name, pos)
}

// declareLocal gives a name one more type, since the step that gives it may be skipped.
func declareLocal(scope *exprs.Scope, name string, t lang.Type) {
	if earlier, ok := scope.Lookup(name); ok {
		t = t.Or(earlier)
	}
	t.NeverNil = false
	scope.Declare(name, t)
}

var loopHead = lazy.Regexp(`^\s*(?:(\w+)\s*,\s*)?(\w+)\s+in\s+`)

// loop compiles the for of a step or node, and declares its names until end is called.
func (c *compiler) loop(group *yamltree.Node, scope *exprs.Scope) (_ *Loop, end func()) {
	n := group.Get("for")
	if n == nil || !c.expect(n, yamltree.Scalar, "for") {
		return nil, func() {}
	}
	head := loopHead().FindStringSubmatch(n.Text)
	if head == nil {
		c.problems.Errorf(n.Pos, "wrong-value", "for needs a name for each item, the word in, and the list").Hintf(`Write it like "for: file in state.files".`)
		return nil, func() {}
	}
	src := sourceOf(n).Slice(len(head[0]), len(n.Text))
	loop := &Loop{Key: head[1], Item: head[2], Over: exprs.CompileBare(src, scope)}
	over := loop.Over.Type
	key, item := lang.Type{Taint: over.DeepTaint()}, exprs.ItemOf(over)
	switch over.Kind {
	case lang.List:
		key = lang.Number.Type()
	case lang.Object:
		if key, item = lang.Text.Type().Tainted(over.Taint), exprs.FieldOf(over); loop.Key == "" {
			item = key
		}
	case lang.Unknown, lang.Nothing:
	default:
		c.problems.Errorf(src.Locate(0), "expression-type", "for needs a list, but this is %s", over.Kind).
			Hintf(`For the lines of a text, write split(…, "\n"). To count, write 1..5.`)
	}
	var ends []func()
	for i, name := range []string{loop.Key, loop.Item} {
		if name != "" && c.checkLocal(name, n.Locate(strings.Index(n.Text, name))) {
			ends = append(ends, scope.Borrow(name, []lang.Type{key, item}[i]))
		}
	}
	return loop, func() {
		for _, end := range slices.Backward(ends) {
			end()
		}
	}
}

// things are what one step names and another refers to, by kind.
type things struct {
	defined map[string][]string
	// open has the kinds of which one gets its name only when the mod runs.
	open       []string
	references []reference
}

type reference struct {
	kind string
	name *yamltree.Node
}

func (t *things) define(kind, name string) {
	if exprs.HasExpression(name) {
		t.open = append(t.open, kind)
		return
	}
	if t.defined == nil {
		t.defined = map[string][]string{}
	}
	t.defined[kind] = append(t.defined[kind], name)
}

// checkReferences reports what is named but not there, and what is there but never named.
func (c *compiler) checkReferences() {
	named := map[string]bool{}
	for _, r := range c.things.references {
		known := c.things.defined[r.kind]
		if exprs.HasExpression(r.name.Text) {
			named[r.kind] = true
		} else if !slices.Contains(known, r.name.Text) && !slices.Contains(c.things.open, r.kind) {
			r.name.Text = c.unknownThing(r.name, r.kind, known)
		}
		named[r.kind+" "+r.name.Text] = true
	}
	if c.problems.FirstError() != nil {
		return // What looks unused may be named in a part that could not be read.
	}
	for _, v := range c.mod.Views {
		if !v.Band && !named[lang.Pane] && !named[lang.Pane+" "+v.ID] {
			c.problems.Warnf(v.Pos, "unused", "no step opens the pane %s, so nobody would see it", v.ID).
				Hintf(`Add a command with the step "open: %s". To show it above the prompt all the time, write "in: band".`, v.ID)
		}
	}
	c.checkUnused()
}

// unknownThing reports a name, and returns the one that was probably meant.
func (c *compiler) unknownThing(n *yamltree.Node, kind string, known []string) string {
	d := c.problems.Errorf(n.Pos, "unknown-name", "this mod has no %s named %q", kind, n.Text)
	nearest, isSlip := prose.Nearest(n.Text, known)
	switch {
	case isSlip:
		d.Hintf("Did you mean %s?", nearest).Replace(n.Locate(0), n.Text, nearest)
	case len(known) > 0:
		d.Hintf("It has %s.", prose.And(slices.Compact(slices.Sorted(slices.Values(known)))))
	default:
		d.Hint = map[string]string{
			lang.Pane: `Declare it under "views:". A band is always there, and needs no opening.`,
			stepGroup: `Declare it under "steps:". An action needs a colon and a value, as in "toast: Hello".`,
			"program": `Give a spawn this name as its id.`,
		}[kind]
	}
	return nearest
}
