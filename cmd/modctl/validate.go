package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/modfile"
	"github.com/modctl/modctl/internal/prose"
	"github.com/modctl/modctl/internal/report"
)

func newValidate(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:   "validate PATH…",
		Short: "Find the mistakes in mods",
		Long:  "Load each mod just as Claude Code would, and list every mistake with its line.\nPATH is a mod's file, its folder, or a folder of mods.",
		Example: `  modctl validate mod.yaml
  modctl validate manifests`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			files, err := expand(paths, modfile.Find)
			if err != nil {
				return err
			}
			problems, valid := 0, true
			for _, file := range files {
				mod, err := modfile.Load(file)
				if err != nil {
					return failure{err}
				}
				fmt.Fprint(cmd.OutOrStdout(), report.Problems(mod, s.style))
				problems, valid = problems+len(mod.Problems), valid && mod.Manifest != nil
			}
			summary := s.style.Good("No problems")
			if problems > 0 {
				summary = prose.Count(problems, "problem")
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s in %s.\n", summary, prose.Count(len(files), "mod"))
			if !valid {
				return errFindings
			}
			return nil
		},
	}
}
