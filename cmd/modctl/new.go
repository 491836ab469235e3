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
					return failure{err}
				}
			}
			fetched := new(fetcher)
			defer fetched.close()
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
			if a.Name, err = nameFor(dir); err != nil {
				return wrongCall(cmd, "%v", err)
			}
			files, err := scaffold.Files(a, from)
			if err != nil {
				return err
			}
			if err := create(cmd, s, dir, files); err != nil {
				return failure{err}
			}
			return nil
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
func modToCopy(cmd *cobra.Command, s *settings, f *fetcher, from string) (*modfile.Mod, error) {
	if mod := modfile.BuiltIn(from); mod != nil {
		return mod, nil
	}
	if spec.CheckPluginName(from) == nil && !disk.Exists(from) {
		if nearest, ok := prose.Nearest(from, modfile.BuiltInNames()); ok {
			return nil, fmt.Errorf("no mod named %q comes with modctl; did you mean %s?", from, nearest)
		}
		return nil, fmt.Errorf("no mod named %q comes with modctl; there are %s", from, prose.And(modfile.BuiltInNames()))
	}
	mods, err := f.load(cmd, s, []string{from})
	switch {
	case err != nil:
		return nil, err
	case len(mods) > 1:
		return nil, wrongCall(cmd, "--from takes one mod, and this has %s; name its folder, or put #NAME after an address", prose.And(namesOf(mods)))
	case mods[0].Manifest == nil:
		f.reportProblems(cmd, s, mods)
		return nil, failure{errors.New("nothing was written")}
	}
	return mods[0], nil
}

func nameFor(dir string) (string, error) {
	full, err := filepath.Abs(dir)
	name := spec.Slug(filepath.Base(full))
	if err == nil && name == "" {
		err = errors.New("a mod's name needs some of the letters a to z")
	}
	return name, cmp.Or(err, spec.CheckPluginName(name))
}

// isFree reports whether a new mod can go there. Hidden files, as of a new repository, are in nobody's way.
func isFree(dir string) bool {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Name()[0] != '.' {
			return false
		}
	}
	return err == nil || errors.Is(err, os.ErrNotExist)
}

func create(cmd *cobra.Command, s *settings, dir string, files []outdir.File) error {
	if !isFree(dir) {
		return fmt.Errorf("there is already something named %s; choose another name", dir)
	}
	for _, file := range files {
		if _, err := os.Lstat(filepath.Join(dir, file.Path)); err == nil {
			return fmt.Errorf("%s is there already; choose another folder", filepath.Join(dir, file.Path))
		}
		if file.Path == "mod.yaml" && !reportProblems(cmd, s, []*modfile.Mod{{Path: file.Path, Loaded: interp.Load(file.Data, "", actions.All())}}) {
			return errors.New("nothing was written")
		}
	}
	batch, err := outdir.Begin(dir)
	if err != nil {
		return err
	}
	defer batch.Close()
	for _, file := range files {
		if err := batch.File(file.Path, file.Data); err != nil {
			return err
		}
	}
	err = batch.Commit()
	for _, file := range files {
		if file.Executable && err == nil {
			err = os.Chmod(filepath.Join(dir, file.Path), 0o755)
		}
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s. Open it in a text editor, and then:\n\n"+
		"  modctl test -v %[2]s    plays its tests\n"+
		"  modctl try %[2]s        starts Claude Code with it\n"+
		"  modctl install %[2]s    keeps it\n",
		s.style.Bold(prose.Plain(filepath.Join(dir, "mod.yaml"))), prose.ShellWord(dir))
	return nil
}
