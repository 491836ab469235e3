package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

const (
	stepGroup = "group of steps"
	// maxSteps keeps named steps that double each other from filling the memory.
	maxSteps = 50_000
)

var letHead = lazy.Regexp(`^([^()]*)\(([^()]*)\)$`)

func (c *checker) lets(root *yamltree.Node) {
	all := map[string]*exprs.Let{}
	for _, pair := range c.entries(root, "let") {
		l := &exprs.Let{Name: pair.Key.Text, Pos: pair.Key.Pos, Check: func(scope *exprs.Scope) (plan.Value, lang.Type) { return c.letBody(pair.Value, scope) }}
		if head := letHead().FindStringSubmatch(l.Name); head != nil {
			l.Name = strings.TrimSpace(head[1])
			l.Params = strings.FieldsFunc(head[2], func(r rune) bool { return r == ',' || r == ' ' })
		}
		for _, name := range append([]string{l.Name}, l.Params...) {
			c.checkName(name, l.Pos)
		}
		if all[l.Name] != nil || l.Params != nil && exprs.IsBuiltin(l.Name) {
			c.Problems.Errorf(l.Pos, checks.NameTaken, "there is already a function or let named %q", l.Name).Hintf("Choose another name.")
		}
		if pair.Value.Kind == yamltree.Empty {
			c.expect(pair.Value, yamltree.Scalar, l.Name)
		}
		all[l.Name] = l
	}
	c.scope.Lets.All = all
}

// letBody reads a let as an expression. One with ${{ }} in it is text instead, and a list or group is data.
func (c *checker) letBody(n *yamltree.Node, scope *exprs.Scope) (plan.Value, lang.Type) {
	if n.Kind != yamltree.Scalar {
		return c.data(n, scope)
	}
	if exprs.HasExpression(n.Text) {
		template := exprs.CheckTemplate(n.Span(), scope)
		if only := template.Only(); only != nil {
			return only, only.Type
		}
		return template, template.Type()
	}
	before := len(*scope.Problems)
	e := exprs.Check(n.Span(), scope)
	isQuoted := n.Style == yamltree.SingleQuoted || n.Style == yamltree.DoubleQuoted
	if d := (*scope.Problems)[before:].FirstError(); d != nil && d.Fix == nil && isQuoted && !strings.ContainsAny(n.Text, `"'(?`) {
		d.Hintf(`A let is an expression, and YAML takes its outer quotes away. For plain text, write '"%s"'.`, n.Text)
	}
	return e, e.Type
}

// groups are the entries of steps. Each is checked anew where it is run, with the names of that place.
type groups struct {
	named map[string]yamltree.Pair
	used  map[string]bool
	// open lists the ones being checked, outermost first.
	open    []string
	checked int
}

func (c *checker) namedSteps(root *yamltree.Node) {
	c.groups = groups{named: map[string]yamltree.Pair{}, used: map[string]bool{}}
	if n := root.Get("steps"); n != nil && n.Kind == yamltree.List {
		c.Problems.Errorf(n.Pos, checks.WrongType, "steps holds named groups of steps, and this list has no name").
			Hintf(`Steps that should run go under "do:" in a hook.`)
		return
	}
	for _, pair := range c.entries(root, "steps") {
		c.label(pair.Key, "the name of a "+stepGroup)
		c.groups.named[pair.Key.Text] = pair
	}
}

func (c *checker) namedGroup(name *yamltree.Node, at place) []*plan.Step {
	g, open := c.groups.named[name.Text], c.groups.open
	switch {
	case g.Key == nil:
		c.undefined(name, stepGroup, slices.Sorted(maps.Keys(c.groups.named)))
		return nil
	case slices.Contains(open, name.Text):
		c.Problems.Errorf(name.Pos, checks.Recursion, "%s runs itself: %s", name.Text, strings.Join(append(open[slices.Index(open, name.Text):], name.Text), " → "))
		return nil
	case c.groups.checked > maxSteps:
		c.Problems.Errorf(name.Pos, checks.TooLarge, "this mod comes to more than the limit of %d steps, counting each use of named steps", maxSteps)
		return nil
	}
	c.groups.used[name.Text], c.groups.open = true, append(c.groups.open, name.Text)
	defer func() { c.groups.open = open }()
	return c.steps(g.Value, name.Text, at)
}
