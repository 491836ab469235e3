package installer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/deploy/hookinstall"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

// InstallForAll installs into each client that is on this computer, or for a project into all. One that cannot take the mods does not hold up the others.
func (in *Installer) InstallForAll(ctx context.Context, args []string) error {
	var done, failed, absent []string
	for _, client := range registry.Clients {
		if !client.IsPresent() && !in.Project {
			absent = append(absent, client.Title)
			continue
		}
		// Installing adds one client's problems and overrides to a mod, so each gets a fresh one.
		mods, err := in.Load(ctx, args)
		if err != nil {
			return err
		} else if !modfile.AreValid(mods) {
			fmt.Fprint(in, in.Problems(mods, in.Style))
			return errNothingInstalled
		}
		in.Linef("%s", in.Bold(client.Title+":"))
		if err := in.installFor(ctx, client, mods); err != nil {
			failed = append(failed, client.Title)
			in.Warnf("For %s, %v.", client.Title, err)
		} else {
			done = append(done, client.Title)
		}
		in.Linef("")
	}
	if len(absent) == len(registry.Clients) {
		return fmt.Errorf("%w, as none of %s is on this computer", errNothingInstalled, prose.And(absent))
	}
	if done != nil {
		in.Linef("Installed for %s.", prose.And(done))
	}
	if absent != nil {
		in.Linef("Not on this computer: %s.", prose.And(absent))
	}
	if failed != nil {
		return errors.New("the install failed for " + prose.And(failed))
	}
	return nil
}

func (in *Installer) installFor(ctx context.Context, client *agent.Client, mods []*modfile.Mod) error {
	in.Client = client
	if in.takesPlugins(client) {
		in.Client = nil
	}
	return in.install(ctx, mods)
}

// takesPlugins is false for a Claude Code that has mods as command hooks, as plugins may not be allowed there.
func (in *Installer) takesPlugins(client *agent.Client) bool {
	place, err := in.hookPlace(client)
	return client == claude.Client && (err != nil || len(place.Mods().List()) == 0)
}

// confirmOnce takes the reply that was given when it was asked about the same matter for another client.
func (in *Installer) confirmOnce(matter, question string) error {
	if in.replies == nil {
		in.replies = map[string]error{}
	}
	if _, wasAsked := in.replies[matter]; !wasAsked {
		in.replies[matter] = in.Confirm(question)
	}
	return in.replies[matter]
}

// dropRepeatedWarnings leaves out those that have been given for another client, and says so.
func (in *Installer) dropRepeatedWarnings(mods []*modfile.Mod) {
	if in.warned == nil {
		in.warned = map[string]bool{}
	}
	client, dropped := cmp.Or(in.Client, claude.Client), 0
	for _, mod := range mods {
		mod.Problems = slices.DeleteFunc(mod.Problems, func(d *lang.Diagnostic) bool {
			key := fmt.Sprint(mod.Path, d.Pos, strings.TrimPrefix(d.Message, "in "+cmp.Or(client.HookTitle, client.Title)))
			isRepeat := d.Severity == lang.Warning && in.warned[key]
			in.warned[key] = true
			if isRepeat {
				dropped++
			}
			return isRepeat
		})
	}
	if dropped > 0 {
		in.Warnf("Here too: %s from above.", prose.Count(dropped, "warning"))
	}
}

// hostsOf gives the clients that have a mod as a command hook.
func hostsOf(name string) (clients []*agent.Client) {
	for _, place := range hookinstall.Places() {
		if place.Project == "" && place.Mods().Receipt(name) != nil {
			clients = append(clients, place.Client)
		}
	}
	return clients
}

// noteOtherCopies speaks up when a command has dealt with the person's plugin of a mod, and not with its command hooks.
func (in *Installer) noteOtherCopies(names ...string) {
	for _, name := range names {
		var titles []string
		for _, client := range hostsOf(name) {
			titles = append(titles, cmp.Or(client.HookTitle, client.Title))
		}
		if titles != nil && in.Client == nil && !in.Project {
			in.Linef("%s stays as it was in %s. To reach every agent, add --host all.", prose.Line(name), prose.And(titles))
		}
	}
}
