package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/connectors"
)

func newTools(s *settings) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "tools [WORD]",
		Short: "List your connectors, with their tools and arguments",
		Long: "List the connectors, or MCP servers, in your agents' settings and in Claude Code's past sessions, with what each tool does and the names of its arguments.\n" +
			"With WORD, only those that have it in their name. It starts no connector, and prints no value.",
		Example: "  modctl tools\n  modctl tools mail --json",
		RunE: func(cmd *cobra.Command, words []string) error {
			word := strings.Join(words, " ")
			own, err := connectors.Own(0)
			own = connectors.Having(own, word)
			return cmp.Or(show(cmd, asJSON, own, connectors.Format(own, word, s.style), false), err)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
