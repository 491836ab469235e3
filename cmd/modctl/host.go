package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/deploy/hookinstall"
	"github.com/modctl/modctl/internal/host/cmdhook"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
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
		return fmt.Errorf("the host must be %s, not %q", f.choices(), name)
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

func (*hostFlag) Type() string { return "client" }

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
				checkFor(client, mod)
			}
		}
	}
}

func checkFor(client *agent.Client, mod *modfile.Mod) {
	mod.CheckMembers(func(member modfile.Member) lang.Diagnostics {
		return cmdhook.Check(client, member.Manifest, actions.All(), func(h lang.Hook) string { return howToLeaveOut(mod, member, h) })
	})
}

func howToLeaveOut(mod *modfile.Mod, member modfile.Member, h lang.Hook) string {
	switch {
	case mod.Manifest.IsLocked:
		return "Put it in a mod of its own, for Claude Code's plugin alone."
	case h.ID == "":
		return "Give it an id, and install can leave it out with --without."
	}
	// A new --without takes the place of all that were given before.
	ids := append(slices.Clone(mod.Overrides.Without), member.HookID(h))
	return "To have the rest of the mod, install it with --without " + strings.Join(ids, " --without ") + "."
}

// hostsOf gives the clients that have a mod as a command hook.
func hostsOf(name string) (clients []*agent.Client) {
	for _, place := range hookinstall.Places() {
		if place.Mods().Receipt(name) != nil {
			clients = append(clients, place.Client)
		}
	}
	return clients
}

// noteOtherCopies is for a command that has dealt with a mod's plugin alone.
func noteOtherCopies(out io.Writer, name string) {
	var titles []string
	for _, client := range hostsOf(name) {
		titles = append(titles, cmp.Or(client.HookTitle, client.Title))
	}
	if titles != nil {
		fmt.Fprintf(out, "%s stays as it was in %s. To reach every agent, add --host all.\n", prose.Line(name), prose.And(titles))
	}
}
