package compile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// WorldEvents are those after which what a view reads from the host may have changed.
var WorldEvents = []string{"classic.SessionStart", "session.measure", "tool.call", "turn.complete"}

// ReadsWorld reports whether the view reads anything that the engine does not change itself.
func (v *View) ReadsWorld() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(v.Reads)), func(name string) bool {
		return strings.HasPrefix(name, "session.") || strings.HasPrefix(name, "saved")
	})
}

func (c *compiler) views(root *yamltree.Node) {
	for _, pair := range c.entries(root, "views") {
		c.checkLabel(pair.Key, "a view's name")
		if c.group(pair.Value, spec.View, misplacedInView) {
			c.view(pair.Key, pair.Value)
		} else {
			c.things.define(lang.Pane, pair.Key.Text)
		}
	}
}

func misplacedInView(key string) string {
	if slices.Contains(spec.NodeKinds, key) {
		return key + ` belongs in a part, under "show:".`
	}
	return ""
}

func (c *compiler) view(name, n *yamltree.Node) {
	v := &View{
		Hook:    &Hook{Hook: lang.Hook{ID: name.Text, Pos: name.Pos}},
		Band:    c.choice(n, spec.View, "in") == "band",
		Title:   constant(name.Text),
		Refresh: c.period(n, "refresh", shortestPeriod),
		Reads:   map[string]bool{},
	}
	c.uses("views", name.Pos)
	at := c.start(v.Hook)
	if title := n.Get("title"); title != nil {
		v.Title = c.shownText(title, "title", at.scope)
	}
	at.scope.Reads = v.Reads
	at.scope.Declare("view", lang.ObjectOf(lang.Number.Field("width", "How many columns it has.")))
	v.Conditions = c.conditions(n, at.scope)
	if show := n.Get("show"); show != nil {
		v.Show = c.nodes(show, "show", at)
	}
	maps.Copy(c.scope.Reads, v.Reads)

	c.mod.Views = append(c.mod.Views, v)
	c.needs(protocol.Redraw{})
	if v.ReadsWorld() {
		c.listen(WorldEvents...)
	}
	if c.mod.HasBand = c.mod.HasBand || v.Band; !v.Band {
		c.mod.Panes = append(c.mod.Panes, v.ID)
		c.things.define(lang.Pane, v.ID)
	}
}

// shownText compiles text that a person or Claude gets to see.
func (c *compiler) shownText(n *yamltree.Node, key string, scope *exprs.Scope) Value {
	return c.shown(n, &lang.Key{Form: lang.TextForm}, key, scope)
}

func (c *compiler) shown(n *yamltree.Node, key *lang.Key, what string, scope *exprs.Scope) Value {
	value, t := c.value(n, key, what, scope)
	if t.DeepTaint()&lang.Secret != 0 {
		c.exposesSecret(n.Pos)
	}
	return value
}

func (c *compiler) nodes(n *yamltree.Node, key string, at place) (nodes []*Node) {
	if n.Kind == yamltree.Empty || n.Kind == yamltree.List && len(n.Items) == 0 {
		c.problems.Errorf(n.Pos, "missing-value", "%s has no parts", key).Hintf(`List them beneath it, such as "- text: Hello".`)
		return nil
	}
	for _, item := range n.Each() {
		if item.Kind == yamltree.Scalar {
			d := c.problems.Errorf(item.Pos, "wrong-type", "a part of a view says what it is, but this is only text").Hintf(`Write it like "- text: Hello".`)
			if n.Kind == yamltree.List && item.Style == yamltree.Plain {
				d.Replace(item.Pos, "", "text: ")
			}
		} else if !c.isSwamped() && c.group(item, spec.Node, c.misplacedInNode) {
			nodes = append(nodes, c.node(item, at))
		}
	}
	return nodes
}

func (c *compiler) misplacedInNode(key string) string {
	switch {
	case c.action(key) != nil:
		return "A view only shows things. Steps go under the do of a button."
	case spec.Button.Has(key) || spec.Link.Has(key):
		return "It belongs to a button or link: indent it further."
	}
	return ""
}

func (c *compiler) node(n *yamltree.Node, at place) *Node {
	loop, endLoop := c.loop(n, at.scope)
	defer endLoop()
	node := &Node{Pos: n.Pos, Loop: loop, Conditions: c.conditions(n, at.scope)}
	kind := c.nodeKind(n)
	var looks []look
	add := func(group *yamltree.Node, keys ...string) {
		for _, key := range keys {
			if given := group.Get(key); given != nil && (given.Kind != yamltree.Empty || key != "text") {
				looks = append(looks, c.look(given, key, at.scope))
			}
		}
	}
	switch value := n.Get(kind); {
	case kind == "text":
		add(n, "text", "color", "bold", "dim", "wrap")
	case kind == "row" || kind == "column":
		add(n, "border", "gap")
		node.Children = c.nodes(value, kind, at)
	case kind == "link" && c.group(value, spec.Link, nowhere):
		add(value, "label", "url")
	case kind == "button" && c.group(value, spec.Button, c.misplacedInHook):
		if add(value, "label", "key"); value.Get("do") != nil {
			pressed := place{hook: &Hook{Hook: lang.Hook{Events: []*lang.Event{lang.Press}}}, scope: at.scope.Nested(), conditional: true}
			pressed.scope.Reads = c.scope.Reads
			node.Do = c.steps(value.Get("do"), "do", pressed)
		}
	}
	node.Draw = func(vars exprs.Vars) (protocol.Node, error) {
		drawn := protocol.Node{Kind: kind}
		for _, apply := range looks {
			if err := apply(&drawn, vars); err != nil {
				return drawn, err
			}
		}
		drawn.Text = cmp.Or(drawn.Text, drawn.URL)
		return drawn, nil
	}
	return node
}

// nodeKind finds the one key that says what a node is, or returns "".
func (c *compiler) nodeKind(n *yamltree.Node) (kind string) {
	for _, pair := range n.Pairs {
		if key := pair.Key.Text; slices.Contains(spec.NodeKinds, key) && kind != "" {
			c.problems.Errorf(pair.Key.Pos, "two-actions", "this part is already a %s", kind).Hintf("Give each its own part, starting with a dash.")
		} else if slices.Contains(spec.NodeKinds, key) {
			kind = key
		}
	}
	if kind == "" && !slices.ContainsFunc(n.Pairs, func(p yamltree.Pair) bool { return !spec.Node.Has(p.Key.Text) }) {
		c.problems.Errorf(n.Pos, "missing-key", "a part needs the key %s", prose.Or(spec.NodeKinds))
	}
	for _, pair := range n.Pairs {
		if fits := spec.NodeStyles[pair.Key.Text]; fits != nil && kind != "" && !slices.Contains(fits, kind) {
			c.problems.Errorf(pair.Key.Pos, "misplaced-key", "%s would do nothing beside %s", pair.Key.Text, kind).Hintf("It goes beside %s.", prose.Or(fits))
		}
	}
	return kind
}
