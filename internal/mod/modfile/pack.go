package modfile

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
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
		m := mod.Manifest
		offers := m.Hooks[len(m.Hooks)-len(m.Commands)-len(m.Tools):]
		for _, offer := range offers {
			if slices.Contains(offer.Events, lang.OwnTool) {
				claim("the tool "+offer.ID, mod, offer.Pos.Line)
			} else {
				claim("the command /"+offer.ID, mod, offer.Pos.Line)
			}
		}
	}
	for _, mod := range mods {
		for _, option := range mod.Manifest.Options {
			if len(clashes) == 0 && len(mods) > 1 {
				claim("the option "+p.OptionKey(mod, option.Name), mod, 1)
			}
		}
	}
	return p, errors.Join(clashes...)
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

// Has reports whether any of the mods passes a test.
func (p *Pack) Has(test func(*lang.Manifest) bool) bool {
	return slices.ContainsFunc(p.Mods, func(mod *Mod) bool { return test(mod.Manifest) })
}

// Gather returns one list of all the mods, sorted and without repeats.
func (p *Pack) Gather(list func(*lang.Manifest) []string) []string {
	var all []string
	for _, mod := range p.Mods {
		all = append(all, list(mod.Manifest)...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Hello is what starts an engine on the mods where they lie. settings are keyed by OptionKey.
func (p *Pack) Hello(settings map[string]any) *protocol.Hello {
	hello := &protocol.Hello{Version: protocol.Version, Plugin: p.Name}
	for _, mod := range p.Mods {
		dir, _ := filepath.Abs(filepath.Dir(mod.Path)) // Without a working folder, it stays relative.
		options := map[string]any{}
		for _, option := range mod.Manifest.Options {
			options[option.Name] = settings[p.OptionKey(mod, option.Name)]
		}
		hello.Mods = append(hello.Mods, protocol.Mod{
			Name: mod.Manifest.Name, File: mod.Base(), Source: mod.Text, Dir: cmp.Or(dir, filepath.Dir(mod.Path)), Options: options, Learnt: mod.Manifest.Learnt,
		})
	}
	return hello
}
