package main

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/modctl/modctl/internal/deploy/hookinstall"
	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
)

// A target is what differs between installing a plugin and a command hook.
type target struct {
	install func(*modfile.Mod) (now, before *receipt.Receipt, err error)
	list    func() []install.Installed
	where   func(name string) string
	// closing says when the mods take effect. It promises nothing unless they areOn.
	closing func(areOn bool) string
}

func (in *installation) target(place install.Place, mods []*modfile.Mod) (target, error) {
	if in.host.client != nil {
		return in.hookTarget(mods)
	}
	return target{
		install: place.Install,
		list: func() []install.Installed {
			all, _ := install.List() // The place has been found.
			return all
		},
		where: func(name string) string { return "in " + filepath.Join(place.Dir, name) },
		closing: func(areOn bool) string {
			switch {
			case !areOn:
				return ""
			case place.Project != "":
				return "\nClaude Code loads it at its next start in " + prose.Plain(place.Project) + ", or at /reload-plugins.\n" +
					in.settings.style.Doubtful("It does not load when Claude Code starts in a subfolder of that, or until the folder has been trusted.\n"+
						"claude -p never asks for trust, so in CI start it with: "+pluginDirFlags(mods)) + "\n"
			}
			return "\nClaude Code loads it at its next start, or at /reload-plugins.\n"
		},
	}, nil
}

// pluginDirFlags load a project's mods whether or not its folder is trusted.
func pluginDirFlags(mods []*modfile.Mod) string {
	return "--plugin-dir .claude/skills/" + strings.Join(namesOf(mods), " --plugin-dir .claude/skills/")
}

// hookTarget also puts the hook into the client's settings.
func (in *installation) hookTarget(mods []*modfile.Mod) (target, error) {
	client := in.host.client
	settings, err := modfile.Settings(mods, in.options)
	for _, mod := range mods {
		if mode, without := mod.Switches(); err == nil && (settings[mode] != nil || settings[without] != nil) {
			err = errors.New("to set a mode or leave a hook out, use --mode and --without")
		} else if err == nil {
			err = modfile.Alone(mod).CheckSettings(settings)
		}
	}
	place, placeErr := hookinstall.For(client)
	self, selfErr := os.Executable()
	if err := cmp.Or(err, placeErr, selfErr); err != nil {
		return target{}, err
	}
	isNew, err := place.Connect(self)
	return target{
		install: func(mod *modfile.Mod) (_, _ *receipt.Receipt, _ error) { return place.Install(mod, settings) },
		list: func() []install.Installed {
			// A client that must be told to trust a new hook cannot run it yet, which the closing words say.
			if isNew && client.AfterInstall != "" {
				return place.List()
			}
			return place.Examine(in.cmd.Context())
		},
		where: func(string) string { return "for " + client.Title },
		closing: func(areOn bool) string {
			added := "\nAdded modctl's hook to " + prose.Plain(place.SettingsPath()) + "."
			switch {
			case !isNew && !areOn:
				return ""
			case !isNew:
				return "\n" + client.Title + " already has modctl's hook, so this holds from its next event.\n"
			case client.AfterInstall != "":
				return added + "\n" + in.settings.style.Doubtful(client.AfterInstall) + "\n"
			case !areOn:
				return added + "\n"
			}
			return added + " " + client.Title + " runs it from its next start.\n"
		},
	}, err
}
