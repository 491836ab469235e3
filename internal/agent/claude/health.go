package claude

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/modctl/modctl/internal/agent"
)

func probe(ctx context.Context, program string) *agent.Health {
	out, _ := agent.RunProbe(ctx, program, "auth", "status") // Client.Health has found the program.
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
	all := readSettings(hook.ConfigDir, ".")
	if file := all.managedFile(func(f settingsFile) bool { return f.keepsToPlugins("hooks") }); file != "" {
		return "is skipped: your organisation allows only the hooks of plugins", askWhoeverKeeps(file)
	}
	if why, cure := all.whyHooksAreOff(false); why != "" {
		return "is skipped: " + why, cure
	}
	return "", ""
}
