package doctor

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/deploy/hookinstall"
	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/text/prose"
)

// checkHooks has a check for each client in which modctl is a command hook, and one for each mod there.
func checkHooks(ctx context.Context) (checks []Check) {
	for _, client := range registry.Clients {
		place, err := hookinstall.For(client)
		if err != nil {
			continue
		}
		mods := place.List()
		connection, err := place.Connection()
		if len(mods) == 0 && !connection.IsNamed {
			continue
		}
		c := Check{ID: "hook " + client.Name}
		if err != nil {
			c.Details, c.Cure = "is skipped: "+err.Error(), "Mend that file."
		} else if c.Details, c.Cure = whyUnconnected(place, connection, mods); c.Details == "" {
			c.Details, c.Cure = client.WhySkipped(ctx, agent.Installation{ConfigDir: filepath.Dir(place.Dir), SettingsPath: place.SettingsPath(), Command: place.Command()})
		}
		if c.OK = c.Cure == ""; c.Details == "" {
			c.Details = client.Title + " runs it"
		}
		checks = append(checks, c)
		for _, m := range mods {
			details, cure := whyBroken(m)
			checks = append(checks, verdictOn(m, m.Name+" in "+client.Name, details, cure))
		}
	}
	return checks
}

func whyUnconnected(place hookinstall.Place, connection hookinstall.Connection, mods []install.Installed) (details, cure string) {
	cure = fmt.Sprintf("Install a mod with modctl install --host %s, or take modctl's hooks out of %s.", place.Client.Name, place.SettingsPath())
	if len(mods) > 0 {
		cure = "Run " + mods[0].Reinstall()
	}
	if _, err := exec.LookPath(place.Program()); err != nil {
		return fmt.Sprintf("guards nothing: its program %s is missing, or may not be run", place.Program()), cure
	}
	if len(mods) == 0 {
		return "guards nothing: it has no mods", cure
	}
	if len(connection.Missing) > 0 {
		return fmt.Sprintf("is skipped on %s: %s does not name it there", prose.And(connection.Missing), place.SettingsPath()), cure
	}
	return "", ""
}
