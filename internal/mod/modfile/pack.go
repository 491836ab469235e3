package modfile

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec"
)

// A Pack is the valid mods of one plugin, outermost first. Most have just one.
type Pack struct {
	Name string
	Mods []*Mod
}

// Alone is the pack of one mod, under the mod's name.
func Alone(mod *Mod) *Pack { return &Pack{Name: mod.Manifest.Name, Mods: []*Mod{mod}} }

// NewPack checks that the mods can share a plugin of this name.
func NewPack(name string, mods []*Mod) (*Pack, error) {
	if err := spec.CheckPluginName(name); err != nil {
		return nil, err
	}
	if err := CheckNames(mods); err != nil {
		return nil, err
	}
	p := &Pack{Name: name, Mods: mods}
	var clashes []error
	owners := map[string]string{}
	claim := func(what string, mod *Mod, line int) {
		where := fmt.Sprintf("%s:%d", mod.Path, line)
		if first, taken := owners[strings.ToLower(what)]; taken {
			clashes = append(clashes, fmt.Errorf("%s: %s is at %s too, and a plugin can have only one; rename one of them", where, what, first))
		}
		owners[strings.ToLower(what)] = where
	}
	for _, mod := range mods {
		for _, member := range mod.members {
			for what, line := range member.claims() {
				claim(what, mod, line)
			}
		}
	}
	for _, mod := range mods {
		for _, option := range mod.Options() {
			if len(clashes) == 0 && len(mods) > 1 {
				claim("the option "+p.OptionKey(mod, option.Name), mod, 1)
			}
		}
	}
	return p, errors.Join(clashes...)
}

// claims gives what a plugin can have only one of, each with its line in the outermost mod.
func (member Member) claims() iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		m := member.Manifest
		goesOn := yield("the mod "+m.Name, max(member.Entry.Line, 1))
		for _, offer := range m.Hooks[len(m.Hooks)-len(m.Commands)-len(m.Tools):] {
			what := "the command /" + offer.ID
			if slices.Contains(offer.Events, lang.OwnTool) {
				what = "the tool " + offer.ID
			}
			goesOn = goesOn && yield(what, cmp.Or(member.Entry.Line, offer.Pos.Line))
		}
	}
}

// CheckNames reports two valid mods of the same name.
func CheckNames(mods []*Mod) error {
	paths := map[string]string{}
	for _, mod := range mods {
		if first, taken := paths[mod.Manifest.Name]; taken {
			return fmt.Errorf("%s and %s are both named %s; rename one of them", first, mod.Path, mod.Manifest.Name)
		}
		paths[mod.Manifest.Name] = mod.Path
	}
	return nil
}

// OptionKey is the name under which the host keeps an option. A plugin has one table of them.
func (p *Pack) OptionKey(mod *Mod, option string) string {
	if len(p.Mods) == 1 {
		return option
	}
	key := strings.ReplaceAll(mod.Manifest.Name, "-", "_") + "_" + option
	if key[0] <= '9' {
		return "_" + key
	}
	return key
}

// Members are those of all the mods, in the order in which they run.
func (p *Pack) Members() (all []Member) {
	for _, mod := range p.Mods {
		all = append(all, mod.members...)
	}
	return all
}

// Has reports whether any of the members passes a test.
func (p *Pack) Has(test func(*lang.Manifest) bool) bool {
	return slices.ContainsFunc(p.Members(), func(member Member) bool { return test(member.Manifest) })
}

// Uses reports whether a member has one of these lang.Uses, in a hook on the event if that is given.
func (p *Pack) Uses(event *lang.Event, names ...string) bool {
	return p.Has(func(m *lang.Manifest) bool {
		return slices.ContainsFunc(m.Uses, func(u lang.Use) bool {
			return slices.Contains(names, u.Name) && (event == nil || u.Hook >= 0 && slices.Contains(m.Hooks[u.Hook].Events, event))
		})
	})
}

// AsksFor reports whether a member may ask the host for an op.
func (p *Pack) AsksFor(op string) bool {
	return p.Has(func(m *lang.Manifest) bool { return slices.Contains(m.Ops, op) })
}

// Gather returns one list of all the mods, sorted and without repeats.
func (p *Pack) Gather(list func(*lang.Manifest) []string) []string {
	var all []string
	for _, member := range p.Members() {
		all = append(all, list(member.Manifest)...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
