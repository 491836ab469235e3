package main

import (
	"fmt"
	"io"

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
		Short:   "Show the installed mods, whether each runs here, and what it can do",
		Example: "  modctl list",
		Args:    noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			mods, err := install.List()
			for _, place := range hookinstall.Places() {
				mods = append(mods, place.Examine(cmd.Context())...)
			}
			out := cmd.OutOrStdout()
			switch {
			case err != nil:
				return failure{err}
			case asJSON:
				return printJSON(out, mods)
			case len(mods) == 0:
				fmt.Fprintln(out, `No mod is installed by modctl. "modctl install safe-git" installs one.`)
			}
			for i, m := range mods {
				if i > 0 {
					fmt.Fprintln(out)
				}
				fmt.Fprintf(out, "%s %s, %s\n  in %s\n", s.style.Bold(prose.Line(m.Name)), prose.Line(m.Version), prose.Plain(reachOf(m)), prose.Plain(m.Folder))
				printSource(out, s, m)
				printStatus(out, s, m)
				printAbilities(out, "It can:", m.Can)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func reachOf(m install.Installed) string {
	if client := registry.Find(m.Host); client != nil {
		return "as a command hook of " + client.Title
	}
	return map[string]string{"user": "for all your projects", "project": "for this project", "marketplace": "from the marketplace " + m.Marketplace}[m.Scope]
}

func printSource(out io.Writer, s *settings, m install.Installed) {
	source := prose.Plain(m.Source)
	if m.Receipt != nil && m.Receipt.Origin.BuiltIn != "" {
		source = "modctl's own " + source
	}
	switch {
	case m.Commit != "":
		fmt.Fprintf(out, "  from %s, at commit %.12s; modctl update looks for a newer one\n", source, prose.Plain(m.Commit))
	case m.SourceState == install.Unchanged:
		fmt.Fprintf(out, "  from %s, which has not changed\n", source)
	case m.SourceState == install.Changed:
		fmt.Fprintf(out, "  %s\n", s.style.Doubtful("from "+source+", which has changed; to update, run: "+m.Reinstall()))
	case m.SourceState == install.Missing:
		fmt.Fprintf(out, "  from %s, which is no longer there\n", source)
	case m.SourceState == install.Unknown && m.Marketplace == "":
		fmt.Fprintln(out, "  from outside this project")
	}
}

// printStatus says nothing of a mod that runs, and holds whole.
func printStatus(out io.Writer, s *settings, m install.Installed) {
	if m.Off != "" {
		fmt.Fprintf(out, "  %s\n  → %s\n", s.style.Bad("OFF. It "+prose.Plain(m.Off)+"."), prose.Plain(m.Cure))
	}
	if m.NeedsRebuild && m.Off == "" && m.SourceState != install.Changed {
		fmt.Fprintf(out, "  %s\n", s.style.Doubtful("Another modctl has built it, and it lacks this one's corrections. To build it again, run: modctl update"))
	}
	printCaveats(out, s.style, m.Caveats)
}
