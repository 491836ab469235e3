package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/mod/semver"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/text/lazy"
)

// A Check is one thing that mods need.
type Check struct {
	ID      string `json:"id"`
	OK      bool   `json:"ok"`
	Details string `json:"details"`
	// Cure is empty when all is well.
	Cure string `json:"cure"`
}

var versionLine = lazy.Regexp(`(?m)^(\d+\.\d+\.\d+)\b`)

func checkVersion(ctx context.Context, claudePath string) Check {
	c := Check{ID: "client"}
	a, installed := agent.RunProbe(ctx, claudePath, "--version")
	switch version := versionLine().FindString(a.Stdout); {
	case !installed && claudePath != claude.Client.Name:
		c.Details, c.Cure = "there is no program at "+claudePath, "Correct --client or MODCTL_CLIENT."
	case !installed:
		c.Details = "Claude Code is not installed, or is not on the PATH"
		c.Cure = "Install it from https://claude.com/claude-code, or name its program with --client."
	case version == "":
		c.Details, c.Cure = "Claude Code does not tell its version", "Run claude --version to see what is wrong."
	case semver.Compare("v"+version, "v"+claude.Version) < 0:
		c.Details = fmt.Sprintf("Claude Code %s is older than %s, and may not run these mods", version, claude.Version)
		c.Cure = "Run claude update."
	default:
		c.OK, c.Details = true, fmt.Sprintf("Claude Code %s is new enough", version)
	}
	return c
}

// checkRecords tries to write in the folder of records, or in the nearest one above it that is there.
func checkRecords() Check {
	configDir, err := claude.ConfigDir()
	if err != nil {
		return Check{ID: "records", Details: "there is no home folder", Cure: "Set CLAUDE_CONFIG_DIR."}
	}
	folder := claude.RecordsDir(configDir)
	dir := folder
	for info, _ := os.Lstat(dir); info == nil && dir != filepath.Dir(dir); info, _ = os.Lstat(dir) {
		dir = filepath.Dir(dir)
	}
	trial, err := os.CreateTemp(dir, ".modctl-*")
	if err == nil {
		_, err = trial.WriteString("\n")
		err = errors.Join(err, trial.Close(), os.Remove(trial.Name()))
	}
	if err == nil {
		return Check{ID: "records", OK: true, Details: folder + " can be written"}
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	cure := fmt.Sprintf("Give yourself permission to write in %s, and check that its disk has room.", dir)
	if target, _ := os.Stat(dir); target == nil || !target.IsDir() {
		cure = fmt.Sprintf("%s is not a folder. Move it out of the way.", dir)
	}
	return Check{ID: "records", Details: fmt.Sprintf("%s cannot be written: %v", folder, err), Cure: cure}
}

// checkSecurityPlugin has a check only when the organisation's settings turn that plugin off.
func checkSecurityPlugin() []Check {
	configDir, _ := claude.ConfigDir() // Managed settings lie elsewhere.
	file := claude.ReadSetup(configDir, "").WithoutSecurityPlugin()
	if file == "" {
		return nil
	}
	return []Check{{
		ID: "organisation", Details: "its prependPlugins turns off Claude Code's security plugin, which protects its rules from other plugins",
		Cure: fmt.Sprintf("Have %q put first in prependPlugins, in %s.", claude.SecurityPlugin, file),
	}}
}
