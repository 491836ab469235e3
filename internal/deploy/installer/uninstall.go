package installer

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

// Uninstall removes a mod.
func (in *Installer) Uninstall(name string) error {
	if in.Client != nil {
		return in.uninstallFromHook(name, in.Client)
	}
	err := in.uninstallPlugin(name)
	if err == nil {
		in.noteOtherCopies(name)
	}
	return err
}

// UninstallFromAll removes a mod from each client that has it.
func (in *Installer) UninstallFromAll(name string) error {
	var outcomes []error
	for _, client := range registry.Clients {
		if place, err := in.hookPlace(client); err == nil && slices.Contains(place.Mods().Names(), name) {
			outcomes = append(outcomes, in.uninstallFromHook(name, place.Client))
		}
	}
	// When it is nowhere, this says so.
	if outcomes == nil || slices.Contains(Names(in.Project), name) {
		outcomes = append(outcomes, in.uninstallPlugin(name))
	}
	return errors.Join(outcomes...)
}

// Names lists the person's plugins, or the project's.
func Names(project bool) []string {
	place, _ := install.For(project) // Without it, there are none.
	return place.Names()
}

func (in *Installer) uninstallPlugin(name string) error {
	place, err := in.place()
	if err != nil {
		return err
	}
	var mod *modfile.Mod
	if slices.Contains(place.Names(), name) {
		mod = install.CopyIn(filepath.Join(place.Dir, name))
	}
	othersLeft, err := place.Uninstall(name)
	if errors.Is(err, install.ErrNotInstalled) {
		return in.whereElse(name, err)
	} else if err != nil {
		return err
	}
	in.Linef("Uninstalled %s. Sessions that are open keep it until /reload-plugins.", name)
	if othersLeft {
		in.Linef("Files that modctl did not write are still in %s.", prose.Plain(filepath.Join(place.Dir, name)))
	}
	if mod != nil && len(mod.Options()) > 0 {
		in.forgetOptions(mod)
	}
	return nil
}

// forgetOptions removes what the person had set for an uninstalled plugin, and shows it, so that they can set it again.
// Claude Code keeps one set of options for all plugins of a name, so those stay while a project may have another.
func (in *Installer) forgetOptions(mod *modfile.Mod) {
	settings, _, _ := claude.PersonsSettings(mod.Name()) // Removing says what is wrong with the file.
	hasSecret := slices.ContainsFunc(mod.Manifest.Options, func(o lang.Option) bool { return o.Secret })
	if in.Project || slices.Contains(Names(true), mod.Name()) {
		if len(settings) > 0 || hasSecret {
			in.Linef("Your options for it stay, since a project's mod of this name would use them too.")
		}
		return
	}
	if err := claude.ForgetOptions(mod.Name()); err != nil {
		in.Warnf("Your options for it could not be removed: %s", prose.Line(err.Error()))
		return
	}
	in.Settings("These options of yours went with it:", mod.Shown(settings))
	if hasSecret && runtime.GOOS == "darwin" {
		in.Warnf("Claude Code keeps its secret options in your keychain, from which modctl cannot remove them.")
	}
}

// whereElse says how to reach a mod that is not among the plugins of this place.
func (in *Installer) whereElse(name string, notInstalled error) error {
	switch hosts, isInOther := hostsOf(name), slices.Contains(Names(!in.Project), name); {
	case isInOther && in.Project:
		return fmt.Errorf("%s is installed for all your projects; leave out --project", name)
	case isInOther:
		return fmt.Errorf("%s is installed in this project; add --project", name)
	case len(hosts) == 1:
		return fmt.Errorf("%s is installed as a command hook; add --host %s", name, hosts[0].Name)
	case len(hosts) > 1:
		return fmt.Errorf("%s is installed as a command hook of several agents; add --host all", name)
	}
	place, _ := in.place() // It has been found before.
	return explainAbsence(place, name, notInstalled)
}

func explainAbsence(place install.Place, name string, notInstalled error) error {
	for _, other := range place.Names() {
		if r := place.Receipt(other); r != nil && slices.Contains(r.Enforcement.UsedMods(), name) {
			return fmt.Errorf("%s runs as part of %s; to leave it out, install that with --without %[1]s", name, other)
		}
	}
	return fmt.Errorf(`%w; "modctl list" shows what is`, notInstalled)
}

func (in *Installer) uninstallFromHook(name string, client *agent.Client) error {
	place, err := in.hookPlace(client)
	if err != nil {
		return err
	}
	othersLeft, err := place.Uninstall(name)
	if errors.Is(err, install.ErrNotInstalled) {
		return explainAbsence(place.Mods(), name, fmt.Errorf("%w for %s", err, client.Title))
	} else if err != nil {
		return err
	}
	in.Linef("Uninstalled %s from %s.", name, client.Title)
	if place.Mods().Names() == nil {
		in.Linef("It was the last, so modctl's command hook is gone from %s.", prose.Plain(place.SettingsPath()))
	}
	if othersLeft {
		in.Linef("Files that modctl did not write are still in %s.", prose.Plain(place.Dir))
	}
	return nil
}
