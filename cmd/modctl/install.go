package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/deploy/installer"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/mod/remote"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec"
)

func newInstall(s *settings) *cobra.Command {
	host := hostFlag{takesAll: true}
	var mode string
	var without, options []string
	var project, yes bool
	cmd := &cobra.Command{
		Use:   "install MOD…",
		Short: "Have " + prose.Or(slices.Sorted(slices.Values(registry.Titles()))) + " run mods from now on",
		Long: "Install each MOD: a file or folder, the name of one that comes with modctl, or a git address.\n" +
			"An address may end in @REF for a branch, tag or commit, and in #NAME for just one of its mods.\n\n" +
			"A mod is for all your projects, or with --project for the folder that you are in, where it can be committed.\n" +
			"With --host, an agent runs it as a command hook, which cannot do all that a plugin can.\n" +
			"With --host all, each agent that is on this computer gets it, or with --project every one: Claude Code as a plugin, and the others as a command hook.",
		Example: `  modctl install essentials
  modctl install outside-mail --option domains=firm.example
  modctl install keep-originals --option folders+=Contracts
  modctl install --mode warn --without hard-reset safe-git
  modctl install https://example.com/team/mods.git@v2
  modctl install --project --host all my-mod
  modctl install --host ` + exampleHost + ` my-mod`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, args []string) error {
			if modes := append(slices.Clip(spec.Modes), modfile.AsWritten); cmd.Flags().Changed("mode") && !slices.Contains(modes, mode) {
				return wrongCall(cmd, "--mode must be %s", prose.Or(modes))
			}
			in := newInstaller(cmd, s, yes)
			defer in.Close()
			in.Client, in.Project, in.Options, in.Mode = host.client, project, options, protocol.Mode(mode)
			in.Without, in.RestoresRules = modfile.Listed(without), slices.Contains(without, "")
			if host.isAll {
				return in.InstallForAll(cmd.Context(), args)
			}
			return in.Install(cmd.Context(), args)
		},
	}
	cmd.Flags().StringVar(&mode, "mode", "", "warn has its rules only say what they would do, and enforce has them all hold; as-written undoes either `mode`")
	cmd.Flags().StringArrayVar(&without, "without", nil, "leave out the rule with this `id`, or a mod that is used, beside those left out before; '' brings those back")
	cmd.Flags().BoolVar(&project, "project", false, "install into the folder that you are in, as files to commit")
	host.addTo(cmd, "install as a command hook of this agent")
	cmd.Flags().StringArrayVar(&options, "option", nil, "set an option, as `NAME=VALUE`; NAME+=ITEM adds to a list, and NAME-=ITEM takes from it")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "ask nothing, not even before installing from an address")
	return cmd
}

// newInstaller gives one that asks on the terminal, unless the answer is yes already.
func newInstaller(cmd *cobra.Command, s *settings, yes bool) *installer.Installer {
	in := &installer.Installer{Printer: s.printer(cmd), Loader: remote.Loader{ScratchDir: s.scratchDir}, Program: s.client}
	if !yes {
		in.Confirm = func(question string) error { return confirm(cmd, question) }
		in.Ask = func(question string) (string, error) { return askForValue(cmd, question) }
	}
	return in
}
