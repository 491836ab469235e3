package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/deploy/hookinstall"
	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec"
)

func newInstall(s *settings) *cobra.Command {
	in := &installation{settings: s, host: hostFlag{takesAll: true}}
	var mode string
	var without []string
	cmd := &cobra.Command{
		Use:   "install MOD…",
		Short: "Have " + prose.Or(slices.Sorted(slices.Values(registry.Titles()))) + " run mods from now on",
		Long: "Install each MOD: a file or folder, the name of one that comes with modctl, or a git address.\n" +
			"An address may end in @REF for a branch, tag or commit, and in #NAME for just one of its mods.\n\n" +
			"A mod is for all your projects, or with --project for the folder that you are in, where it can be committed.\n" +
			"With --host, a client runs it as a command hook, which cannot do all that a plugin can.\n" +
			"With --host all, each client that is on this computer gets it: Claude Code as a plugin, and the others as a command hook.",
		Example: `  modctl install safe-git
  modctl install --mode warn --without hard-reset safe-git
  modctl install https://example.com/team/mods.git@v2
  modctl install --project my-mod
  modctl install --host ` + exampleHost + ` my-mod`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch modes := append(slices.Clip(spec.Modes), modfile.AsWritten); {
			case in.host.isGiven() && in.project:
				return wrongCall(cmd, `--host installs for all your projects; for one project's hook, see "modctl docs agents"`)
			case !in.host.isGiven() && in.options != nil:
				return wrongCall(cmd, "--option goes with --host; a plugin's options are set in Claude Code, under /plugin")
			case cmd.Flags().Changed("mode") && !slices.Contains(modes, mode):
				return wrongCall(cmd, "--mode must be %s", prose.Or(modes))
			}
			if in.cmd, in.mode = cmd, protocol.Mode(mode); cmd.Flags().Changed("without") {
				in.without = append([]string{}, modfile.Listed(without)...)
			}
			defer in.close()
			if in.host.isAll {
				return in.runForAll(args)
			}
			mods, err := in.load(cmd, s, args)
			if err != nil {
				return err
			}
			if err := in.run(mods); err != nil {
				return failure{err}
			}
			if !in.host.isGiven() && !in.project {
				for _, name := range namesOf(mods) {
					noteOtherCopies(cmd.OutOrStdout(), name)
				}
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&mode, "mode", "", "warn has its rules only say what they would do, and enforce has them all hold; as-written undoes either `mode`")
	cmd.Flags().StringArrayVar(&without, "without", nil, "leave out the hook with this `id`; repeat it for more, or give '' for none")
	cmd.Flags().BoolVar(&in.project, "project", false, "install into .claude/skills of the folder that you are in")
	in.host.addTo(cmd, "install as a command hook of this client")
	cmd.Flags().StringArrayVar(&in.options, "option", nil, "with --host, set an option, as `NAME=VALUE`; repeat it for a list")
	cmd.Flags().BoolVarP(&in.yes, "yes", "y", false, "do not ask before installing from an address")
	return cmd
}

var errNothingInstalled = errors.New("nothing was installed")

// An installation puts mods in one place.
type installation struct {
	cmd      *cobra.Command
	settings *settings
	fetcher
	project, yes bool
	host         hostFlag
	options      []string
	// mode and without are empty and nil when each mod keeps what it was last installed with.
	mode    protocol.Mode
	without []string
	// replies and warned keep a question or a warning from coming again for each client.
	replies map[string]error
	warned  map[string]bool
}

func placeFor(project bool) (install.Place, error) {
	if project {
		return install.ForProject()
	}
	return install.ForPerson()
}

func (in *installation) place() (install.Place, error) {
	if in.host.client == nil {
		return placeFor(in.project)
	}
	place, err := hookinstall.For(in.host.client)
	return place.Mods(), err
}

func (in *installation) run(mods []*modfile.Mod) error {
	place, err := in.place()
	if err != nil {
		return err
	}
	if err := in.prepare(place, mods); err != nil {
		return err
	}
	out, isShown := in.cmd.OutOrStdout(), false
	for _, mod := range mods {
		if mod.Origin.Address != "" {
			isShown = true
			fmt.Fprintf(out, "%s %s, from %s at commit %.12s\n", in.settings.style.Bold(mod.Manifest.Name), mod.Manifest.Version, prose.Plain(mod.Origin.String()), mod.Origin.Commit)
			printDescription(out, mod.Manifest.Description)
			printAbilities(out, "It can:", place.Abilities(mod))
			printCaveats(out, in.settings.style, receipt.EnforcementOf(mod).Caveats(nil))
		}
	}
	if isShown && !in.yes {
		if err := in.confirmOnce("", "\nA mod runs with your rights. Install "+prose.And(namesOf(mods))+"?"); err != nil {
			return fmt.Errorf("%w, as %w", errNothingInstalled, err)
		}
	} else if isShown {
		fmt.Fprintln(out)
	}
	return in.apply(place, mods, func(mod *modfile.Mod) bool { return mod.Origin.Address != "" })
}

// prepare applies the overrides, and reports all that would keep a mod from being installed.
func (in *installation) prepare(place install.Place, mods []*modfile.Mod) error {
	if !slices.ContainsFunc(mods, func(mod *modfile.Mod) bool { return mod.Manifest == nil }) {
		if err := in.override(place, mods); err != nil {
			return err
		}
	}
	in.host.check(mods)
	in.dropRepeatedWarnings(mods)
	if !in.reportProblems(in.cmd, in.settings, mods) {
		return errNothingInstalled
	}
	for _, mod := range mods {
		if _, err := mod.Shipped(); err != nil {
			return err
		}
	}
	return modfile.CheckNames(mods)
}

func (in *installation) override(place install.Place, mods []*modfile.Mod) error {
	for _, id := range in.without {
		at := slices.IndexFunc(mods, func(mod *modfile.Mod) bool { return mod.HasHook(id) })
		if err := mods[max(at, 0)].CheckHookID(id); err != nil {
			return err
		}
	}
	if in.mode != "" && !slices.ContainsFunc(mods, (*modfile.Mod).IsGuard) {
		return fmt.Errorf("%s would stop and change nothing in either mode; leave out --mode", prose.And(namesOf(mods)))
	}
	for _, mod := range mods {
		o := in.kept(place.Receipt(mod.Manifest.Name), mod)
		if o.Mode = cmp.Or(in.mode, o.Mode); o.Mode == modfile.AsWritten || !mod.IsGuard() {
			o.Mode = ""
		}
		if in.without != nil {
			o.Without = in.without
		}
		o.Without = slices.DeleteFunc(slices.Clone(o.Without), func(id string) bool { return !mod.HasHook(id) })
		if o.Mode == "" && len(o.Without) == 0 {
			continue
		}
		if err := mod.Override(o); err != nil {
			return err
		}
	}
	return nil
}

// kept gives the overrides of an earlier install that still apply, and says which do not.
func (in *installation) kept(before *receipt.Receipt, mod *modfile.Mod) (o protocol.Overrides) {
	if before == nil {
		return o
	}
	remark := func(format string, args ...any) {
		fmt.Fprintln(in.cmd.OutOrStdout(), in.settings.style.Doubtful(prose.Line(fmt.Sprintf(format, args...))))
	}
	o.Mode, o.Without = before.Enforcement.Mode, before.Enforcement.Without
	if mod.Manifest.IsLocked && (o.Mode != "" || o.Without != nil) {
		remark("%s is now locked, so it will run as it is written, whatever --mode and --without said.", mod.Manifest.Name)
		return protocol.Overrides{}
	}
	if gone := slices.DeleteFunc(slices.Clone(o.Without), mod.HasHook); len(gone) > 0 && in.without == nil {
		remark("%s no longer has %s, which you had left out. If that has only been renamed, it will run.", mod.Manifest.Name, prose.And(gone))
	}
	return o
}

// apply installs prepared mods, and says of each whether it runs. What it can do is left out when that isShown already.
func (in *installation) apply(place install.Place, mods []*modfile.Mod, isShown func(*modfile.Mod) bool) error {
	target, err := in.target(place, mods)
	if err != nil {
		return err
	}
	out, style, areOn := in.cmd.OutOrStdout(), in.settings.style, true
	var receipts [][2]*receipt.Receipt
	for _, mod := range mods {
		now, before, installErr := target.install(mod)
		if err = installErr; err != nil {
			break
		}
		receipts = append(receipts, [2]*receipt.Receipt{now, before})
	}
	installed := target.list()
	for i, pair := range receipts {
		now, before := pair[0], pair[1]
		fmt.Fprintf(out, "Installed %s %s %s.\n", style.Bold(now.Name), now.Version, prose.Plain(target.where(now.Name)))
		if source := before.From(); source != "" && source != now.From() {
			fmt.Fprintf(out, "  %s\n", style.Doubtful("It takes the place of the mod of that name from "+prose.Plain(source)+"."))
		}
		switch {
		case isShown(mods[i]):
		case before == nil:
			printAbilities(out, "It can:", now.Can)
		default:
			printAbilities(out, style.Doubtful("It can now also:"), now.Gained(before))
			if in.mode == "" && in.without == nil {
				printLost(out, style, now.Enforcement.Lost(before.Enforcement))
			}
		}
		if at := slices.IndexFunc(installed, func(m install.Installed) bool { return m.Folder == filepath.Join(place.Dir, now.Name) }); at >= 0 {
			printStatus(out, in.settings, installed[at])
			areOn = areOn && installed[at].Off == ""
		}
	}
	if err == nil {
		fmt.Fprint(out, target.closing(areOn))
	}
	return err
}
