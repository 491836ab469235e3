package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/deploy/hookinstall"
	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/mod/remote"
	"github.com/modctl/modctl/internal/text/prose"
)

func newUpdate(s *settings) *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:   "update [NAME…]",
		Short: "Bring installed mods up to date with where they came from",
		Long: "Look for a newer version of each mod that install has put in place, or of those that are named.\n" +
			"One that another modctl has built is built again.\n" +
			"It shows what is new in \"It can\", and asks before it takes anything from an address or lets a mod do more or enforce less.\n" +
			"A mod keeps its mode, its options and the hooks that are left out.",
		Example: "  modctl update\n  modctl update house-rules --yes",
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return append(installedNames(false), installedNames(true)...), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, names []string) error {
			mods, err := modsToUpdate(names)
			if err != nil {
				return failure{err}
			} else if len(mods) == 0 {
				fmt.Fprintln(cmd.OutOrStdout(), "No mod is installed by modctl.")
			}
			in := &installation{cmd: cmd, settings: s, yes: yes}
			defer in.close()
			for _, m := range mods {
				if updateErr := in.update(m); updateErr != nil {
					fmt.Fprintln(cmd.OutOrStdout(), s.style.Bad(prose.Plain(fmt.Sprintf("%s stays at %s: %v.", titleOf(m), m.Version, updateErr))))
					err = errFindings
				}
			}
			return err
		},
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	return cmd
}

func modsToUpdate(names []string) ([]install.Installed, error) {
	mods, err := install.List()
	for _, place := range hookinstall.Places() {
		mods = append(mods, place.List()...)
	}
	for _, name := range names {
		if !slices.ContainsFunc(mods, func(m install.Installed) bool { return m.Name == name }) {
			return nil, fmt.Errorf(`%s %w; "modctl list" shows what is`, name, install.ErrNotInstalled)
		}
	}
	return slices.DeleteFunc(mods, func(m install.Installed) bool { return len(names) > 0 && !slices.Contains(names, m.Name) }), err
}

func titleOf(m install.Installed) string {
	if m.Scope == "user" && m.Host == "" {
		return prose.Line(m.Name)
	}
	return prose.Line(m.Name + " (" + reachOf(m) + ")")
}

func (in *installation) update(m install.Installed) error {
	out := in.cmd.OutOrStdout()
	switch {
	case m.Marketplace != "":
		fmt.Fprintf(out, "%s is for Claude Code to update: claude plugin update %s\n", titleOf(m), prose.ShellWord(m.ID()))
		return nil
	case m.Receipt == nil:
		return errors.New(m.Problem)
	}
	in.host.client = registry.Find(m.Host) // A plugin has none.
	var err error
	if m.Source != "" {
		var mod *modfile.Mod
		if mod, err = in.newest(m); err == nil && (mod.Manifest == nil || !m.Place.Has(mod)) {
			if err = in.replace(m, mod); err == nil {
				return nil
			}
		}
	}
	switch {
	case m.NeedsRebuild:
		return cmp.Or(in.rebuild(m), err)
	case m.Source == "":
		fmt.Fprintf(out, "%s came from outside the project. To update it, install it again.\n", titleOf(m))
	case err == nil:
		fmt.Fprintf(out, "%s %s is up to date.\n", titleOf(m), prose.Line(m.Version))
		printStatus(out, in.settings, m)
	}
	return err
}

// rebuild gives a mod this modctl's code, and changes nothing else.
func (in *installation) rebuild(m install.Installed) error {
	mod, err := m.LoadAsInstalled()
	if err == nil {
		err = in.prepare(m.Place, []*modfile.Mod{mod})
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(in.cmd.OutOrStdout(), "%s %s is built again, with this modctl and the rules that it had.\n", in.settings.style.Bold(titleOf(m)), prose.Line(m.Version))
	return in.apply(m.Place, []*modfile.Mod{mod}, func(*modfile.Mod) bool { return true })
}

// replace says how a newer mod differs, and installs it.
func (in *installation) replace(m install.Installed, mod *modfile.Mod) error {
	out, style := in.cmd.OutOrStdout(), in.settings.style
	if err := in.prepare(m.Place, []*modfile.Mod{mod}); err != nil {
		return err
	} else if mod.Manifest.Name != m.Name {
		return fmt.Errorf("its source is now named %s; run %s", mod.Manifest.Name, m.Reinstall())
	}
	if from, to := prose.Line(editionOf(m.Version, m.Commit)), editionOf(mod.Manifest.Version, mod.Origin.Commit); from == to {
		fmt.Fprintf(out, "%s %s has changed.\n", style.Bold(titleOf(m)), to)
	} else {
		fmt.Fprintf(out, "%s has changed, from %s to %s.\n", style.Bold(titleOf(m)), from, to)
	}
	gained := (&receipt.Receipt{Can: m.Place.Abilities(mod)}).Gained(m.Receipt)
	printAbilities(out, style.Doubtful("It can now also:"), gained)
	enforcement := receipt.EnforcementOf(mod)
	if tightened := enforcement.Tightened(m.Receipt.Enforcement); tightened != "" {
		fmt.Fprintln(out, "  "+style.Doubtful(prose.Line(tightened)))
	} else if len(gained) == 0 {
		fmt.Fprintln(out, "  It can do no more than before.")
	}
	lost := enforcement.Lost(m.Receipt.Enforcement)
	printLost(out, style, lost)
	if !in.yes && (m.Commit != "" || len(gained)+len(lost) > 0) {
		if err := in.confirmOnce(fmt.Sprint(m.Name, m.Source, m.Commit, mod.Origin.Commit, gained, lost), "Update it?"); err != nil {
			return err
		}
	}
	return in.apply(m.Place, []*modfile.Mod{mod}, func(*modfile.Mod) bool { return true })
}

func (in *installation) newest(m install.Installed) (*modfile.Mod, error) {
	if m.Commit == "" {
		return m.LoadSource()
	}
	// A project's receipt may be anybody's, so its address is checked like one that is typed.
	address, err := remote.Parse(m.Source + "#" + m.Name)
	if err != nil {
		return nil, fmt.Errorf("cannot fetch %s: %w", m.Source, err)
	}
	mods, err := in.fetch(in.cmd, in.settings, address)
	if errors.Is(err, remote.ErrGone) {
		return nil, fmt.Errorf("it has been withdrawn from %s, and still runs here until you uninstall it", m.Source)
	} else if err != nil {
		return nil, err
	}
	if len(mods) > 1 {
		return nil, fmt.Errorf("%s has %d mods of that name", m.Source, len(mods))
	}
	return mods[0], nil
}

func editionOf(version, commit string) string {
	if commit == "" {
		return version
	}
	return fmt.Sprintf("%s (commit %.12s)", version, commit)
}
