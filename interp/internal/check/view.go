package check

import (
	"maps"

	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

func (c *checker) views(root *yamltree.Node) {
	for _, pair := range c.entries(root, "views") {
		c.label(pair.Key, "a view's name")
		if c.group(pair.Value, spec.View, misplacedInView) {
			c.view(pair.Key, pair.Value)
		} else {
			c.define(lang.Pane, pair.Key.Text)
		}
	}
}

func misplacedInView(key string) string {
	if spec.FindPartKind(key) != nil {
		return key + ` belongs in a part, under "show:".`
	}
	return ""
}

func (c *checker) view(name, n *yamltree.Node) {
	v := &plan.View{
		Hook:    &plan.Hook{Hook: lang.Hook{ID: name.Text, Pos: name.Pos}},
		Band:    c.choice(n, spec.View, "in") == "band",
		Title:   plan.Const{Value: name.Text},
		Refresh: c.period(n, "refresh", shortestPeriod),
		Reads:   map[string]bool{},
	}
	c.uses("views", name.Pos)
	at := c.start(&Hook{Hook: v.Hook})
	if title := n.Get("title"); title != nil {
		v.Title = c.shown(title, lang.TextForm, "title", at.scope)
	}
	at.scope.Reads = v.Reads
	at.scope.Declare("view", lang.ObjectOf(lang.Number.Field("width", "How many columns it has.")))
	v.Conditions = c.conditions(n, at.scope)
	v.Show = c.parts(n.Get("show"), "show", at)
	maps.Copy(c.scope.Reads, v.Reads)

	c.Plan.Views = append(c.Plan.Views, v)
	c.needs(protocol.Redraw{})
	for _, event := range lang.Events() {
		if event.Is(lang.ChangesSession) && v.ReadsSession() {
			c.listen(event.Name)
		}
	}
	if v.Band {
		c.Plan.HasBand = true
	} else {
		c.Plan.Panes = append(c.Plan.Panes, v.ID)
		c.define(lang.Pane, v.ID)
	}
}

// shown checks text that a person or Claude gets to see.
func (c *checker) shown(n *yamltree.Node, form lang.Form, what string, scope *exprs.Scope) plan.Value {
	value, t := c.value(n, &lang.Key{Form: form}, what, scope)
	if t.DeepTaint()&lang.Secret != 0 {
		c.exposesSecret(n.Pos)
	}
	return value
}
