package agent

import (
	"context"
	"os/exec"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
)

// A Status is whether an agent is usable.
type Status string

// The statuses.
const (
	Ready         Status = "ready"
	NotConfigured Status = "not_configured"
	Expired       Status = "expired"
	NetworkError  Status = "network_error"
	Unknown       Status = "unknown"
)

// Health says whether a client is logged in. It quotes neither a probe nor a credentials file, as either may hold part of a key.
type Health struct {
	ID      string `json:"id"`
	Status  Status `json:"status"`
	Details string `json:"details"`
	// Reason says what to do, and is empty when the client is ready.
	Reason    string `json:"reason"`
	CheckedAt int64  `json:"checked_at"`
}

// Health tells whether the client is usable, and is nil when its program is not installed.
func (c *Client) Health(ctx context.Context, program string) *Health {
	if _, err := exec.LookPath(program); err != nil {
		return nil
	}
	if c.Probe == nil {
		return &Health{ID: c.Name, Status: Unknown, Details: "its login is not checked", Reason: "Start " + c.Name + " once, and sign in if it asks."}
	}
	return c.Probe(ctx, program)
}

// A Login is what a probe has said about the login.
type Login struct {
	Output
	LoggedIn, LoggedOut, UsesKey bool
}

var networkTrouble = lazy.Regexp(`network|timed out|connection|dns|enotfound|econn`)

// Judge gives the health of a client, and names its login or probe command as the cure.
func Judge(id, login, probe string, r Login) *Health {
	health := func(status Status, details, reason string) *Health {
		return &Health{ID: id, Status: status, Details: details, Reason: reason}
	}
	switch look := "Run " + probe + " to see what is wrong."; {
	case r.LoggedIn && r.UsesKey:
		return health(Ready, "uses an API key", "")
	case r.LoggedIn:
		return health(Ready, "logged in", "")
	case strings.Contains(r.Said(), "expired"):
		return health(Expired, "its login has expired", "Run "+login+" again.")
	case r.LoggedOut:
		return health(NotConfigured, "not logged in", "Run "+login+".")
	case networkTrouble().MatchString(r.Said()):
		return health(NetworkError, "it could not reach its service", "Check your connection and proxy, then try again.")
	case r.Late:
		return health(Unknown, "no answer within 5 seconds", look)
	default:
		return health(Unknown, "its answer was not understood", look)
	}
}
