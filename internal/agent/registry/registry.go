// Package registry lists the clients.
package registry

import (
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/agent/codex"
	"github.com/modctl/modctl/internal/agent/gemini"
	"github.com/modctl/modctl/internal/text/prose"
)

// Clients are in the order in which they are shown.
var Clients = []*agent.Client{
	codex.Client,
	gemini.Client,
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

// Find returns the client that --host names.
func Find(name string) (*agent.Client, error) {
	if i := slices.Index(Names(), strings.ToLower(name)); i >= 0 {
		return Clients[i], nil
	}
	return nil, fmt.Errorf("the host must be %s, not %q", prose.Or(Names()), name)
}

// OtherSender returns the client that a payload must be from, when that is not the expected one.
func OtherSender(expected *agent.Client, p *agent.Payload) *agent.Client {
	for _, c := range Clients {
		hasEvent := expected.Event(p.Event).Phase == agent.OtherPhase && c.Event(p.Event).Phase != agent.OtherPhase
		if c != expected && (hasEvent || slices.Contains(c.OwnTools, p.Text("tool_name"))) {
			return c
		}
	}
	return nil
}
