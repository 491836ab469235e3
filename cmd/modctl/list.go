package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/deploy/hookinstall"
	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/text/prose"
)

func newList(s *settings) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "Show the installed mods, and what each can do",
		Example: "  modctl list",
		Args:    noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			mods, err := install.List()
			mods = append(mods, hookinstall.List()...)
			out := cmd.OutOrStdout()
			switch {
			case err != nil:
				return failure{err}
			case asJSON:
				return printJSON(out, mods)
			case len(mods) == 0:
				fmt.Fprintln(out, `No mod is installed by modctl. "modctl install PATH" installs one, and /plugin shows those from marketplaces.`)
			}
			for i, m := range mods {
				if i > 0 {
					fmt.Fprintln(out)
				}
				reach := map[string]string{"user": "for all your projects", "project": "for this project"}[m.Scope]
				if client, err := registry.Find(m.Host); err == nil {
					reach = "as a command hook of " + client.Title
				}
				fmt.Fprintf(out, "%s %s, %s\n  in %s\n", s.style.Bold(prose.Plain(m.Name)), prose.Plain(m.Version), reach, prose.Plain(m.Folder))
				switch source := prose.Plain(m.Source); m.SourceState {
				case install.Unchanged:
					fmt.Fprintf(out, "  from %s, which has not changed\n", source)
				case install.Changed:
					fmt.Fprintf(out, "  %s\n", s.style.Doubtful("from "+source+", which has changed; to update, run: "+m.Reinstall()))
				case install.Missing:
					fmt.Fprintf(out, "  from %s, which is no longer there\n", source)
				case install.Unknown:
					fmt.Fprintln(out, "  from outside this project")
				default:
					fmt.Fprintf(out, "  %s\n", s.style.Bad(prose.Plain(m.Problem)))
				}
				printAbilities(out, "It can:", m.Can)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
