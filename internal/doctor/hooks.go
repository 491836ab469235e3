package doctor

import (
	"context"

	"github.com/modctl/modctl/internal/deploy/hookinstall"
)

// checkHooks has a check for each client in which modctl is a command hook, and one for each mod there.
func checkHooks(ctx context.Context) (checks []Check) {
	for _, place := range hookinstall.Places() {
		client, mods := place.Client, place.List()
		if connection, _ := place.Connection(); len(mods) == 0 && !connection.IsNamed { // WhyOff tells of an error.
			continue
		}
		c := Check{ID: "hook " + client.Name}
		c.Details, c.Cure = place.WhyOff(ctx)
		c.OK = c.Cure == ""
		if c.Details == "" {
			c.Details = client.Title + " runs it"
		}
		checks = append(checks, c)
		history := place.History()
		for _, m := range mods {
			m.CompareWith(history)
			if !c.OK && m.Off == "" {
				m.Off, m.Cure = "does not run, as the hook does not", c.Cure
			}
			checks = append(checks, checkMod(m, m.Name+" in "+client.Name))
		}
	}
	return checks
}
