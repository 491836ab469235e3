package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/host/plugin"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/spec"
)

func newBuild(s *settings) *cobra.Command {
	var out, name string
	cmd := &cobra.Command{
		Use:   "build PATH… -o DIR",
		Short: "Turn mods into a Claude Code plugin",
		Long: "Make DIR a plugin that runs the mods at each PATH, the first outermost. The plugin runs on any computer.\n" +
			"A mod with a mistake builds nothing, and leaves an earlier build as it was.",
		Example: `  modctl build mod.yaml -o out
  modctl build manifests/safe-git manifests/protect-files -o out --name guards
  claude --plugin-dir out`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if out == "" {
				return wrongCall(cmd, "build needs a folder to write to, such as -o out")
			}
			if err := spec.CheckPluginName(name); err != nil && cmd.Flags().Changed("name") {
				return wrongCall(cmd, "--name: %v", err)
			}
			mods, err := modfile.LoadAll(paths)
			if err != nil {
				return err
			}
			return build(cmd, s, mods, name, out)
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the `folder` that becomes the plugin")
	cmd.Flags().StringVar(&name, "name", "", "the plugin's `name` (default: the mod's, or for several that of DIR)")
	return cmd
}

func build(cmd *cobra.Command, s *settings, mods []*modfile.Mod, name, out string) error {
	if !reportProblems(cmd, s, mods...) {
		return errors.New("nothing was built")
	}
	pack, err := modfile.NewPack(cmp.Or(name, packName(mods, out)), mods)
	if err != nil {
		return err
	}
	if err := plugin.Build(pack, out); err != nil {
		return err
	}
	what := " " + mods[0].Manifest.Version
	if len(mods) > 1 {
		what = " from " + prose.Count(len(mods), "mod")
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Built %s%s. Start Claude Code with it:\n\n  claude --plugin-dir %s\n", s.style.Bold(pack.Name), what, prose.ShellWord(out))
	return nil
}

func packName(mods []*modfile.Mod, out string) string {
	if len(mods) == 1 {
		return mods[0].Manifest.Name
	}
	dir, _ := filepath.Abs(out) // Without a working folder, the build fails anyway.
	if name := spec.Slug(filepath.Base(dir)); spec.CheckPluginName(name) == nil {
		return name
	}
	return "mods"
}
