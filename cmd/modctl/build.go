package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/bridge"
	"github.com/modctl/modctl/internal/modfile"
	"github.com/modctl/modctl/internal/prose"
	"github.com/modctl/modctl/internal/report"
)

func newBuild(s *settings) *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "build PATH -o DIR",
		Short: "Turn a mod into a Claude Code plugin",
		Long:  "Make DIR a plugin that runs the mod at PATH. The plugin carries its own copy of modctl.\nA mod with a mistake builds nothing, and leaves an earlier build as it was.",
		Example: `  modctl build mod.yaml -o out
  claude --plugin-dir out`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if out == "" {
				return wrongCall(cmd, "build needs a folder to write to, such as -o out")
			}
			mod, err := loadOne(cmd, paths)
			if err != nil {
				return err
			}
			if err := build(cmd, s, mod, out); err != nil {
				return failure{err}
			}
			return nil
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the `folder` that becomes the plugin")
	return cmd
}

func build(cmd *cobra.Command, s *settings, mod *modfile.Mod, out string) error {
	fmt.Fprint(cmd.OutOrStdout(), report.Problems(mod, s.style))
	if mod.Manifest == nil {
		return errors.New("nothing was built")
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := bridge.Build(mod, self, out); err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Built %s %s. Start Claude Code with it:\n\n  claude --plugin-dir %s\n",
		s.style.Bold(mod.Manifest.Name), mod.Manifest.Version, prose.ShellWord(out))
	return nil
}
