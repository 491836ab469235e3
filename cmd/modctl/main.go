// Modctl turns a YAML list of hooks into a Claude Code mod, and checks and tests it.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/modtest/fakeprog"
	"github.com/modctl/modctl/internal/text/prose"
)

func main() {
	fakeprog.TakeOver()
	// A client waits for a hook, so that does without the other commands and the settings.
	if len(os.Args) > 1 && os.Args[1] == "hook" {
		root := newBareRoot()
		root.CompletionOptions.DisableDefaultCmd = true
		os.Exit(exitCode(root.Execute()))
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := newRoot().ExecuteContext(ctx)
	stop()
	os.Exit(exitCode(err))
}

// errFindings ends a command that has printed what is wrong.
var errFindings = errors.New("there are findings")

// A failure is an error of a command that was called rightly.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// markingFailures tells a command's own errors from those that cobra finds in how it was called.
func markingFailures(run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := run(cmd, args)
		if _, isWrongCall := errors.AsType[modfile.ArgumentError](err); err == nil || isWrongCall {
			return err
		}
		return failure{err}
	}
}

// exitCode prints err, and returns 0 when all is well, 1 for findings and
// failures, and 2 for a wrong call.
func exitCode(err error) int {
	if err == nil {
		return 0
	}
	if errors.Is(err, errFindings) {
		return 1
	}
	fmt.Fprintln(os.Stderr, "modctl:", prose.Plain(err.Error()))
	if _, ok := errors.AsType[failure](err); ok {
		return 1
	}
	return 2
}
