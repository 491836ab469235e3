package check

import (
	"cmp"
	"strings"

	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/yamltree"
)

func (c *checker) describe(root *yamltree.Node, defaultName string) {
	m := c.Plan
	m.Description = strings.TrimSpace(c.text(root, "description"))
	m.Limits = strings.TrimSpace(c.text(root, "limits"))
	m.Author, m.License = c.text(root, "author"), c.text(root, "license")
	m.Homepage, m.Icon = c.text(root, "homepage"), c.text(root, "icon")
	if keywords := root.Get("keywords"); keywords != nil {
		m.Keywords = c.texts(keywords, "a keyword")
	}
	m.Version = cmp.Or(c.text(root, "version"), "0.1.0")
	m.Name = cmp.Or(c.text(root, "name"), spec.Slug(defaultName))
}
