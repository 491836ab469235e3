package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/host/plugin"
	"github.com/modctl/modctl/internal/host/plugin/portable"
)

// engineFor returns what goes into a plugin: this program, or the portable engine.
func engineFor(cmd *cobra.Command, s *settings, isPortable bool) (plugin.Engine, error) {
	if isPortable {
		module, err := portableModule(cmd, s)
		return plugin.Portable(module), err
	}
	self, err := os.Executable()
	if err != nil {
		return plugin.Engine{}, err
	}
	return plugin.Native(self)
}

func portableModule(cmd *cobra.Command, s *settings) ([]byte, error) {
	cacheDir, err := agent.CacheDir(s.cacheDir)
	if err != nil {
		return nil, err
	}
	return portable.Engine(cmd.Context(), cacheDir, func() {
		cmd.PrintErrln("Compiling the portable engine. This happens once, and takes up to a minute.")
	})
}
