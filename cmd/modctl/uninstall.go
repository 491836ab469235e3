package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/installed"
	"github.com/modctl/modctl/internal/prose"
)

func newUninstall() *cobra.Command {
	var project bool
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
				if err := uninstall(cmd, filepath.Clean(name), project); err != nil {
					return failure{err}
				}
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&project, "project", false, "remove it from the folder that you are in")
	return cmd
}

func installedNames(project bool) (names []string) {
	mods, _ := installed.List() // With no home folder, there are none.
	for _, m := range mods {
		if (m.Scope == "project") == project {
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
	switch {
	case errors.Is(err, installed.ErrNotInstalled) && slices.Contains(installedNames(!project), name) && project:
		return fmt.Errorf("%s is installed for all your projects; leave out --project", name)
	case errors.Is(err, installed.ErrNotInstalled) && slices.Contains(installedNames(!project), name):
		return fmt.Errorf("%s is installed in this project; add --project", name)
	case errors.Is(err, installed.ErrNotInstalled):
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
