package lint

import (
	"errors"

	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { register(modName) }

// modName reports a name that a plugin cannot have.
func modName(p pass) {
	m, root := p.Plan, p.Root
	if m.Version == "" {
		return // It could not be read as a mod at all.
	}
	pos := root.Pos
	if n := root.Get("name"); n != nil {
		pos = n.Locate(0)
	}
	switch err := spec.CheckPluginName(m.Name); {
	case spec.Slug(m.Name) == "":
		p.Errorf(pos, checks.BadName, "this mod needs a name in the letters a to z").Hintf("Write a line such as \"name: my-mod\".")
	case errors.Is(err, spec.ErrNameForm):
		p.Errorf(pos, checks.BadName, "a mod's name may have only small letters, digits and hyphens").
			Replace(pos, m.Name, spec.Slug(m.Name))
	case err != nil:
		p.Errorf(pos, checks.BadName, "Claude Code keeps names like %q for its own plugins", m.Name).
			Hintf("Give the mod a name with neither claude, anthropic nor cc-plugin in it, as in \"name: my-mod\".")
	}
}
