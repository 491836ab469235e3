package installer

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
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

// planTakeovers finds the separate guards whose place each mod takes. A guard that is named in this command is wanted, even if it was off.
func (in *Installer) planTakeovers(place install.Place, mods []*modfile.Mod, named map[string]bool) (map[*modfile.Mod]takeover, error) {
	all := map[*modfile.Mod]takeover{}
	for _, mod := range mods {
		if mod.Origin.BuiltIn == "" {
			continue
		}
		whole, parts := takeover{options: map[string][]any{}}, map[string]takeover{}
		for _, member := range slices.Backward(mod.Members()) {
			r := place.Receipt(member.Name)
			if member.Within == "" || r == nil || r.Origin.BuiltIn != member.Name || !in.enforces(place, mod, true, member.Name) {
				continue
			}
			settings, isOn, err := in.settingsOf(member.Name)
			if err != nil {
				return nil, fmt.Errorf("%w, as your settings for %s cannot be read: %w", errNothingInstalled, member.Name, err)
			}
			if in.Project { // A project's mod is shared, and takes over nothing of one person's mode.
				delete(settings, r.Enforcement.ModeOption)
				delete(settings, r.Enforcement.WithoutOption)
			}
			part := takeoverOf(member, r.Enforcement, settings, isOn || in.Project || named[member.Name])
			// One copy cannot be set in two ways, so a guard stays if another that uses it is set differently.
			isAtOdds := slices.ContainsFunc(member.Groups, func(group string) bool {
				outer, isTaken := parts[group]
				return isTaken && (outer.isWeakened() || part.isWeakened())
			})
			if !isAtOdds {
				parts[member.Name] = part
				whole.add(part)
			}
		}
		all[mod] = whole
	}
	return all, nil
}

func takeoverOf(member modfile.Member, e receipt.Enforcement, settings map[string]any, isOn bool) takeover {
	t := takeover{names: []string{member.Name}, warnOnly: slices.Clone(e.WarnOnly), options: map[string][]any{}}
	if !isOn {
		t.without = append(t.without, member.Name)
	}
	if mode := protocol.Mode(lang.Format(settings[e.ModeOption])); mode == protocol.Warn || mode != protocol.Enforce && e.Mode == protocol.Warn {
		t.warnOnly = append(t.warnOnly, member.Name)
	}
	for _, id := range slices.Concat(e.Without, modfile.Listed(settings[e.WithoutOption])) {
		guard := modfile.BuiltIn(member.Name)
		hooks := guard.HooksNamed(id)
		if hooks == nil && guard.HasHook(id) {
			hooks = []string{id} // It names a mod that the guard uses.
		}
		t.without = append(t.without, hooks...)
	}
	for name, setting := range member.Settings {
		if items := lang.AsList(settings[name]); len(items) > 0 {
			t.options[setting.From] = items
		}
	}
	return t
}

func (t *takeover) isWeakened() bool { return len(t.without)+len(t.warnOnly) > 0 }

// add puts an earlier member's part before the others.
func (t *takeover) add(part takeover) {
	t.names, t.without, t.warnOnly = slices.Concat(part.names, t.names), slices.Concat(part.without, t.without), slices.Concat(part.warnOnly, t.warnOnly)
	for name, items := range part.options {
		t.options[name] = slices.Concat(items, t.options[name])
	}
}

// enforces reports whether a mod that is installed, or isNamed in this command, leaves on the rules of a mod that it uses, and of those within that.
func (in *Installer) enforces(place install.Place, mod *modfile.Mod, isNamed bool, used string) bool {
	var o protocol.Overrides
	if r := place.Receipt(mod.Name()); r != nil {
		o = r.Enforcement.Overrides()
	}
	if isNamed {
		o = in.withFlags(o)
	}
	settings, isOn, _ := in.settingsOf(mod.Name()) // Claude Code applies nothing of a file that it cannot read.
	weakened := slices.Concat(o.Without, o.WarnOnly, modfile.Listed(settings["without"]))
	isWeakened := func(member modfile.Member) bool {
		return slices.Contains(member.Groups, used) && slices.ContainsFunc(member.Groups, func(group string) bool { return slices.Contains(weakened, group) })
	}
	return isOn && o.Mode != protocol.Warn && settings["mode"] != string(protocol.Warn) && !slices.ContainsFunc(mod.Members(), isWeakened)
}

// settingsOf gives the options that the person has set for an installed mod, and whether they have left it on.
func (in *Installer) settingsOf(name string) (settings map[string]any, isOn bool, err error) {
	if in.Client == nil {
		return claude.PersonsSettings(name)
	}
	place, err := in.hookPlace(in.Client)
	return place.Options(name), true, err
}

// finish removes the separate guards, if the mod that takes their place isOn, and gives the words for what has happened.
func (t *takeover) finish(target target, isOn, isShared bool) (string, error) {
	names := prose.And(t.names)
	if !isOn {
		return "As it is off, " + names + " will stay until you install it again.", nil
	}
	for _, name := range t.names {
		if _, err := target.uninstall(name); err != nil {
			return "", err
		}
	}
	if isShared {
		return "It takes the place of " + names + ", and has the project's settings and your lists.\n" +
			"  Each person's own mode and without, and your colleagues' lists, must be set again under /plugin.", nil
	}
	return "It takes the place of " + names + ", and has the settings that you gave there.", nil
}

// withoutRepeats leaves out each of modctl's own mods that is part of another, which runs or is about to be installed.
func (in *Installer) withoutRepeats(ctx context.Context, place install.Place, mods []*modfile.Mod, named map[string]bool) (rest []*modfile.Mod, _ error) {
	within := map[string]string{}
	for _, name := range modfile.BuiltInNames() {
		r := place.Receipt(name)
		if !named[name] && (r == nil || r.Origin.BuiltIn == "" || r.Enforcement.UsedMods() == nil) {
			continue
		}
		outer := modfile.BuiltIn(name)
		for _, member := range outer.Members() {
			if member.Within != "" && named[member.Name] && in.enforces(place, outer, named[name], member.Name) && (named[name] || in.runs(ctx, place, name)) {
				within[member.Name] = cmp.Or(within[member.Name], name)
			}
		}
	}
	for _, mod := range mods {
		switch outer := within[mod.Origin.BuiltIn]; {
		case outer == "":
			rest = append(rest, mod)
		case (in.Mode != "" || in.Without != nil || in.RestoresRules || in.Options != nil) && !named[outer]:
			return nil, fmt.Errorf("%s runs as part of %s; give your settings to that, or first install that with --without %[1]s", mod.Name(), outer)
		default:
			in.Linef("%s is part of %s, so it is not installed a second time.", in.Bold(mod.Name()), outer)
		}
	}
	return rest, nil
}

// runs reports whether the client would run an installed mod in the working folder.
func (in *Installer) runs(ctx context.Context, place install.Place, name string) bool {
	m := findIn(in.examine(ctx), place, name)
	return m != nil && m.Off == ""
}

// examine lists the client's mods, each with what keeps it from running.
func (in *Installer) examine(ctx context.Context) []install.Installed {
	if in.Client == nil {
		all, _ := install.List() // The place has been found.
		return all
	}
	place, _ := in.hookPlace(in.Client) // Likewise.
	return place.Examine(ctx)
}

func findIn(all []install.Installed, place install.Place, name string) *install.Installed {
	if at := slices.IndexFunc(all, func(m install.Installed) bool { return m.Folder == filepath.Join(place.Dir, name) }); at >= 0 {
		return &all[at]
	}
	return nil
}
