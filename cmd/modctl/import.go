package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/mod/importer"
)

func newImport(s *settings) *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "import PATH…",
		Short: "Turn hookify files, or Claude Code's permissions and settings hooks, into a mod",
		Long: "Make one mod of what is at each PATH: a hookify file, a settings.json, a .claude folder, or a project.\n" +
			"Of a folder it takes the hookify files, or if there are none the settings.\n" +
			"Whatever cannot carry over is named. The files themselves are left as they are.",
		Example: "  modctl import .claude\n  modctl import ~/.claude . -o my-rules\n  modctl import .claude/settings.json",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return wrongCall(cmd, "import needs a hookify file, a settings file or their folder, such as .claude")
			}
			debug.SetGCPercent(400)            // Each rule is checked by itself, which makes much garbage.
			configDir, _ := claude.ConfigDir() // Without one, no rule is in it.
			isWhole, err := importer.Importer{Printer: s.printer(cmd), ConfigDir: configDir}.Import(paths, out)
			if err == nil && !isWhole {
				return errFindings
			}
			return err
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the new mod's `folder`, or its .yaml file (default: hookify-rules or permission-rules)")
	return cmd
}
