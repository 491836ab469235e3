package modfile

import (
	"fmt"

	"github.com/modctl/modctl/interp/yamltree"
)

// WithVersion returns a valid mod with another version, and all else of its text as it is.
func (m *Mod) WithVersion(version string) (*Mod, error) {
	if m.Origin.BuiltIn != "" {
		return nil, fmt.Errorf(`%s comes with modctl, so its version cannot be raised; publish a mod of your own with "use: %[1]s"`, m.Origin.BuiltIn)
	}
	doc, err := yamltree.Open(m.Text)
	if err == nil && doc.Set(yamltree.Path{"version"}, yamltree.ScalarOf(version), keyAfterName(doc.Root)) == nil {
		if changed := FromText(m.Path, []byte(doc.Text())); changed.Manifest != nil {
			return changed, nil
		}
	}
	return nil, fmt.Errorf(`cannot change the version in %s; write "version: %s" in it yourself`, m.Path, version)
}

// keyAfterName returns the first key when there is no such one.
func keyAfterName(root *yamltree.Node) string {
	for i, pair := range root.Pairs[1:] {
		if root.Pairs[i].Key.Text == "name" {
			return pair.Key.Text
		}
	}
	return root.Pairs[0].Key.Text
}
