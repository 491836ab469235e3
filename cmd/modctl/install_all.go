package main

import (
	"cmp"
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

// runForAll installs into each client that is on this computer. One that cannot take the mods does not hold up the others.
func (in *installation) runForAll(args []string) error {
	out, style := in.cmd.OutOrStdout(), in.settings.style
	var done, failed, absent []string
	for _, client := range registry.Clients {
		if !client.IsPresent() {
			absent = append(absent, client.Title)
			continue
		}
		// Installing adds one client's problems and overrides to a mod, so each gets a fresh one.
		mods, err := in.load(in.cmd, in.settings, args)
		if err != nil {
			return err
		} else if slices.ContainsFunc(mods, func(mod *modfile.Mod) bool { return mod.Manifest == nil }) {
			in.reportProblems(in.cmd, in.settings, mods)
			return failure{errNothingInstalled}
		}
		fmt.Fprintln(out, style.Bold(client.Title+":"))
		if err := in.runFor(client, mods); err != nil {
			failed = append(failed, client.Title)
			fmt.Fprintln(out, style.Doubtful(prose.Plain(fmt.Sprintf("For %s, %v.", client.Title, err))))
		} else {
			done = append(done, client.Title)
		}
		fmt.Fprintln(out)
	}
	if len(absent) == len(registry.Clients) {
		return failure{fmt.Errorf("%w, as none of %s is on this computer", errNothingInstalled, prose.And(absent))}
	}
	if done != nil {
		fmt.Fprintf(out, "Installed for %s.\n", prose.And(done))
	}
	if absent != nil {
		fmt.Fprintf(out, "Not on this computer: %s.\n", prose.And(absent))
	}
	if failed != nil {
		return failure{errors.New("the install failed for " + prose.And(failed))}
	}
	return nil
}

func (in *installation) runFor(client *agent.Client, mods []*modfile.Mod) error {
	if in.host = (hostFlag{client: client}); !takesPlugins(client) {
		return in.run(mods)
	}
	in.host.client = nil
	err := in.run(mods)
	if err == nil && in.options != nil {
		fmt.Fprintln(in.cmd.OutOrStdout(), in.settings.style.Doubtful("--option does not reach a plugin. Set the same options in Claude Code, under /plugin."))
	}
	return err
}

// takesPlugins is false for a Claude Code that has mods as command hooks, as plugins may not be allowed there.
func takesPlugins(client *agent.Client) bool {
	place, err := hookinstall.For(client)
	return client == claude.Client && (err != nil || len(place.List()) == 0)
}

// confirmOnce takes the reply that was given when it was asked about the same matter for another client.
func (in *installation) confirmOnce(matter, question string) error {
	if in.replies == nil {
		in.replies = map[string]error{}
	}
	if _, wasAsked := in.replies[matter]; !wasAsked {
		in.replies[matter] = confirm(in.cmd, question)
	}
	return in.replies[matter]
}

// dropRepeatedWarnings leaves out those that have been given for another client, and says so.
func (in *installation) dropRepeatedWarnings(mods []*modfile.Mod) {
	if in.warned == nil {
		in.warned = map[string]bool{}
	}
	client, dropped := cmp.Or(in.host.client, claude.Client), 0
	for _, mod := range mods {
		mod.Problems = slices.DeleteFunc(mod.Problems, func(d *lang.Diagnostic) bool {
			key := fmt.Sprint(mod.Path, d.Pos, strings.TrimPrefix(d.Message, "in "+cmp.Or(client.HookTitle, client.Title)))
			isRepeat := d.Severity == lang.Warning && in.warned[key]
			if in.warned[key] = true; isRepeat {
				dropped++
			}
			return isRepeat
		})
	}
	if dropped > 0 {
		fmt.Fprintln(in.cmd.OutOrStdout(), in.settings.style.Doubtful(fmt.Sprintf("Here too: %s from above.", prose.Count(dropped, "warning"))))
	}
}
