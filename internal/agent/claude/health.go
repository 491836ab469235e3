package claude

import (
	"context"
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/text/jsonedit"
)

func probe(ctx context.Context, program string) *agent.Health {
	out, installed := agent.RunProbe(ctx, program, "auth", "status")
	if !installed {
		return nil
	}
	var status struct {
		LoggedIn   *bool
		AuthMethod string
	}
	_ = json.Unmarshal([]byte(out.Stdout), &status) // Other text says neither.
	return agent.Judge("claude-code", "claude auth login", "claude auth status", agent.Login{
		Output:    out,
		LoggedIn:  out.OK && status.LoggedIn != nil && *status.LoggedIn,
		LoggedOut: status.LoggedIn != nil && !*status.LoggedIn,
		UsesKey:   strings.Contains(strings.ToLower(status.AuthMethod), "key"),
	})
}

func whySkipped(_ context.Context, hook agent.Installation) (details, cure string) {
	if file := TurnsHooksOff(hook.ConfigDir); file != "" {
		return "is skipped: all hooks are turned off", "Remove disableAllHooks from " + file + "."
	}
	return "", ""
}

// TurnsHooksOff returns the settings file that does so, or "".
func TurnsHooksOff(configDir string) (file string) {
	// A later one overrides an earlier.
	for _, path := range []string{filepath.Join(configDir, "settings.json"), ".claude/settings.json", ".claude/settings.local.json"} {
		var settings struct{ DisableAllHooks *bool }
		jsonedit.ReadFile(path, &settings)
		if off := settings.DisableAllHooks; off != nil && *off {
			file = path
		} else if off != nil {
			file = ""
		}
	}
	return file
}
