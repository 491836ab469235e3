package main

import (
	"github.com/spf13/cobra"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/interp/spec/schema"
)

func newSchema() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema with which an editor completes and explains a mod",
		Example: `  modctl schema > modctl.schema.json
  Then start a mod with the line: # yaml-language-server: $schema=modctl.schema.json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := cmd.OutOrStdout().Write(schema.Generate(actions.All()))
			return err
		},
	}
}
