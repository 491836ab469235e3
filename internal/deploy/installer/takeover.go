package installer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/deploy/hookinstall"
	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A takeover is what one of modctl's own mods, such as essentials, takes from those that it uses and that were installed by themselves.
// No other mod may take a guard's place, as it could weaken that.
type takeover struct {
	names []string
	// without and warnOnly are as in protocol.Overrides, and options are keyed by the names of the new mod's.
	without, warnOnly []string
	options           map[string][]any
}

func (in *Installer) planTakeovers(place install.Place, mods []*modfile.Mod) map[*modfile.Mod]takeover {
	all := map[*modfile.Mod]takeover{}
	for _, mod := range mods {
		t := takeover{options: map[string][]any{}}
		for _, member := range mod.Members() {
			r := place.Receipt(member.Name)
			isSeparate := mod.Origin.BuiltIn != "" && member.Within != "" && r != nil && r.Origin.BuiltIn == member.Name
			if isSeparate && in.enforces(place, mod.Name(), true, member) {
				settings, isOn := in.settingsOf(member.Name)
				t.add(member, r.Enforcement, settings, isOn)
			}
		}
		all[mod] = t
	}
	return all
}

// enforces reports whether a mod that is installed, or isNamed in this command, leaves a member's rules on.
func (in *Installer) enforces(place install.Place, name string, isNamed bool, member modfile.Member) bool {
	var o protocol.Overrides
	if r := place.Receipt(name); r != nil {
		o = r.Enforcement.Overrides()
	}
	if isNamed {
		o = in.withFlags(o)
	}
	settings, isOn := in.settingsOf(name)
	weakened := slices.Concat(o.Without, o.WarnOnly, modfile.Listed(settings["without"]))
	return isOn && o.Mode != protocol.Warn && settings["mode"] != string(protocol.Warn) &&
		!slices.ContainsFunc(member.Groups, func(group string) bool { return slices.Contains(weakened, group) })
}

// settingsOf gives the options that the person has set for an installed mod, and whether they have left it on.
func (in *Installer) settingsOf(name string) (settings map[string]any, isOn bool) {
	if in.Client != nil {
		place, _ := hookinstall.For(in.Client) // It has been found before.
		return place.Options(name), true
	}
	settings, isOn = claude.PersonsSettings(name)
	if in.Project { // A project's mod is shared, and takes over nothing of one person's mode.
		maps.DeleteFunc(settings, func(key string, _ any) bool { return key == "mode" || key == "without" })
	}
	return settings, isOn || in.Project
}

func (t *takeover) add(member modfile.Member, e receipt.Enforcement, settings map[string]any, isOn bool) {
	t.names = append(t.names, member.Name)
	if !isOn {
		t.without = append(t.without, member.Name)
	}
	if mode := lang.Format(settings[e.ModeOption]); mode == string(protocol.Warn) || mode != string(protocol.Enforce) && e.Mode == protocol.Warn {
		t.warnOnly = append(t.warnOnly, member.Name)
	}
	t.warnOnly = append(t.warnOnly, e.WarnOnly...)
	for _, id := range slices.Concat(e.Without, modfile.Listed(settings[e.WithoutOption])) {
		t.without = append(t.without, modfile.BuiltIn(member.Name).HooksNamed(id)...)
	}
	for name, setting := range member.Settings {
		if items := lang.AsList(settings[name]); len(items) > 0 {
			t.options[setting.From] = items
		}
	}
}

func (t takeover) finish(target target) error {
	for _, name := range t.names {
		if _, err := target.uninstall(name); err != nil {
			return err
		}
	}
	return nil
}

// withoutRepeats leaves out each of modctl's own mods that runs as part of another, which is installed or about to be.
func (in *Installer) withoutRepeats(place install.Place, mods []*modfile.Mod) (rest []*modfile.Mod, _ error) {
	names, within := modfile.Names(mods), map[string]string{}
	for _, name := range modfile.BuiltInNames() {
		r, isNamed := place.Receipt(name), slices.ContainsFunc(mods, func(mod *modfile.Mod) bool { return mod.Origin.BuiltIn == name })
		if !isNamed && (r == nil || r.Origin.BuiltIn == "" || r.Enforcement.UsedMods() == nil) {
			continue
		}
		for _, member := range modfile.BuiltIn(name).Members() {
			if member.Within != "" && in.enforces(place, name, isNamed, member) {
				within[member.Name] = cmp.Or(within[member.Name], name)
			}
		}
	}
	for _, mod := range mods {
		switch outer := within[mod.Origin.BuiltIn]; {
		case outer == "":
			rest = append(rest, mod)
		case (in.Mode != "" || in.Without != nil || in.Options != nil) && !slices.Contains(names, outer):
			return nil, fmt.Errorf("%s runs as part of %s; give your settings to that, or first install that with --without %[1]s", mod.Name(), outer)
		default:
			in.Linef("%s runs as part of %s, so it is not installed a second time.", in.Bold(mod.Name()), outer)
		}
	}
	return rest, nil
}
