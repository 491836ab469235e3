package installer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/modctl/modctl/internal/deploy/hookinstall"
	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

// A target is what differs between installing a plugin and a command hook.
type target struct {
	// install adds items to some of the mod's list options.
	install   func(mod *modfile.Mod, items map[string][]any) (now, before *receipt.Receipt, err error)
	uninstall func(name string) (othersLeft bool, err error)
	list      func() []install.Installed
	where     func(name string) string
	// closing says when the mods take effect. It promises nothing unless they areOn.
	closing func(areOn bool) string
}

func (in *Installer) target(ctx context.Context, place install.Place, mods []*modfile.Mod, settings map[*modfile.Mod]map[string]any) (target, error) {
	if in.Client != nil {
		return in.hookTarget(ctx, settings)
	}
	return target{
		install: func(mod *modfile.Mod, items map[string][]any) (now, before *receipt.Receipt, err error) {
			return in.installPlugin(ctx, place, mod, settings[mod], items)
		},
		uninstall: place.Uninstall,
		list:      func() []install.Installed { return in.examine(ctx) },
		where:     func(name string) string { return "in " + filepath.Join(place.Dir, name) },
		closing: func(areOn bool) string {
			if place.Project != "" && len(in.Options) > 0 {
				in.Warnf("Claude Code keeps options for each person, so your colleagues must set theirs under /plugin.")
			}
			switch {
			case !areOn:
				return ""
			case place.Project != "":
				return "\nClaude Code loads it at its next start in " + prose.Plain(place.Project) + ", or at /reload-plugins.\n" +
					in.Doubtful("It does not load when Claude Code starts in a subfolder of that, or until the folder has been trusted.\n"+
						"claude -p never asks for trust, so in CI start it with: "+pluginDirFlags(mods)) + "\n"
			}
			return "\nClaude Code loads it at its next start, or at /reload-plugins.\n"
		},
	}, nil
}

// pluginDirFlags load a project's mods whether or not its folder is trusted.
func pluginDirFlags(mods []*modfile.Mod) string {
	return "--plugin-dir .claude/skills/" + strings.Join(modfile.Names(mods), " --plugin-dir .claude/skills/")
}

// hookTarget also puts the hook into the client's settings.
func (in *Installer) hookTarget(ctx context.Context, settings map[*modfile.Mod]map[string]any) (target, error) {
	client := in.Client
	place, placeErr := in.hookPlace(client)
	self, selfErr := os.Executable()
	if err := cmp.Or(placeErr, selfErr); err != nil {
		return target{}, err
	}
	isNew, err := place.Connect(self)
	return target{
		install: func(mod *modfile.Mod, items map[string][]any) (_, _ *receipt.Receipt, _ error) {
			all := place.Options(mod.Name())
			maps.Copy(all, settings[mod])
			for name, more := range items {
				all[name] = lang.Extend(all[name], more)
			}
			return place.Install(mod, all)
		},
		uninstall: place.Uninstall,
		list: func() []install.Installed {
			// A client that must be told to trust a new hook cannot run it yet, which the closing words say.
			if isNew && client.AfterInstall != "" || place.Project != "" {
				return place.List()
			}
			return place.Examine(ctx)
		},
		where: func(string) string { return "for " + client.Title },
		closing: func(areOn bool) string {
			added := "\nAdded modctl's command hook to " + prose.Plain(place.SettingsPath()) + "."
			switch {
			case place.Project != "":
				return in.projectClosing(ctx, place)
			case !isNew && !areOn:
				return ""
			case !isNew:
				return "\n" + client.Title + " already has modctl's command hook, so this holds from its next event.\n"
			case client.AfterInstall != "":
				return added + "\n" + in.Doubtful(client.AfterInstall) + "\n"
			case !areOn:
				return added + "\n"
			}
			return added + " " + client.Title + " runs it from its next start.\n"
		},
	}, err
}

func (in *Installer) projectClosing(ctx context.Context, place hookinstall.Place) string {
	client := place.Client
	text := fmt.Sprintf("\nCommit %s and %s. Whoever clones the project is then guarded in %s, or is told to install modctl.\n",
		path.Join(client.ProjectFolder, client.SettingsFile), path.Join(client.ProjectFolder, "modctl"), client.Title)
	if ignored := place.Ignored(ctx); len(ignored) > 0 {
		text += in.Bad("But git ignores "+prose.Plain(prose.And(ignored))+". Change your .gitignore, or nobody else is guarded.") + "\n"
	}
	if client.ProjectTrust != "" {
		text += in.Doubtful(client.Title+" skips a project's hook "+client.ProjectTrust+".") + "\n"
	}
	return text
}
