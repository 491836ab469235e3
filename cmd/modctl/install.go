package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/installed"
	"github.com/modctl/modctl/internal/modfile"
	"github.com/modctl/modctl/internal/prose"
	"github.com/modctl/modctl/interp/lang"
)

func placeFor(project bool) (installed.Place, error) {
	if project {
		return installed.ForProject()
	}
	return installed.ForPerson()
}

func newInstall(s *settings) *cobra.Command {
	var project bool
	cmd := &cobra.Command{
		Use:   "install PATH…",
		Short: "Have Claude Code load mods from now on",
		Long: "Install each mod for all your projects, or with --project for the folder that you are in.\n" +
			"A project's mods run on any computer, so they can be committed with it.",
		Example: `  modctl install my-mod
  modctl install --project my-mod`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			mods, err := loadAll(paths)
			if err != nil {
				return err
			}
			if err := install(cmd, s, mods, project); err != nil {
				return failure{err}
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&project, "project", false, "install into .claude/skills of the folder that you are in")
	return cmd
}

func install(cmd *cobra.Command, s *settings, mods []*modfile.Mod, project bool) error {
	if !reportProblems(cmd, s, mods) {
		return errors.New("nothing was installed")
	}
	if err := modfile.CheckNames(mods); err != nil {
		return err
	}
	place, err := placeFor(project)
	if err != nil {
		return err
	}
	engine, err := engineFor(cmd, s, project)
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	for _, mod := range mods {
		now, before, err := place.Install(mod, engine)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "Installed %s %s in %s.\n", s.style.Bold(now.Name), now.Version, prose.Plain(filepath.Join(place.Dir, now.Name)))
		if before != nil && before.Source != now.Source && before.Source != "" {
			fmt.Fprintf(out, "  %s\n", s.style.Doubtful("It takes the place of the mod of that name from "+prose.Plain(before.Source)+"."))
		}
		if before == nil {
			printAbilities(out, "It can:", now.Can)
		} else {
			printAbilities(out, s.style.Doubtful("It can now also:"), now.Gained(before))
		}
	}
	fmt.Fprintln(out, "\nClaude Code loads it at its next start, or at /reload-plugins.")
	return nil
}

func printAbilities(out io.Writer, heading string, abilities []lang.Ability) {
	if len(abilities) > 0 {
		fmt.Fprintln(out, "  "+heading)
	}
	for _, a := range abilities {
		fmt.Fprintln(out, "    - "+prose.Plain(a.String()))
	}
}
