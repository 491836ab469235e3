// Package registry lists the clients.
package registry

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/agent/codex"
	"github.com/modctl/modctl/internal/agent/copilot"
	"github.com/modctl/modctl/internal/agent/gemini"
	"github.com/modctl/modctl/internal/agent/opencode"
	"github.com/modctl/modctl/internal/agent/pi"
)

// Clients are in the order in which they are shown.
var Clients = []*agent.Client{
	codex.Client,
	gemini.Client,
	copilot.Client,
	opencode.Client,
	pi.Client,
	claude.Client,
}

// Names are those for --host.
func Names() []string { return each(func(c *agent.Client) string { return c.Name }) }

// Titles are their names for people.
func Titles() []string { return each(func(c *agent.Client) string { return c.Title }) }

func each(name func(*agent.Client) string) (all []string) {
	for _, c := range Clients {
		all = append(all, name(c))
	}
	return all
}

// Find returns the client that --host names, or nil.
func Find(name string) *agent.Client {
	if i := slices.Index(Names(), strings.ToLower(name)); i >= 0 {
		return Clients[i]
	}
	return nil
}

// KnownSender returns the client that knows a payload for its own, or nil.
func KnownSender(p *agent.Payload) *agent.Client {
	if i := slices.IndexFunc(Clients, func(c *agent.Client) bool { return c.HasSent != nil && c.HasSent(p) }); i >= 0 {
		return Clients[i]
	}
	return nil
}

// OtherSender returns the client that a payload must be from, when that is not the expected one.
func OtherSender(expected *agent.Client, p *agent.Payload) *agent.Client {
	if expected.Adapter != nil {
		return nil // Only modctl's own script calls that hook, and its client's plugins may name a tool as they like.
	}
	for _, c := range Clients {
		hasEvent := expected.Event(p.Event).Phase == agent.OtherPhase && c.Event(p.Event).Phase != agent.OtherPhase
		if c != expected && (hasEvent || slices.Contains(c.OwnTools, p.Text("tool_name"))) {
			return c
		}
	}
	return nil
}
