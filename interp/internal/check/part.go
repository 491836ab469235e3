package check

import (
	"slices"

	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/spec/checks"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

func (c *checker) parts(n *yamltree.Node, key string, at place) (parts []*plan.Part) {
	if n.Is(yamltree.Empty) || n.Is(yamltree.List) && len(n.Items) == 0 {
		c.Problems.Errorf(n.Pos, checks.MissingValue, "%s has no parts", key).Hintf(`List them beneath it, such as "- text: Hello".`)
		return nil
	}
	for _, item := range n.Each() {
		if item.Kind == yamltree.Scalar {
			d := c.Problems.Errorf(item.Pos, checks.WrongType, "a part of a view says what it is, but this is only text").Hintf(`Write it like "- text: Hello".`)
			if n.Kind == yamltree.List && item.Style == yamltree.Plain {
				d.Replace(item.Pos, "", "text: ")
			}
		} else if !c.isSwamped() && c.group(item, spec.Part, c.misplacedInPart) {
			parts = append(parts, c.part(item, at))
		}
	}
	return parts
}

func (c *checker) misplacedInPart(key string) string {
	if c.action(key) != nil {
		return "A view only shows things. Steps go under the do of a button."
	}
	if slices.ContainsFunc(spec.PartKinds, func(kind spec.PartKind) bool { return kind.Of != nil && kind.Of.Has(key) }) {
		return "It belongs to a button or link: indent it further."
	}
	return ""
}

func (c *checker) part(n *yamltree.Node, at place) *plan.Part {
	loop, endLoop := c.loop(n, at.scope)
	defer endLoop()
	part := &plan.Part{Pos: n.Pos, Loop: loop, Conditions: c.conditions(n, at.scope)}
	if kind := c.partKind(n); kind != nil {
		part.Kind = kind.Name
		c.partKeys(part, n, append([]spec.Key{kind.Key}, kind.Styles...), at)
	}
	return part
}

// partKeys checks those of the keys that a group has.
func (c *checker) partKeys(part *plan.Part, group *yamltree.Node, keys []spec.Key, at place) {
	for _, key := range keys {
		switch n := group.Get(key.Name); {
		case n == nil, n.Kind == yamltree.Empty && key.Name == "text":
		case key.Form == lang.PartsForm:
			part.Children = c.parts(n, key.Name, at)
		case key.Form == lang.KeysForm:
			misplaced := nowhere
			if key.Of.Has("do") {
				misplaced = c.misplacedInHook
			}
			if c.group(n, *key.Of, misplaced) {
				c.partKeys(part, n, key.Of.Keys, at)
			}
		case key.Form == lang.StepsForm:
			pressed := place{hook: &Hook{Hook: &plan.Hook{Hook: lang.Hook{Events: []*lang.Event{lang.Press}}}}, scope: at.scope.Nested(), conditional: true}
			pressed.scope.Reads = c.scope.Reads
			part.Do = c.steps(n, key.Name, pressed)
		default:
			part.Args = append(part.Args, c.drawn(n, key, at.scope))
		}
	}
}

// drawn checks a key whose value is shown, or says how.
func (c *checker) drawn(n *yamltree.Node, key spec.Key, scope *exprs.Scope) plan.Arg {
	before := len(*c.Problems)
	value := c.shown(n, key.Form, key.Name, scope)
	if len(*c.Problems) == before {
		if known, ok := c.known(n, value); ok {
			if err := key.Set(new(protocol.Node), lang.Format(known)); err != nil {
				c.wrongValue(n.Pos, key.Name, err)
			}
		}
	}
	return plan.Arg{Name: key.Name, Pos: n.Pos, Value: value}
}

// partKind finds the one key that says what a part is, or returns nil.
func (c *checker) partKind(n *yamltree.Node) (kind *spec.PartKind) {
	for _, pair := range n.Pairs {
		if another := spec.FindPartKind(pair.Key.Text); another != nil && kind != nil {
			c.Problems.Errorf(pair.Key.Pos, checks.TwoActions, "this part is already a %s", kind.Name).Hintf("Give each its own part, starting with a dash.")
		} else if another != nil {
			kind = another
		}
	}
	if kind == nil {
		if !hasUnknownKey(n, spec.Part) {
			c.Problems.Errorf(n.Pos, checks.MissingKey, "a part needs the key %s", prose.Or(spec.PartKindsWith("")))
		}
		return nil
	}
	for _, pair := range n.Pairs {
		if fits := spec.PartKindsWith(pair.Key.Text); fits != nil && pair.Key.Text != "" && !slices.Contains(fits, kind.Name) {
			c.Problems.Errorf(pair.Key.Pos, checks.MisplacedKey, "%s would do nothing beside %s", pair.Key.Text, kind.Name).Hintf("It goes beside %s.", prose.Or(fits))
		}
	}
	return kind
}
