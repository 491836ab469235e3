package compile

import (
	"cmp"
	"errors"
	"strings"

	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/yamltree"
)

var validVersion = lazy.Regexp(spec.VersionPattern)

func (c *compiler) describe(root *yamltree.Node, defaultName string) {
	m := &c.mod
	m.Description = strings.TrimSpace(c.text(root, "description"))
	m.Limits = strings.TrimSpace(c.text(root, "limits"))
	m.Author, m.License = c.text(root, "author"), c.text(root, "license")
	m.Homepage, m.Icon = c.text(root, "homepage"), c.text(root, "icon")
	if keywords := root.Get("keywords"); keywords != nil {
		m.Keywords = c.texts(keywords, "a keyword")
	}
	if m.Version = cmp.Or(c.text(root, "version"), "0.1.0"); !c.scope.Checked && !validVersion().MatchString(m.Version) {
		n := root.Get("version")
		d := c.problems.Errorf(n.Pos, "wrong-value", "a version is three numbers, such as 1.2.0, and %q is not", m.Version)
		padded := strings.TrimPrefix(n.Text, "v") + strings.Repeat(".0", max(2-strings.Count(n.Text, "."), 0))
		if validVersion().MatchString(padded) {
			d.Replace(n.Locate(0), n.Text, padded)
		}
	}

	if m.Name = c.text(root, "name"); m.Name == "" {
		m.Name = spec.Slug(defaultName)
	}
	if !c.scope.Checked {
		c.checkModName(root)
	}
}

func (c *compiler) checkModName(root *yamltree.Node) {
	m := &c.mod
	pos := root.Pos
	if n := root.Get("name"); n != nil {
		pos = n.Locate(0)
	}
	switch err := spec.CheckPluginName(m.Name); {
	case spec.Slug(m.Name) == "":
		c.problems.Errorf(pos, "bad-name", "this mod needs a name in the letters a to z").Hintf("Write a line such as \"name: my-mod\".")
	case errors.Is(err, spec.ErrNameForm):
		c.problems.Errorf(pos, "bad-name", "a mod's name may have only small letters, digits and hyphens").
			Replace(pos, m.Name, spec.Slug(m.Name))
	case err != nil:
		c.problems.Errorf(pos, "bad-name", "Claude Code keeps names like %q for its own plugins", m.Name).
			Hintf("Give the mod a name without claude or anthropic in it, as in \"name: my-mod\".")
	}
}
