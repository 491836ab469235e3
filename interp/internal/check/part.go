package check

import (
	"slices"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

func (c *checker) parts(n *yamltree.Node, key string, isInRow bool, at place) (parts []*plan.Part) {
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
		} else if !c.hasTooManyProblems() && c.group(item, spec.Part, c.misplacedInPart) {
			if item.Get("optional") != nil && !isInRow {
				c.Problems.Errorf(item.KeyPos("optional"), checks.MisplacedKey, "optional would do nothing outside a row").Hintf(`Put the parts that share a line under "row:".`)
			}
			parts = append(parts, c.part(item, isInRow, at))
		}
	}
	return parts
}

func (c *checker) misplacedInPart(key string) string {
	if c.action(key) != nil {
		return "A view only shows things. Steps go under the do of a button, an input or a select."
	}
	var owners []string
	for _, kind := range spec.PartKinds {
		if kind.Of != nil && kind.Of.Has(key) {
			owners = append(owners, kind.Name)
		}
	}
	if owners != nil {
		return "It belongs to " + prose.Or(owners) + ": indent it further."
	}
	return ""
}

func (c *checker) part(n *yamltree.Node, isInRow bool, at place) *plan.Part {
	loop, endLoop := c.loop(n, at.scope)
	defer endLoop()
	c.keepSpot(n, false, at)
	part := &plan.Part{Pos: n.Pos, Loop: loop, Conditions: c.conditions(n, at.scope)}
	if kind := c.partKind(n); kind != nil {
		part.Kind = kind.Name
		c.checkFit(kind, n, at.viewSite)
		if kind.Name == "original" {
			c.originalChanges(part, n.Get("original"), at)
		} else {
			c.partKeys(part, n, []spec.Key{kind.Key}, at)
		}
		c.partKeys(part, n, kind.Styles, at)
	}
	switch others := n.Get("else"); {
	case others == nil:
	case n.Get("when") == nil && n.Get("unless") == nil:
		c.Problems.Errorf(n.KeyPos("else"), checks.MisplacedKey, "else needs when or unless beside it in the same part")
	default:
		part.Else = c.parts(others, "else", isInRow, at)
	}
	return part
}

// originalChanges checks the texts that a view changes in what Claude Code draws.
func (c *checker) originalChanges(part *plan.Part, n *yamltree.Node, at place) {
	site := at.viewSite
	for _, pair := range n.Pairs {
		if site.Changes == nil {
			c.Problems.Errorf(pair.Key.Pos, checks.MisplacedKey, "the original in %s has no text that a view can change", site.Name).Hintf(`Write "original: true", with your own parts beside it.`)
			return
		} else if !slices.Contains(site.Changes, pair.Key.Text) {
			c.unknownKey(n, pair.Key, "the original in "+site.Name, site.Changes, "")
		}
	}
	if n.Pairs != nil {
		texts, _ := c.fields(n, func(text *yamltree.Node) (plan.Value, lang.Type) {
			return c.value(text, &lang.Key{Form: lang.TextForm}, "a text of original", at.scope)
		})
		part.Args = append(part.Args, plan.Arg{Name: "original", Pos: n.Pos, Value: plan.Variables(texts)})
	}
}

// checkFit reports a part that Claude Code would not draw in this place, and notes what the others need.
func (c *checker) checkFit(kind *spec.PartKind, n *yamltree.Node, site spec.Site) {
	pos := n.KeyPos(kind.Name)
	c.noteUse("part: "+kind.Name, pos)
	switch {
	case kind.Name == "original" && site.IsOwn():
		c.Problems.Errorf(pos, checks.MisplacedKey, "nothing would have stood in a %s, so there is no original", site.Name).Hintf(`It is for a view with a line such as "in: tool-call".`)
	case (kind.Name == "row" || kind.Name == "column") && n.Get("color") != nil && n.Get("border") == nil:
		c.Problems.Errorf(n.KeyPos("color"), checks.MisplacedKey, "color would do nothing beside %s without a border", kind.Name).Hintf("Give each text its own color.")
	case kind.Name == "original" && n.Get("original").Pairs == nil && !c.flag(n, "original"):
		c.Problems.Errorf(pos, checks.WrongValue, "original can only be true").Hintf("To leave it out, remove the part or give it a when.")
	case (kind.Name == "input" || kind.Name == "select") && !site.IsOwn(), (kind.Name == "button" || kind.Name == "image") && site.Name == spec.Permission:
		c.Problems.Errorf(pos, checks.MisplacedKey, "Claude Code takes no %s in %s", kind.Name, site.Name).Hintf("Put it in a pane or the band.")
	case kind.Name == "image":
		c.needs(protocol.Picture{})
		c.reads("session.cwd")
	}
	for _, style := range spec.LayoutStyles {
		if n.Get(style.Name) == nil {
			continue
		}
		c.noteUse("layout", pos)
		if site.Name == spec.Permission && (style.Name == "width" || style.Name == "grow") {
			c.Problems.Errorf(n.KeyPos(style.Name), checks.MisplacedKey, "Claude Code takes no %s above the permission dialog", style.Name)
		}
	}
}

// partKeys checks those of the keys that a group has.
func (c *checker) partKeys(part *plan.Part, group *yamltree.Node, keys []spec.Key, at place) {
	for _, key := range keys {
		switch n := group.Get(key.Name); {
		case n == nil, n.Kind == yamltree.Empty && key.Name == "text":
		case key.Of == &spec.Cell:
			part.Children = c.cells(n, at)
		case key.Form == lang.PartsForm:
			part.Children = c.parts(n, key.Name, key.Name == "row", at)
		case key.Form == lang.NamedPartsForm:
			part.Children = c.tableRows(group, at)
		case key.Form == lang.KeysForm && key.Of.Short() != nil && (n.Kind == yamltree.Scalar || n.Kind == yamltree.List):
			part.Args = append(part.Args, c.drawnArg(n, *key.Of.Short(), at.scope))
		case key.Form == lang.KeysForm:
			misplaced := noHint
			if key.Of.Has("do") {
				misplaced = c.misplacedInHook
			}
			if c.group(n, *key.Of, misplaced) {
				c.partKeys(part, n, key.Of.Keys, at)
			}
		case key.Form == lang.StepsForm:
			inner := at.snapshot()
			if part.Kind != "button" {
				inner.scope.Declare("value", valueOf(part))
			}
			part.Do = c.viewSteps(n, key.Name, lang.Press, inner)
		case key.Set != nil:
			part.Args = append(part.Args, c.drawnArg(n, key, at.scope))
		}
	}
}

// valueOf is the type of the name value in an input or a select.
// It is private, unless it is picked from options that are all written out in the mod.
func valueOf(part *plan.Part) lang.Type {
	for _, arg := range part.Args {
		if options, ok := arg.Value.(plan.List); ok && !slices.ContainsFunc(options, func(option plan.Value) bool {
			template, _ := option.(plan.Template)
			return !template.Constant()
		}) {
			return lang.Text.Type()
		}
	}
	return lang.Text.Type().Tainted(lang.Private)
}

func (c *checker) cells(n *yamltree.Node, at place) (cells []*plan.Part) {
	for _, item := range n.Each() {
		if c.group(item, spec.Cell, noHint) {
			loop, endLoop := c.loop(item, at.scope)
			c.keepSpot(item, false, at)
			cell := &plan.Part{Kind: spec.CellKind, Pos: item.Pos, Loop: loop, Conditions: c.conditions(item, at.scope)}
			c.partKeys(cell, item, spec.Cell.Keys, at)
			cells = append(cells, cell)
			endLoop()
		}
	}
	return cells
}

// tableRows gives the row of headings, and the row that is repeated.
func (c *checker) tableRows(table *yamltree.Node, at place) []*plan.Part {
	loop, endLoop := c.loop(table, at.scope)
	defer endLoop()
	head, body := &plan.Part{Kind: "row", Pos: table.Pos}, &plan.Part{Kind: "row", Pos: table.Pos, Loop: loop}
	text := func(n *yamltree.Node) *plan.Part {
		if n.Kind != yamltree.Map {
			n = mapAt(n.Pos, yamltree.Pair{Key: scalarAt(n.Pos, "text"), Value: n})
		} else if n.Get("text") == nil || n.Get("for") != nil || n.Get("when") != nil || n.Get("unless") != nil {
			c.Problems.Errorf(n.Pos, checks.WrongType, "a column has a text for each row, with its colour and the like, and no for, when or unless")
			return new(plan.Part)
		}
		c.group(n, spec.Part, c.misplacedInPart)
		return c.part(n, false, at)
	}
	for _, column := range c.entries(table, "columns") {
		head.Children, body.Children = append(head.Children, text(column.Key)), append(body.Children, text(column.Value))
	}
	c.noteUse("layout", table.Pos)
	return []*plan.Part{head, body}
}

// drawnArg checks a key of a part that gives its content or its style.
func (c *checker) drawnArg(n *yamltree.Node, key spec.Key, scope *exprs.Scope) plan.Arg {
	before := len(*c.Problems)
	value, t := c.value(n, &lang.Key{Form: key.Form, Asset: key.Asset}, key.Name, scope)
	if len(*c.Problems) == before {
		known, ok := c.constantValue(n, value)
		// When only the kind of the value is known, a sample of that kind shows whether the key takes it.
		if sample := map[lang.Kind]any{lang.Text: "", lang.Number: 0, lang.Switch: false, lang.List: []any{}}[t.Kind]; !ok && key.Form == lang.ValueForm {
			known, ok = sample, true
		}
		if ok {
			if err := key.Set(new(spec.Draft), known); err != nil {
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
