package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/deploy/hookinstall"
	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

func placeFor(project bool) (install.Place, error) {
	if project {
		return install.ForProject()
	}
	return install.ForPerson()
}

func newInstall(s *settings) *cobra.Command {
	var project bool
	var host hostFlag
	var options []string
	cmd := &cobra.Command{
		Use:   "install PATH…",
		Short: "Have " + prose.Or(slices.Sorted(slices.Values(registry.Titles()))) + " run mods from now on",
		Long: "Install each mod for all your projects, or with --project for the folder that you are in.\n" +
			"A project's mods run on any computer, so they can be committed with it.\n" +
			"With --host, a client runs them as a command hook, which cannot do all that a plugin can.",
		Example: `  modctl install my-mod
  modctl install --project my-mod
  modctl install --host ` + exampleHost + ` my-mod`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if host.client != nil && project {
				return wrongCall(cmd, `--host installs for all your projects; for one project's hook, see "modctl docs agents"`)
			} else if host.client == nil && options != nil {
				return wrongCall(cmd, "--option goes with --host; a plugin's options are set in Claude Code, under /plugin")
			}
			mods, err := loadAll(paths)
			if err != nil {
				return err
			}
			if host.client != nil {
				err = installAsHook(cmd, s, mods, host, options)
			} else {
				err = installPlugins(cmd, s, mods, project)
			}
			if err != nil {
				return failure{err}
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&project, "project", false, "install into .claude/skills of the folder that you are in")
	host.addTo(cmd, "install as a command hook of this client")
	cmd.Flags().StringArrayVar(&options, "option", nil, "with --host, set an option, as `NAME=VALUE`; repeat it for a list")
	return cmd
}

func installPlugins(cmd *cobra.Command, s *settings, mods []*modfile.Mod, project bool) error {
	if !reportProblems(cmd, s, mods) {
		return errors.New("nothing was installed")
	}
	if err := modfile.CheckNames(mods); err != nil {
		return err
	}
	place, err := placeFor(project)
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	for _, mod := range mods {
		now, before, err := place.Install(mod)
		if err != nil {
			return err
		}
		printInstalled(out, s, "in "+prose.Plain(filepath.Join(place.Dir, now.Name)), now, before)
	}
	fmt.Fprintln(out, "\nClaude Code loads it at its next start, or at /reload-plugins.")
	return nil
}

// installAsHook installs the mods for a client's command hook.
func installAsHook(cmd *cobra.Command, s *settings, mods []*modfile.Mod, host hostFlag, options []string) error {
	holds := host.check(mods)
	if !reportProblems(cmd, s, mods) || !holds {
		return errors.New("nothing was installed")
	}
	if err := modfile.CheckNames(mods); err != nil {
		return err
	}
	settings, err := modfile.Settings(mods, options)
	if err != nil {
		return err
	}
	for _, mod := range mods {
		_, shipErr := mod.Shipped()
		_, loadErr := modfile.Alone(mod).Triggers(settings)
		if err := cmp.Or(shipErr, loadErr); err != nil {
			return err
		}
	}
	place, err := hookinstall.For(host.client)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	isNew, err := place.Connect(self)
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	for _, mod := range mods {
		now, before, err := place.Install(mod, settings)
		if err != nil {
			return err
		}
		printInstalled(out, s, "for "+host.client.Title, now, before)
	}
	switch {
	case !isNew:
		fmt.Fprintf(out, "\n%s already has modctl's hook, so this holds from its next event.\n", host.client.Title)
	case host.client.AfterInstall != "":
		fmt.Fprintf(out, "\nAdded modctl's hook to %s.\n%s\n", prose.Plain(place.SettingsPath()),
			s.style.Doubtful(host.client.AfterInstall))
	default:
		fmt.Fprintf(out, "\nAdded modctl's hook to %s. %s runs it from its next start.\n", prose.Plain(place.SettingsPath()), host.client.Title)
	}
	return nil
}

func printInstalled(out io.Writer, s *settings, where string, now, before *receipt.Receipt) {
	fmt.Fprintf(out, "Installed %s %s %s.\n", s.style.Bold(now.Name), now.Version, where)
	if before != nil && before.Source != now.Source && before.Source != "" {
		fmt.Fprintf(out, "  %s\n", s.style.Doubtful("It takes the place of the mod of that name from "+prose.Plain(before.Source)+"."))
	}
	if before == nil {
		printAbilities(out, "It can:", now.Can)
	} else {
		printAbilities(out, s.style.Doubtful("It can now also:"), now.Gained(before))
	}
}

func printAbilities(out io.Writer, heading string, abilities []lang.Ability) {
	if len(abilities) > 0 {
		fmt.Fprintln(out, "  "+heading)
	}
	for _, a := range abilities {
		fmt.Fprintln(out, "    - "+prose.Plain(a.String()))
	}
}
