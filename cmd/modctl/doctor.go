package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/doctor"
	"github.com/modctl/modctl/internal/text/prose"
)

func newDoctor(s *settings) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check that this computer is ready for mods",
		Long: "Check whether " + prose.And(slices.Sorted(slices.Values(registry.Titles()))) + " are usable, whether Claude Code is new enough,\n" +
			"whether records can be written, and whether the installed mods are whole, current and loading.\nIt changes nothing, and prints no key.",
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			report := doctor.Examine(cmd.Context(), s.client)
			return show(cmd, asJSON, report, report.Format(s.style), report.HasProblems())
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
