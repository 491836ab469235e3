package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/host/cmdhook"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
)

var exampleHost = registry.Clients[0].Name

// everyHost stands for all the clients.
const everyHost = "all"

// hostFlag is --host. Its client is nil unless one is named.
type hostFlag struct {
	client          *agent.Client
	takesAll, isAll bool
}

func (f *hostFlag) Set(name string) error {
	if f.isGiven() && !strings.EqualFold(name, f.String()) {
		return fmt.Errorf("give --host once, as %s", f.choices())
	}
	f.client, f.isAll = registry.Find(name), f.takesAll && strings.EqualFold(name, everyHost)
	if !f.isGiven() {
		return fmt.Errorf("the agent must be %s, not %q", f.choices(), name)
	}
	return nil
}

func (f *hostFlag) String() string {
	switch {
	case f.isAll:
		return everyHost
	case f.client == nil:
		return ""
	}
	return f.client.Name
}

func (*hostFlag) Type() string { return "agent" }

func (f *hostFlag) isGiven() bool { return f.client != nil || f.isAll }

func (f *hostFlag) choices() string {
	if f.takesAll {
		return prose.Or(append(registry.Names(), everyHost))
	}
	return prose.Or(registry.Names())
}

func (f *hostFlag) addTo(cmd *cobra.Command, usage string) {
	cmd.Flags().Var(f, "host", usage+": "+f.choices())
}

// check adds what the client cannot do of the valid mods to their problems.
func (f *hostFlag) check(mods []*modfile.Mod) {
	for _, client := range registry.Clients {
		// Among all, Claude Code gets a plugin, which lacks nothing.
		if client == f.client || f.isAll && client != claude.Client {
			for _, mod := range mods {
				cmdhook.CheckMod(client, mod)
			}
		}
	}
}
