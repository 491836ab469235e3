package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/deploy/hookinstall"
	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/text/prose"
)

func newUninstall() *cobra.Command {
	var project bool
	host := hostFlag{takesAll: true}
	cmd := &cobra.Command{
		Use:     "uninstall NAME…",
		Short:   "Remove installed mods",
		Long:    "Remove what install wrote. The mod's source, its records and its saved values stay.",
		Example: "  modctl uninstall my-mod",
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return installedNames(project), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, names []string) error {
			if len(names) == 0 {
				return wrongCall(cmd, `uninstall needs a mod's name; "modctl list" shows them`)
			}
			for _, name := range names {
				var err error
				switch {
				case host.isAll:
					err = uninstallFromAll(cmd, filepath.Clean(name))
				case host.client != nil:
					err = uninstallFromHook(cmd, filepath.Clean(name), host.client)
				default:
					if err = uninstall(cmd, filepath.Clean(name), project); err == nil && !project {
						noteOtherCopies(cmd.OutOrStdout(), filepath.Clean(name))
					}
				}
				if err != nil {
					return failure{err}
				}
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&project, "project", false, "remove it from the folder that you are in")
	host.addTo(cmd, "remove it from the command hook of this client")
	cmd.MarkFlagsMutuallyExclusive("host", "project")
	return cmd
}

func installedNames(project bool) (names []string) {
	if place, err := placeFor(project); err == nil {
		for _, m := range place.List() {
			names = append(names, m.Name)
		}
	}
	return names
}

func uninstall(cmd *cobra.Command, name string, project bool) error {
	place, err := placeFor(project)
	if err != nil {
		return err
	}
	othersLeft, err := place.Uninstall(name)
	switch hosts := hostsOf(name); {
	case errors.Is(err, install.ErrNotInstalled) && slices.Contains(installedNames(!project), name) && project:
		return fmt.Errorf("%s is installed for all your projects; leave out --project", name)
	case errors.Is(err, install.ErrNotInstalled) && slices.Contains(installedNames(!project), name):
		return fmt.Errorf("%s is installed in this project; add --project", name)
	case errors.Is(err, install.ErrNotInstalled) && len(hosts) == 1:
		return fmt.Errorf("%s is installed as a command hook; add --host %s", name, hosts[0].Name)
	case errors.Is(err, install.ErrNotInstalled) && len(hosts) > 1:
		return fmt.Errorf("%s is installed as a command hook of several agents; add --host %s", name, everyHost)
	case errors.Is(err, install.ErrNotInstalled):
		return fmt.Errorf(`%w; "modctl list" shows what is`, err)
	case err != nil:
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Uninstalled %s. Sessions that are open keep it until /reload-plugins.\n", name)
	if othersLeft {
		fmt.Fprintf(cmd.OutOrStdout(), "Files that modctl did not write are still in %s.\n", prose.Plain(filepath.Join(place.Dir, name)))
	}
	return nil
}

func uninstallFromAll(cmd *cobra.Command, name string) error {
	var outcomes []error
	for _, place := range hookinstall.Places() {
		if slices.ContainsFunc(place.List(), func(m install.Installed) bool { return m.Name == name }) {
			outcomes = append(outcomes, uninstallFromHook(cmd, name, place.Client))
		}
	}
	// When it is nowhere, this says so.
	if outcomes == nil || slices.Contains(installedNames(false), name) {
		outcomes = append(outcomes, uninstall(cmd, name, false))
	}
	return errors.Join(outcomes...)
}

func uninstallFromHook(cmd *cobra.Command, name string, client *agent.Client) error {
	place, err := hookinstall.For(client)
	if err != nil {
		return err
	}
	othersLeft, err := place.Uninstall(name)
	if errors.Is(err, install.ErrNotInstalled) {
		return fmt.Errorf(`%w for %s; "modctl list" shows what is`, err, client.Title)
	} else if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "Uninstalled %s from %s.\n", name, client.Title)
	if len(place.List()) == 0 {
		fmt.Fprintf(out, "It was the last, so modctl's hook is gone from %s.\n", prose.Plain(place.SettingsPath()))
	}
	if othersLeft {
		fmt.Fprintf(out, "Files that modctl did not write are still in %s.\n", prose.Plain(place.Dir))
	}
	return nil
}
