// Package doctor finds out whether a computer is ready for mods.
package doctor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/mod/report"
	"github.com/modctl/modctl/internal/text/prose"
)

// A Report is all that was found.
type Report struct {
	Agents []agent.Health `json:"agents"`
	Checks []Check        `json:"checks"`
}

// Examine runs every probe, side by side. claudePath is Claude Code's program, or empty for the person's own.
func Examine(ctx context.Context, claudePath string) *Report {
	claudePath = cmp.Or(claudePath, claude.Program())
	agents := make([]*agent.Health, len(registry.Clients))
	var running sync.WaitGroup
	for i, client := range registry.Clients {
		program := client.Name
		if client == claude.Client {
			program = claudePath
		}
		running.Go(func() { agents[i] = client.Health(ctx, program) })
	}
	version, records := checkVersion(ctx, claudePath), checkRecords()
	running.Wait()
	plugins, hooks := checkInstalled(ctx, claudePath), checkHooks(ctx)
	if claudePath == claude.Client.Name && !claude.Client.IsPresent() && len(plugins) == 0 && len(hooks) > 0 {
		version = Check{ID: version.ID, OK: true, Details: "Claude Code is not installed, and no installed mod needs it"}
	}
	r := &Report{Agents: []agent.Health{}, Checks: slices.Concat([]Check{version, records}, checkSecurityPlugin(), plugins, hooks)}
	for _, health := range agents {
		if health != nil {
			health.CheckedAt = time.Now().Unix()
			r.Agents = append(r.Agents, *health)
		}
	}
	slices.SortFunc(r.Agents, func(a, b agent.Health) int { return cmp.Compare(a.ID, b.ID) })
	return r
}

// HasProblems reports whether anything is known to be wrong.
func (r *Report) HasProblems() bool {
	return slices.ContainsFunc(r.Checks, func(c Check) bool { return !c.OK }) ||
		slices.ContainsFunc(r.Agents, func(a agent.Health) bool { return a.Status != agent.Ready && a.Status != agent.Unknown })
}

// Format writes the report for a person.
func (r *Report) Format(style report.Style) string {
	var out strings.Builder
	width := 12
	for _, c := range r.Checks {
		width = max(width, len(c.ID))
	}
	line := func(id, status string, paint func(string) string, details, cure string) {
		fmt.Fprintf(&out, "  %-*s %s %s\n", width, prose.Plain(id), paint(fmt.Sprintf("%-15s", status)), prose.Plain(details))
		if cure != "" {
			fmt.Fprintf(&out, "  %*s → %s\n", width, "", prose.Plain(cure))
		}
	}
	heading := "Agents"
	if len(r.Agents) > 0 {
		heading += ", checked at " + time.Unix(r.Agents[0].CheckedAt, 0).Format("15:04")
	} else {
		heading += ": none of " + prose.And(slices.Sorted(slices.Values(registry.Names()))) + " is installed."
	}
	fmt.Fprintln(&out, style.Bold(heading))
	for _, a := range r.Agents {
		paint := map[agent.Status]func(string) string{agent.Ready: style.Good, agent.Unknown: style.Doubtful}[a.Status]
		if paint == nil {
			paint = style.Bad
		}
		line(a.ID, string(a.Status), paint, a.Details, a.Reason)
	}
	fmt.Fprintln(&out, "\n"+style.Bold("Mods"))
	for _, c := range r.Checks {
		if c.OK {
			line(c.ID, "ok", style.Good, c.Details, "")
		} else {
			line(c.ID, "problem", style.Bad, c.Details, c.Cure)
		}
	}
	return out.String()
}
