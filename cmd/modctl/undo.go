package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/undo"
)

func newUndo() *cobra.Command {
	var list, yes bool
	cmd := &cobra.Command{
		Use:   "undo [ID]",
		Short: "Bring back files that an agent has changed or deleted",
		Long: "Show what a backup of this project would bring back, by default the latest, and ask. Mods such as undo-files make the backups.\n" +
			"What is replaced becomes a backup too, so running it again undoes the undo. A file that has changed since is replaced only if you agree to that.",
		Example: `  modctl undo
  modctl undo --list`,
		Args: func(cmd *cobra.Command, args []string) error { return noArgs(cmd, args[min(len(args), 1):]) },
		RunE: func(cmd *cobra.Command, args []string) error {
			configDir, err := claude.ConfigDir()
			if err != nil {
				return err
			}
			here, err := os.Getwd()
			if err != nil {
				return err
			}
			project := undo.Open(configDir, here, cmd.OutOrStdout())
			if list {
				project.List()
				return nil
			}
			ask := func(question string) error { return confirm(cmd, question) }
			if yes {
				ask = nil
			}
			return project.Undo(append(args, "")[0], ask)
		},
	}
	cmd.Flags().BoolVar(&list, "list", false, "list this project's backups")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask, and leave alone the files that have changed since")
	return cmd
}
