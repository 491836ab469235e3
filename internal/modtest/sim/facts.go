package sim

import (
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/interp/protocol"
)

// About what a new conversation of the real client holds.
const (
	systemPromptTokens = 2300
	systemToolTokens   = 11_400
	compactionReserve  = 33_000
)

// facts are the fields of session.
func (c *client) facts(op protocol.Session) fields {
	agents := []fields{}
	for _, a := range c.subagents {
		status := "running"
		if a.finished {
			status = "completed"
		}
		agents = append(agents, fields{"id": a.id, "type": a.kind, "description": a.description, "status": status, "model": a.model, "tokenCount": a.tokens})
	}
	facts := fields{
		"id": c.sessionID(), "cwd": c.stage.Dir, "root": c.stage.Dir, "configDir": c.stage.ConfigDir(),
		"home": c.stage.Env["HOME"], "repo": c.repo(), "model": c.main.model, "interactive": c.stage.IsInteractive,
		"agent": "Claude", "effort": c.effort, "platform": host.Platform, "draft": c.stage.Screen.Draft(),
		"usage": c.usage(), "breakdown": c.breakdown(), "agents": agents,
		"transcript": filepath.Join(c.stage.ConfigDir(), "projects", c.sessionID()+".jsonl"), "permissionMode": "default",
	}
	// A session starts with no cost, also when a test has named one before that.
	if c.hasStarted {
		facts["cost"] = c.stage.World.Cost
	}
	// The messages grow with the session, so they go only to a mod that reads them.
	if slices.Contains(op.Fields, "messages") {
		facts["messages"] = append([]fields{}, c.main.transcript...)
	}
	return facts
}

func (c *client) percent(tokens int) float64 {
	return math.Round(float64(tokens) * 100 / float64(c.stage.Window))
}

func (c *client) usage() fields {
	context := fields{"window": c.stage.Window}
	if tokens := c.main.tokens; tokens > 0 {
		context["tokens"], context["percent"] = tokens, c.percent(tokens)
	}
	limits := []fields{}
	for _, kind := range slices.Sorted(maps.Keys(c.stage.World.Limits)) {
		resetsIn := 5 * time.Hour
		if strings.HasPrefix(kind, "seven_day") {
			resetsIn = 7 * 24 * time.Hour
		}
		limits = append(limits, fields{"kind": kind, "percentUsed": c.stage.World.Limits[kind], "resetsAt": startTime.Add(resetsIn).Format(time.RFC3339)})
	}
	return fields{"context": context, "cost": fields{"usd": c.stage.World.Cost}, "rateLimits": limits, "startedAt": c.began.UnixMilli()}
}

func (c *client) breakdown() fields {
	category := func(name string, tokens int, kind, color string) fields {
		return fields{"name": name, "tokens": max(tokens, 0), "kind": kind, "color": color, "isDeferred": kind == "deferred"}
	}
	total, window := max(c.main.tokens, systemPromptTokens+systemToolTokens), c.stage.Window
	return fields{
		"categories": []fields{
			category("System prompt", systemPromptTokens, "used", "promptBorder"),
			category("System tools", systemToolTokens, "used", "inactive"),
			category("System tools (deferred)", systemToolTokens, "deferred", "inactive"),
			category("Messages", total-systemPromptTokens-systemToolTokens, "used", "purple_FOR_SUBAGENTS_ONLY"),
			category("Autocompact buffer", compactionReserve, "buffer", "inactive"),
			category("Free space", window-compactionReserve-total, "free", "promptBorder"),
		},
		"totalTokens": total, "maxTokens": window, "percentage": c.percent(total), "model": c.main.model,
		"isAutoCompactEnabled": true, "autoCompactThreshold": window - compactionReserve,
	}
}

// repo finds the repository around the working folder, among the test's own files.
func (c *client) repo() string {
	if repo := disk.Repository(c.stage.Dir); c.stage.Owns(repo) {
		return repo
	}
	return ""
}
