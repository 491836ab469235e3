package check

import (
	"slices"

	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

// keyName reads a key's name. It is empty after a problem.
func (c *checker) keyName(n *yamltree.Node) (key string, isText bool) {
	key, isText, err := spec.ParseKey(n.Text)
	if err != nil {
		c.wrongValue(n.Pos, n.Text, err)
	}
	return key, isText
}

// shortcut checks a command's key.
func (c *checker) shortcut(h *Hook, command *yamltree.Node) {
	n := c.get(command, "key", yamltree.Scalar)
	if n == nil {
		return
	}
	key, isText := c.keyName(n)
	if isText {
		c.Problems.Errorf(n.Pos, checks.WrongValue, "the person needs %s for typing a prompt", key).Hintf("Use f1 to f12, or a key with ctrl or alt, such as ctrl+g.")
	} else if key != "" && c.Plan.Shortcuts[key] != "" {
		c.Problems.Errorf(n.Pos, checks.NameTaken, "%s is the key of /%s already", key, c.Plan.Shortcuts[key])
	}
	if c.Plan.Shortcuts == nil {
		c.Plan.Shortcuts = map[string]string{}
	}
	h.Offer.Key, c.Plan.Shortcuts[key] = key, h.ID
	c.can("take the key", key)
	c.needs(protocol.Print{}, protocol.Sleep{})
	// A command that a key runs has no output to carry a tell, so the text waits for the next prompt.
	if slices.ContainsFunc(h.actions, func(a *lang.Action) bool { return a.Name == "tell" }) {
		c.listen(lang.PromptSubmit.Name)
		c.Plan.Keeps = true
	}
}

// viewKeys checks the keys of a view whose parts have been checked.
func (c *checker) viewKeys(v *plan.View, view *yamltree.Node, at place) {
	for _, pair := range c.entries(view, "keys") {
		key, isText := c.keyName(pair.Key)
		switch {
		case key != "" && v.Keys[key] != nil:
			c.Problems.Errorf(pair.Key.Pos, checks.NameTaken, "this view has steps for %s already", key)
		case isText && (hasPart(v.Show, "input") || hasPart(v.Show, "select") && slices.Contains([]string{"up", "down", "enter"}, key)):
			c.Problems.Warnf(pair.Key.Pos, checks.KeysConflict, "%s would never reach this view's input or select", key).Hintf("Use a key with ctrl or alt.")
		}
		v.Keys[key] = c.viewSteps(pair.Value, pair.Key.Text, lang.KeyPress, at)
		c.noteUse("keys", pair.Key.Pos)
		c.needs(protocol.Sleep{})
	}
}

func hasPart(parts []*plan.Part, kind string) bool {
	return slices.ContainsFunc(parts, func(p *plan.Part) bool { return p.Kind == kind || hasPart(p.Children, kind) || hasPart(p.Else, kind) })
}
