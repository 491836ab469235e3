package doctor

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/textfile"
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

// An Agent is the health of one that is installed. None of its text comes from
// a probe or a credentials file, either of which may hold part of a key.
type Agent struct {
	ID      string `json:"id"`
	Status  Status `json:"status"`
	Details string `json:"details"`
	// Reason says what to do, unless it is ready.
	Reason    string `json:"reason"`
	CheckedAt int64  `json:"checked_at"`
}

// A reading is what a probe has said about the login.
type reading struct {
	answer
	loggedIn, loggedOut, usesKey bool
}

func probeClaude(ctx context.Context, program string) *Agent {
	a, installed := ask(ctx, program, "auth", "status")
	if !installed {
		return nil
	}
	var status struct {
		LoggedIn   *bool
		AuthMethod string
	}
	_ = json.Unmarshal([]byte(a.stdout), &status) // Other text says neither.
	return judge("claude-code", "claude auth login", "claude auth status", reading{
		answer:    a,
		loggedIn:  a.ok && status.LoggedIn != nil && *status.LoggedIn,
		loggedOut: status.LoggedIn != nil && !*status.LoggedIn,
		usesKey:   strings.Contains(strings.ToLower(status.AuthMethod), "key"),
	})
}

func probeCodex(ctx context.Context) *Agent {
	a, installed := ask(ctx, "codex", "login", "status")
	if !installed {
		return nil
	}
	said := a.said()
	loggedOut := strings.Contains(said, "not logged in")
	return judge("codex", "codex login", "codex login status", reading{
		answer:    a,
		loggedIn:  a.ok && !loggedOut && (strings.Contains(said, "logged in") || strings.Contains(said, "api key configured")),
		loggedOut: loggedOut,
		usesKey:   strings.Contains(said, "api key"),
	})
}

var networkTrouble = lazy.Regexp(`network|timed out|connection|dns|enotfound|econn`)

func judge(id, login, probe string, r reading) *Agent {
	agent := func(status Status, details, reason string) *Agent {
		return &Agent{ID: id, Status: status, Details: details, Reason: reason}
	}
	switch look := "Run " + probe + " to see what is wrong."; {
	case r.loggedIn && r.usesKey:
		return agent(Ready, "uses an API key", "")
	case r.loggedIn:
		return agent(Ready, "logged in", "")
	case strings.Contains(r.said(), "expired"):
		return agent(Expired, "its login has expired", "Run "+login+" again.")
	case r.loggedOut:
		return agent(NotConfigured, "not logged in", "Run "+login+".")
	case networkTrouble().MatchString(r.said()):
		return agent(NetworkError, "it could not reach its service", "Check your connection and proxy, then try again.")
	case r.late:
		return agent(Unknown, "no answer within 5 seconds", look)
	default:
		return agent(Unknown, "its answer was not understood", look)
	}
}

// probeGemini looks only at files: Gemini may open a browser when it starts.
func probeGemini() *Agent {
	if _, err := exec.LookPath("gemini"); err != nil {
		return nil
	}
	home, _ := os.UserHomeDir() // Without one, no file is found.
	read := func(name string) (text string, exists bool) {
		data, err := os.ReadFile(filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), home), ".gemini", name))
		text, _ = textfile.Decode(data) // Only its shape counts.
		return strings.TrimSpace(text), !os.IsNotExist(err)
	}
	var oauth struct {
		Access  string  `json:"access_token"`
		Refresh string  `json:"refresh_token"`
		Expiry  float64 `json:"expiry_date"`
	}
	text, exists := read("oauth_creds.json")
	_ = json.Unmarshal([]byte(text), &oauth) // A damaged one holds no token.
	encrypted, _ := read("gemini-credentials.json")

	agent := &Agent{ID: "gemini", Status: Unknown, Reason: "Start gemini once, and sign in if it asks."}
	switch expired := oauth.Expiry != 0 && oauth.Expiry < float64(time.Now().UnixMilli()); {
	case oauth.Refresh != "" || oauth.Access != "" && !expired || encrypted != "":
		agent.Status, agent.Details, agent.Reason = Ready, "has a credentials file", ""
	case oauth.Access != "":
		agent.Status, agent.Details = Expired, "its login has expired"
	case exists:
		agent.Details = "its credentials file holds no token"
	default:
		agent.Details = "no credentials file; a key may be set elsewhere"
	}
	return agent
}
