package gemini

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/text/jsonedit"
	"github.com/modctl/modctl/internal/text/textfile"
)

// probe looks only at files: Gemini may open a browser when it starts.
func probe(_ context.Context, _ string) *agent.Health {
	home, _ := os.UserHomeDir() // Without one, no file is found.
	read := func(name string) (text string, exists bool) {
		data, err := textfile.ReadFile(filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), home), ".gemini", name))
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

	health := &agent.Health{ID: "gemini", Status: agent.Unknown, Reason: "Start gemini once, and sign in if it asks."}
	switch expired := oauth.Expiry != 0 && oauth.Expiry < float64(time.Now().UnixMilli()); {
	case oauth.Refresh != "" || oauth.Access != "" && !expired || encrypted != "":
		health.Status, health.Details, health.Reason = agent.Ready, "has a credentials file", ""
	case oauth.Access != "":
		health.Status, health.Details = agent.Expired, "its login has expired"
	case exists:
		health.Details = "its credentials file holds no token"
	default:
		health.Details = "no credentials file; a key may be set elsewhere"
	}
	return health
}

func whySkipped(_ context.Context, hook agent.Installation) (details, cure string) {
	// A project's settings override the person's.
	for _, path := range []string{hook.SettingsPath, filepath.Join(".gemini", "settings.json")} {
		var settings struct {
			HooksConfig struct {
				Enabled  *bool
				Disabled []string
			}
		}
		jsonedit.ReadFile(path, &settings)
		switch config := settings.HooksConfig; {
		case slices.Contains(config.Disabled, hookName):
			return "is skipped: it is turned off in " + path, "Start gemini, and type /hooks enable " + hookName
		case config.Enabled != nil && !*config.Enabled:
			details, cure = "is skipped: all hooks are turned off", "Remove enabled from hooksConfig in "+path+"."
		case config.Enabled != nil:
			details, cure = "", ""
		}
	}
	if cwd, _ := os.Getwd(); details == "" && !isTrusted(hook, cwd) { // Without one, none is trusted.
		return "is skipped here: Gemini CLI does not trust the folder " + cwd, "Start gemini in it, and trust it when asked, or with /permissions."
	}
	return details, cure
}
