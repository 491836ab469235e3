package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/deploy/watch"
	"github.com/modctl/modctl/internal/mod/modfile"
)

func newTry(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:   "try MOD [-- ARGUMENT…]",
		Short: "Start Claude Code with a mod, and reload it on every save",
		Long: "Start your own Claude Code with the mod. Each time that you save it, it is built again.\n" +
			"After a save with a mistake, the last good version goes on running and Claude Code shows the mistake.\n" +
			"What follows -- goes to Claude Code.",
		Example: `  modctl try my-mod
  modctl try my-mod -- --continue`,
		RunE: func(cmd *cobra.Command, args []string) error {
			paths, forClaude := args, []string(nil)
			if dash := cmd.ArgsLenAtDash(); dash >= 0 {
				paths, forClaude = args[:dash], args[dash:]
			}
			if err := needPaths(cmd, paths); err != nil {
				return err
			}
			mod, err := loadOne(cmd, paths)
			if err != nil {
				return err
			}
			return runTry(cmd, s, mod, forClaude)
		},
	}
}

func runTry(cmd *cobra.Command, s *settings, mod *modfile.Mod, args []string) error {
	if !reportProblems(cmd, s, mod) {
		return errors.New("there is no good version to start with")
	}
	program, err := exec.LookPath(cmp.Or(s.client, claude.Program()))
	if err != nil {
		return fmt.Errorf("cannot find Claude Code; install it, or name its program with --client: %w", err)
	}
	// Ctrl+C is Claude Code's to answer. A closed window or a TERM ends it, and then the clean-up runs.
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	claude := exec.CommandContext(ctx, program, args...)
	claude.Stdin, claude.Stdout, claude.Stderr = os.Stdin, os.Stdout, os.Stderr
	claude.Cancel = func() error { return claude.Process.Signal(syscall.SIGTERM) }
	err = (&watch.Session{Mod: mod}).Run(claude)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return fmt.Errorf("claude ended with %w", exit)
	}
	return err
}
