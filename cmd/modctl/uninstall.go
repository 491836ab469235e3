package main

import (
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/deploy/installer"
)

func newUninstall(s *settings) *cobra.Command {
	var project bool
	host := hostFlag{takesAll: true}
	cmd := &cobra.Command{
		Use:     "uninstall NAME…",
		Short:   "Remove installed mods",
		Long:    "Remove what install wrote, and your options for the mod. The mod's source, its records and its saved values stay.",
		Example: "  modctl uninstall my-mod",
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return installer.Names(project), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, names []string) error {
			if len(names) == 0 {
				return wrongCall(cmd, `uninstall needs a mod's name; "modctl list" shows them`)
			}
			in := &installer.Installer{Printer: s.printer(cmd), Client: host.client, Project: project}
			remove := in.Uninstall
			if host.isAll {
				remove = in.UninstallFromAll
			}
			var failures []error
			for _, name := range names {
				failures = append(failures, remove(filepath.Clean(name)))
			}
			return errors.Join(failures...)
		},
	}
	cmd.Flags().BoolVar(&project, "project", false, "remove it from the folder that you are in")
	host.addTo(cmd, "remove it from the command hook of this agent")
	return cmd
}
