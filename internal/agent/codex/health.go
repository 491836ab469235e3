package codex

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/agent"
)

func probe(ctx context.Context, program string) *agent.Health {
	out, _ := agent.RunProbe(ctx, program, "login", "status") // Client.Health has found the program.
	said := out.Said()
	loggedOut := strings.Contains(said, "not logged in")
	return agent.Judge("codex", "codex login", "codex login status", agent.Login{
		Output:    out,
		LoggedIn:  out.OK && !loggedOut && (strings.Contains(said, "logged in") || strings.Contains(said, "api key configured")),
		LoggedOut: loggedOut,
		UsesKey:   strings.Contains(said, "api key"),
	})
}

// A hook is one that Codex lists.
type hook struct {
	Command, TrustStatus string
	Enabled              bool
}

func whySkipped(ctx context.Context, own agent.Installation) (details, cure string) {
	hooks, answered := listHooks(ctx)
	hooks = slices.DeleteFunc(hooks, func(h hook) bool { return !strings.Contains(h.Command, own.Command) })
	switch {
	case !answered:
		return "is set up, but Codex could not be asked whether it trusts it", ""
	case len(hooks) < len(agent.UsualEvents):
		return "is skipped: Codex does not list it", "Remove hooks = false from the features in " + filepath.Join(own.ConfigDir, "config.toml") + "."
	case slices.ContainsFunc(hooks, func(h hook) bool { return h.TrustStatus != "trusted" && h.TrustStatus != "managed" }):
		return "is skipped: you have not trusted it as it is now", "Start codex, type /hooks, and trust each of modctl's command hooks."
	case slices.ContainsFunc(hooks, func(h hook) bool { return !h.Enabled }):
		return "is skipped: it is turned off", "Start codex, type /hooks, and turn on each of modctl's command hooks."
	}
	return "", ""
}

func listHooks(ctx context.Context) (hooks []hook, answered bool) {
	ctx, cancel := context.WithTimeout(ctx, 2*agent.ProbeTime)
	cmd := agent.ProbeCommand(ctx, "codex", "app-server")
	in, _ := cmd.StdinPipe()   // It fails only when called twice.
	out, _ := cmd.StdoutPipe() // Likewise.
	defer func() {
		cancel()
		_ = cmd.Wait() // It has been killed.
	}()
	if cmd.Start() != nil {
		return nil, false
	}
	cwd, _ := os.Getwd() // Without one, Codex gives an error.
	type object = map[string]any
	for _, message := range []object{
		{"id": 1, "method": "initialize", "params": object{"clientInfo": object{"name": "modctl", "version": "1"}}},
		{"method": "initialized"},
		{"id": 2, "method": "hooks/list", "params": object{"cwds": []string{cwd}}},
	} {
		_ = json.NewEncoder(in).Encode(message) // If it has ended, there is no answer.
	}
	for answers := json.NewDecoder(out); ; {
		var answer struct {
			ID     int
			Result struct{ Data []struct{ Hooks []hook } }
		}
		if answers.Decode(&answer) != nil || answer.ID == 2 && len(answer.Result.Data) == 0 {
			return nil, false
		}
		if answer.ID == 2 {
			return answer.Result.Data[0].Hooks, true
		}
	}
}
