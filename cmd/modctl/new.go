package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/mod/remote"
	"github.com/modctl/modctl/internal/mod/scaffold"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/sys/outdir"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/spec"
)

func newNew(s *settings) *cobra.Command {
	var a scaffold.Answers
	cmd := &cobra.Command{
		Use:   "new [FOLDER]",
		Short: "Start a mod, with a test that passes",
		Long: "Make FOLDER a new mod, named after it. On a terminal, and with no flags, it asks a few questions.\n" +
			"The mod is a copy of another, or else refuses one command.",
		Example: `  modctl new
  modctl new no-deploys --runs 'kubectl apply' --reason 'Deploys go through the pipeline.'
  modctl new my-git-rules --from safe-git
  modctl new my-rules --from https://example.com/team/mods.git#house-rules`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args) > 1 {
				return wrongCall(cmd, "new takes one folder; put quotes around a name with spaces")
			} else if a.From != "" && a.Runs+a.Reason != "" {
				return wrongCall(cmd, "--runs and --reason cannot go with --from")
			}
			dir := strings.Join(args, "")
			if a == (scaffold.Answers{}) && term.IsTerminal(int(os.Stdin.Fd())) {
				if dir, a, err = interview(cmd, dir); err != nil {
					return err
				}
			}
			fetched := &remote.Loader{ScratchDir: s.scratchDir}
			defer fetched.Close()
			var from *modfile.Mod
			if a.From != "" {
				if from, err = modToCopy(cmd, s, fetched, a.From); err != nil {
					return err
				}
				dir = cmp.Or(dir, from.Manifest.Name)
			}
			if dir == "" {
				return wrongCall(cmd, "new needs a name, such as my-mod")
			}
			if a.Name, err = scaffold.NameFor(dir); err != nil {
				return wrongCall(cmd, "%v", err)
			}
			files, err := scaffold.Files(a, from)
			if err != nil {
				return wrongArgument(err)
			}
			return create(cmd, s, dir, files)
		},
	}
	cmd.Flags().StringVar(&a.From, "from", "", "the `mod` to copy: one that comes with modctl, a file or folder, or a git address")
	cmd.Flags().StringVar(&a.Runs, "runs", "", "the `command` to refuse (default: "+scaffold.DefaultRuns+")")
	cmd.Flags().StringVar(&a.Reason, "reason", "", "the `text` that Claude then reads")
	cmd.Flags().StringVar(&a.Description, "description", "", "what the mod does, in a `sentence`")
	cmd.Flags().StringVar(&a.Author, "author", "", "your `name`")
	_ = cmd.RegisterFlagCompletionFunc("from", func(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) { // The flag exists.
		for _, m := range scaffold.Shipped() {
			names = append(names, cobra.CompletionWithDesc(m.Name, m.Description))
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	})
	return cmd
}

// modToCopy takes a name for that of a mod that comes with modctl, even where a copy of it lies here.
func modToCopy(cmd *cobra.Command, s *settings, f *remote.Loader, from string) (*modfile.Mod, error) {
	if mod := modfile.BuiltIn(from); mod != nil {
		return mod, nil
	}
	if spec.CheckPluginName(from) == nil && !disk.Exists(from) {
		if nearest, ok := prose.Nearest(from, modfile.BuiltInNames()); ok {
			return nil, wrongArgument(fmt.Errorf("no mod named %q comes with modctl; did you mean %s?", from, nearest))
		}
		return nil, wrongArgument(fmt.Errorf("no mod named %q comes with modctl; there are %s", from, prose.And(modfile.BuiltInNames())))
	}
	mods, err := f.Load(cmd.Context(), []string{from})
	switch {
	case err != nil:
		return nil, err
	case len(mods) > 1:
		return nil, wrongCall(cmd, "--from takes one mod, and this has %s; name its folder, or put #NAME after an address", prose.And(modfile.Names(mods)))
	case mods[0].Manifest == nil:
		fmt.Fprint(cmd.OutOrStdout(), f.Problems(mods, s.style))
		return nil, errors.New("nothing was written")
	}
	return mods[0], nil
}

func create(cmd *cobra.Command, s *settings, dir string, files []outdir.File) error {
	for _, file := range files {
		if file.Path == "mod.yaml" && !reportProblems(cmd, s, &modfile.Mod{Path: file.Path, Loaded: interp.Load(file.Data, "", actions.All())}) {
			return errors.New("nothing was written")
		}
	}
	if err := scaffold.Write(dir, files); err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s. Open it in a text editor, and then:\n\n"+
		"  modctl test -v %[2]s    plays its tests\n"+
		"  modctl try %[2]s        starts Claude Code with it\n"+
		"  modctl install %[2]s    keeps it\n",
		s.style.Bold(prose.Plain(filepath.Join(dir, "mod.yaml"))), prose.ShellWord(dir))
	return nil
}
