package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/host/cmdhook"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

var exampleHost = registry.Clients[0].Name

// hostFlag is --host. Its client is nil unless that is given.
type hostFlag struct{ client *agent.Client }

func (f *hostFlag) Set(name string) (err error) {
	f.client, err = registry.Find(name)
	return err
}

func (f *hostFlag) String() string {
	if f.client == nil {
		return ""
	}
	return f.client.Name
}

func (*hostFlag) Type() string { return "client" }

func (f *hostFlag) addTo(cmd *cobra.Command, usage string) {
	cmd.Flags().Var(f, "host", usage+": "+prose.Or(registry.Names()))
}

// check adds what the client cannot do of the valid mods to their problems.
func (f *hostFlag) check(mods []*modfile.Mod) {
	for _, mod := range mods {
		if f.client != nil && mod.Manifest != nil {
			for _, member := range mod.Members() {
				for _, d := range cmdhook.Check(f.client, member.Manifest, actions.All()) {
					if member.Within != "" {
						d.Pos, d.Message = member.Entry, fmt.Sprintf("%s (%s:%d)", d.Message, member.File, d.Pos.Line)
					}
					mod.Problems = append(mod.Problems, d)
				}
			}
			slices.SortStableFunc(mod.Problems, func(a, b *lang.Diagnostic) int { return a.Pos.Compare(b.Pos) })
		}
	}
}
