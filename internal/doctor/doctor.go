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

	"github.com/modctl/modctl/internal/mod/report"
	"github.com/modctl/modctl/internal/text/prose"
)

// A Report is all that was found.
type Report struct {
	Agents []Agent `json:"agents"`
	Checks []Check `json:"checks"`
}

// Examine runs every probe, side by side. claude is that program, or empty for the one on the PATH.
func Examine(ctx context.Context, claude string) *Report {
	claude = cmp.Or(claude, "claude")
	probes := []func() *Agent{
		func() *Agent { return probeClaude(ctx, claude) },
		func() *Agent { return probeCodex(ctx) },
		probeGemini,
	}
	r, agents := &Report{Agents: []Agent{}, Checks: make([]Check, 2)}, make([]*Agent, len(probes))
	var running sync.WaitGroup
	for i, probe := range probes {
		running.Go(func() {
			if agents[i] = probe(); agents[i] != nil {
				agents[i].CheckedAt = time.Now().Unix()
			}
		})
	}
	r.Checks[0], r.Checks[1] = checkVersion(ctx, claude), checkRecords()
	running.Wait()
	r.Checks = slices.Concat(r.Checks, checkInstalled(ctx, claude), checkHooks(ctx))
	for _, agent := range agents {
		if agent != nil {
			r.Agents = append(r.Agents, *agent)
		}
	}
	return r
}

// HasProblems reports whether anything is known to be wrong.
func (r *Report) HasProblems() bool {
	return slices.ContainsFunc(r.Checks, func(c Check) bool { return !c.OK }) ||
		slices.ContainsFunc(r.Agents, func(a Agent) bool { return a.Status != Ready && a.Status != Unknown })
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
		heading += ": none of claude, codex and gemini is installed."
	}
	fmt.Fprintln(&out, style.Bold(heading))
	for _, a := range r.Agents {
		paint := map[Status]func(string) string{Ready: style.Good, Unknown: style.Doubtful}[a.Status]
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
