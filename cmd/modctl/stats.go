package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/stats"
	"github.com/modctl/modctl/internal/sys/disk"
)

const mostDays = 3650

func newStats(s *settings) *cobra.Command {
	var query stats.Query
	var here, asJSON bool
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Sum up what mods have recorded",
		Long:  "Show each mod's loads, hook calls, outcomes and faults, with a trend by day.",
		Example: `  modctl stats
  modctl stats --days 7 --mod safe-git --here`,
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if query.Days < 1 || query.Days > mostDays {
				return wrongCall(cmd, "--days must be from 1 to %d", mostDays)
			}
			configDir, err := claude.ConfigDir()
			if err == nil && here {
				query.Projects, err = projectsHere()
			}
			if err != nil {
				return failure{err}
			}
			query.Now = time.Now()
			report := stats.Read(configDir, query)
			if asJSON {
				err = printJSON(cmd.OutOrStdout(), report)
			} else {
				fmt.Fprint(cmd.OutOrStdout(), report.Format(s.style))
			}
			if err == nil && len(report.Unread) > 0 {
				return errFindings
			}
			return err
		},
	}
	cmd.Flags().IntVar(&query.Days, "days", 30, "how many `days` to go back, today included")
	cmd.Flags().StringVar(&query.Mod, "mod", "", "only the mod of this `name`")
	cmd.Flags().BoolVar(&here, "here", false, "only the project that you are in")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// projectsHere names the working folder, and the repository around it. A row has only such a name.
func projectsHere() ([]string, error) {
	cwd, err := os.Getwd()
	if err == nil {
		cwd, err = filepath.EvalSymlinks(cwd)
	}
	if repo := disk.Repository(cwd); repo != "" {
		return []string{filepath.Base(cwd), filepath.Base(repo)}, err
	}
	return []string{filepath.Base(cwd)}, err
}
