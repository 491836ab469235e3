package main

import (
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/host/wire"
	"github.com/modctl/modctl/interp"
)

func newServe() *cobra.Command {
	return &cobra.Command{
		Use:    "serve",
		Short:  "Run the engine for a host of your own, over stdin and stdout",
		Hidden: true,
		Args:   cobra.NoArgs,
		// A mistake in the person's settings must not take their mods down.
		PersistentPreRun: func(*cobra.Command, []string) {},
		RunE: func(cmd *cobra.Command, _ []string) error {
			signal.Reset(os.Interrupt)
			debug.SetMemoryLimit(wire.MemoryLimit)
			runtime.GOMAXPROCS(1) // The engine has one thread, and waking others only delays it.
			if err := wire.Serve(interp.NewEngine(actions.All()), cmd.InOrStdin(), cmd.OutOrStdout()); err != nil {
				return failure{err}
			}
			return nil
		},
	}
}
