package main

import (
	"cmp"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/decisions"
	"github.com/modctl/modctl/internal/stats"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/prose"
)

const mostDays = 3650

func checkDays(cmd *cobra.Command, flag string, days int) error {
	if days < 1 || days > mostDays {
		return wrongCall(cmd, "--%s must be from 1 to %d", flag, mostDays)
	}
	return nil
}

func newStats(s *settings) *cobra.Command {
	var query stats.Query
	var here, asJSON bool
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Sum up what mods have recorded and decided",
		Long: "Show each mod's loads, hook calls, outcomes and faults, with a trend by day, and how often each rule has decided what.\n" +
			"It also merges the files of records that are over a week old.",
		Example: `  modctl stats
  modctl stats --days 7 --mod safe-git --here`,
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkDays(cmd, "days", query.Days); err != nil {
				return err
			}
			configDir, err := claude.ConfigDir()
			if err == nil && here {
				query.Projects, err = projectsHere()
			}
			if err != nil {
				return err
			}
			query.Now = time.Now()
			if err := stats.Merge(configDir, query.Now); err != nil {
				cmd.PrintErrln("modctl: the older records stay in many files:", prose.Plain(err.Error()))
			}
			decisions.Expire(decisions.Dir(configDir), query.Now)
			report := stats.Read(configDir, query)
			return show(cmd, asJSON, report, report.Format(s.style), len(report.Unread) > 0)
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
	cwd, top, err := foldersHere()
	return []string{filepath.Base(cwd), filepath.Base(top)}, err
}

// foldersHere gives the working folder, and the repository around it or else the same again.
func foldersHere() (cwd, top string, err error) {
	if cwd, err = os.Getwd(); err == nil {
		cwd, err = filepath.EvalSymlinks(cwd)
	}
	return cwd, cmp.Or(disk.Repository(cwd), cwd), err
}
