package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/docs"
	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/text/prose"
)

func newDocs(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:   "docs [TOPIC]",
		Short: "Read the manual",
		Example: `  modctl docs
  modctl docs spawn
  modctl docs tool.call`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: docs.Topics(),
		RunE: func(cmd *cobra.Command, args []string) error {
			text := docs.Contents()
			if len(args) > 0 {
				if text = docs.Find(args[0]); text == "" && registry.Find(args[0]) != nil {
					text = docs.Find("agents")
				} else if text == "" {
					return wrongArgument(unknownTopic(args[0]))
				}
			}
			for line := range strings.Lines(text) {
				if title := strings.TrimLeft(line, "#"); line != title && strings.HasPrefix(title, " ") && bool(s.style) {
					line = s.style.Bold(strings.TrimSuffix(line, "\n")) + "\n"
				}
				fmt.Fprint(cmd.OutOrStdout(), line)
			}
			return nil
		},
	}
}

func unknownTopic(topic string) error {
	if nearest, ok := prose.Nearest(topic, docs.Topics()); ok {
		return fmt.Errorf("the manual has nothing on %q; did you mean %s?", topic, nearest)
	}
	return fmt.Errorf("the manual has nothing on %q; \"modctl docs\" lists its topics", topic)
}
