// Package installer decides what install, update and uninstall do, for plugins and command hooks alike, and tells the person.
package installer

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/deploy/hookinstall"
	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/host/cmdhook"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/mod/remote"
	"github.com/modctl/modctl/internal/mod/report"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/protocol"
)

var errNothingInstalled = errors.New("nothing was installed")

// An Installer carries out one command. Close it afterwards.
type Installer struct {
	report.Printer
	remote.Loader
	// Confirm gives an error unless the person says yes. It is nil when they need not be asked.
	Confirm func(question string) error
	// Client is nil for Claude Code's plugins. With Project, the mods are the working folder's.
	Client  *agent.Client
	Project bool
	// Ask gives what the person answers. It is nil when nobody is to be asked.
	Ask func(question string) (string, error)
	// Program is Claude Code, if the person has named it.
	Program string
	// Options are those to set, each as NAME=VALUE, NAME+=ITEMS or NAME-=ITEMS.
	Options []string
	// Mode is empty when each mod keeps the one that it was last installed with.
	Mode protocol.Mode
	// Without has more rules to leave out. With RestoresRules, those that were left out before come back.
	Without       []string
	RestoresRules bool

	// projectDir is that of the mods that are being updated.
	projectDir string
	// replies and warned keep a question or a warning from coming again for each client.
	replies map[string]error
	warned  map[string]bool
}

func (in *Installer) place() (install.Place, error) {
	if in.Client == nil {
		return install.For(in.Project)
	}
	place, err := in.hookPlace(in.Client)
	return place.Mods(), err
}

func (in *Installer) hookPlace(client *agent.Client) (hookinstall.Place, error) {
	switch {
	case in.projectDir != "":
		return hookinstall.InProject(client, in.projectDir), nil
	case in.Project:
		cwd, err := os.Getwd()
		return hookinstall.InProject(client, cwd), err
	}
	return hookinstall.For(client)
}

// Install installs the mods at some paths and addresses, or of some names.
func (in *Installer) Install(ctx context.Context, args []string) error {
	mods, err := in.Load(ctx, args)
	if err == nil {
		err = in.install(ctx, mods)
	}
	if err == nil {
		in.noteOtherCopies(modfile.Names(mods)...)
	}
	return err
}

func (in *Installer) install(ctx context.Context, mods []*modfile.Mod) error {
	place, err := in.place()
	if err != nil {
		return err
	}
	named := map[string]bool{}
	for _, mod := range mods {
		named[mod.Origin.BuiltIn] = true
	}
	if mods, err = in.withoutRepeats(ctx, place, mods, named); err != nil || len(mods) == 0 {
		return err
	}
	takeovers, err := in.planTakeovers(place, mods, named)
	if err != nil {
		return err
	}
	if err := in.prepare(place, mods, takeovers); err != nil {
		return err
	}
	isFetched := func(mod *modfile.Mod) bool { return mod.Origin.Address != "" }
	for _, mod := range mods {
		if isFetched(mod) {
			in.describe(place, mod)
		}
	}
	if slices.ContainsFunc(mods, isFetched) && in.Confirm == nil {
		in.Linef("")
	} else if slices.ContainsFunc(mods, isFetched) {
		if err := in.confirmOnce("", "\nA mod runs with your rights. Install "+prose.And(modfile.Names(mods))+"?"); err != nil {
			return fmt.Errorf("%w, as %w", errNothingInstalled, err)
		}
	}
	return in.apply(ctx, place, mods, takeovers, isFetched)
}

func (in *Installer) describe(place install.Place, mod *modfile.Mod) {
	m := mod.Manifest
	in.Linef("%s %s, from %s at commit %.12s", in.Bold(m.Name), m.Version, prose.Plain(mod.Origin.String()), mod.Origin.Commit)
	if m.Description != "" {
		in.Linef("  %s", prose.Line(m.Description))
	}
	in.Abilities("It can:", place.Abilities(mod))
	in.Caveats(receipt.EnforcementOf(mod).Caveats(nil))
}

// prepare applies the overrides, and reports all that would keep a mod from being installed.
func (in *Installer) prepare(place install.Place, mods []*modfile.Mod, takeovers map[*modfile.Mod]takeover) error {
	if modfile.AreValid(mods) {
		if err := in.override(place, mods, takeovers); err != nil {
			return err
		}
	}
	for _, mod := range mods {
		if in.Client != nil {
			cmdhook.CheckMod(in.Client, mod)
		}
	}
	in.dropRepeatedWarnings(mods)
	fmt.Fprint(in, in.Problems(mods, in.Style))
	if !modfile.AreValid(mods) {
		return errNothingInstalled
	}
	for _, mod := range mods {
		if _, err := mod.Shipped(); err != nil {
			return err
		}
	}
	return modfile.CheckNames(mods)
}

// apply installs prepared mods, and says of each whether it runs. What it can do is left out when that isShown already.
func (in *Installer) apply(ctx context.Context, place install.Place, mods []*modfile.Mod, takeovers map[*modfile.Mod]takeover, isShown func(*modfile.Mod) bool) error {
	settings, err := in.settings(place, mods)
	if err != nil {
		return err
	}
	target, err := in.target(ctx, place, mods, settings)
	if err != nil {
		return err
	}
	var receipts [][2]*receipt.Receipt
	var dropped [][]string
	for _, mod := range mods {
		dropped = append(dropped, in.droppedItems(mod, settings[mod]))
		now, before, installErr := target.install(mod, takeovers[mod].options)
		if err = installErr; err != nil {
			break
		}
		receipts = append(receipts, [2]*receipt.Receipt{now, before})
	}
	installed, areOn := target.list(), true
	for i, pair := range receipts {
		now, before := pair[0], pair[1]
		in.Linef("Installed %s %s %s.", in.Bold(now.Name), now.Version, prose.Plain(target.where(now.Name)))
		if source := before.From(); source != "" && source != now.From() {
			in.Warnf("  It takes the place of the mod of that name from %s.", source)
		}
		// The separate mods go only now, so that nothing is unguarded meanwhile.
		if t, m := takeovers[mods[i]], findIn(installed, place, now.Name); t.names != nil && m != nil {
			// A client's mods share one command hook, so what keeps that off holds for the separate guards too.
			outcome, err := t.finish(target, m.Off == "" || in.Client != nil, in.Project)
			if err != nil {
				return err
			}
			in.Linef("  %s", outcome)
			installed = target.list()
		}
		switch {
		case isShown(mods[i]):
		case before == nil:
			in.Abilities("It can:", now.Can)
		default:
			in.Gained(now.Gained(before))
			if in.Mode == "" && in.Without == nil {
				in.Lost(now.Enforcement.Lost(before.Enforcement))
			}
		}
		if m := findIn(installed, place, now.Name); m != nil {
			in.Settings("Your options:", m.Options)
			m.PrintStatus(in.Printer)
			areOn = areOn && m.Off == ""
		}
		for _, note := range dropped[i] {
			in.Warnf("  %s", prose.Line(note))
		}
	}
	if err == nil {
		fmt.Fprint(in, target.closing(areOn))
	}
	return err
}
