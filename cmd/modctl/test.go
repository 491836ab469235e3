package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/modtest/live"
	"github.com/modctl/modctl/internal/modtest/script"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/modtest/sim"
	"github.com/modctl/modctl/internal/text/prose"
)

func newTest(s *settings) *cobra.Command {
	var verbose, inClient, update, atCompany bool
	cmd := &cobra.Command{
		Use:   "test PATH…",
		Short: "Play a mod's session tests",
		Long:  "Play the .txtar tests at each PATH on a simulator, or with --live in a real Claude Code.\nNeither needs an account or spends tokens.\n" + stepList(),
		Example: `  modctl test -v my-mod
  modctl test --live my-mod`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			files, err := expand(paths, modfile.FindTests)
			if err != nil {
				return err
			}
			runner := script.Runner{Side: script.Sim, Start: startSim, ScratchDir: s.scratchDir, Update: update, AtCompany: atCompany}
			if inClient {
				programs, err := livePrograms(cmd, s)
				if err != nil {
					return failure{err}
				}
				runner.Side = script.Live
				runner.Start = func(ctx context.Context, stage session.Stage, scratch string) (session.Client, error) {
					return live.Start(ctx, programs, stage, scratch)
				}
			}
			return playAll(cmd, s, runner, files, verbose)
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

func startSim(_ context.Context, stage session.Stage, _ string) (session.Client, error) {
	return sim.Start(stage)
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

// playAll plays scripts side by side, and prints their results in order.
func playAll(cmd *cobra.Command, s *settings, runner script.Runner, files []string, verbose bool) error {
	ctx := cmd.Context()
	results := make([]chan script.Result, len(files))
	for i := range results {
		results[i] = make(chan script.Result, 1)
	}
	go func() {
		// A live session mostly waits, so there is room for two on a core.
		slots := make(chan struct{}, min(2*runtime.GOMAXPROCS(0), 8))
		for i, file := range files {
			if slots <- struct{}{}; ctx.Err() != nil {
				close(results[i])
				<-slots
				continue
			}
			go func() {
				defer func() { <-slots }()
				results[i] <- runner.Run(ctx, file)
			}()
		}
	}()

	var passed, failed, skipped, leftOut int
	for _, pending := range results {
		result := <-pending
		switch {
		case ctx.Err() != nil:
			continue
		case result.Failure != nil:
			failed++
		case result.Skipped != "":
			skipped++
		default:
			passed++
			leftOut += len(result.LeftOut())
		}
		fmt.Fprint(cmd.OutOrStdout(), result.Format(s.style, verbose))
	}
	if ctx.Err() != nil {
		return failure{errors.New("interrupted")}
	}
	summary := fmt.Sprintf("%d passed, %d failed", passed, failed)
	if skipped > 0 {
		summary += fmt.Sprintf(", %d skipped", skipped)
	}
	if leftOut > 0 {
		summary += fmt.Sprintf("; %s left out", prose.Count(leftOut, "step"))
	}
	fmt.Fprintln(cmd.OutOrStdout(), summary)
	if failed > 0 {
		return errFindings
	}
	return nil
}
