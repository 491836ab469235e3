package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/modtest/live"
	"github.com/modctl/modctl/internal/modtest/script"
	"github.com/modctl/modctl/internal/modtest/session"
)

func newTest(s *settings) *cobra.Command {
	var verbose, inClient, update, atCompany bool
	cmd := &cobra.Command{
		Use:   "test PATH…",
		Short: "Play a mod's session tests",
		Long: "Play the .txtar tests at each PATH on a simulator, or with --live in a real Claude Code.\n" +
			"A PATH can also be the name of a mod that comes with modctl.\nNeither needs an account or spends tokens.\n" + stepList(),
		Example: `  modctl test -v my-mod
  modctl test --live my-mod`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			runner := script.Simulator(s.scratchDir)
			runner.Update, runner.AtCompany = update, atCompany
			if inClient {
				programs, err := livePrograms(cmd, s)
				if err != nil {
					return err
				}
				runner.Side = script.Live
				runner.Start = func(ctx context.Context, stage session.Stage, scratch string) (session.Client, error) {
					return live.Start(ctx, programs, stage, scratch)
				}
			}
			ok, err := runner.RunAll(cmd.Context(), s.printer(cmd), paths, verbose)
			if err == nil && !ok {
				return errFindings
			}
			return err
		},
	}
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "print each session as a transcript")
	cmd.Flags().BoolVar(&update, "update", false, "rewrite the files in a test that views and other files are compared with")
	cmd.Flags().BoolVar(&atCompany, "company", false, "play each test at a company, and skip those whose mod does not work whole there")
	cmd.Flags().BoolVar(&inClient, "live", false, "play in a real Claude Code, against a scripted model")
	return cmd
}

func stepList() string {
	var list strings.Builder
	for _, topic := range script.Vocabulary() {
		fmt.Fprintf(&list, "\n%s:\n", topic.Title)
		for _, step := range topic.Steps {
			fmt.Fprintf(&list, "  %s\n", step[0])
		}
	}
	return list.String()
}

// livePrograms never looks for Claude Code on the PATH.
func livePrograms(cmd *cobra.Command, s *settings) (programs live.Programs, err error) {
	if programs.Modctl, err = os.Executable(); err != nil {
		return programs, err
	}
	if s.client == "" {
		programs.Claude, err = claude.Install(cmd.Context(), s.cacheDir, func() {
			cmd.PrintErrf("Downloading Claude Code %s from npm. This happens once.\n", claude.Version)
		})
		return programs, err
	}
	if _, err := os.Stat(s.client); err != nil {
		return programs, fmt.Errorf("the setting client must be the path of a Claude Code program, and there is none at %s", s.client)
	}
	programs.Claude, err = filepath.Abs(s.client)
	return programs, err
}
