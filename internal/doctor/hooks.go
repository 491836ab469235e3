package doctor

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/modctl/modctl/internal/deploy/hookinstall"
	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/host/cmdhook"
	"github.com/modctl/modctl/internal/text/prose"
)

// checkHooks has a check for each client in which modctl is a command hook, and one for each mod there.
func checkHooks(ctx context.Context) (checks []Check) {
	for _, client := range cmdhook.Clients() {
		place, err := hookinstall.For(client)
		if err != nil {
			continue
		}
		mods := place.List()
		connection, err := place.Connection()
		if len(mods) == 0 && !connection.IsNamed {
			continue
		}
		c := Check{ID: "hook " + client.Name}
		if err != nil {
			c.Details, c.Cure = "is skipped: "+err.Error(), "Mend that file."
		} else if c.Details, c.Cure = whyUnconnected(place, connection, mods); c.Details == "" {
			c.Details, c.Cure = whySkipped(ctx, place)
		}
		if c.OK = c.Cure == ""; c.Details == "" {
			c.Details = client.Title + " runs it"
		}
		checks = append(checks, c)
		for _, m := range mods {
			details, cure := whyBroken(m)
			checks = append(checks, verdictOn(m, m.Name+" in "+client.Name, details, cure))
		}
	}
	return checks
}

func whyUnconnected(place hookinstall.Place, connection hookinstall.Connection, mods []install.Mod) (details, cure string) {
	cure = fmt.Sprintf("Install a mod with modctl install --host %s, or take modctl's hooks out of %s.", place.Client.Name, place.SettingsPath())
	if len(mods) > 0 {
		cure = "Run " + mods[0].Reinstall()
	}
	if _, err := exec.LookPath(place.Program()); err != nil {
		return fmt.Sprintf("guards nothing: its program %s is missing, or may not be run", place.Program()), cure
	}
	if len(mods) == 0 {
		return "guards nothing: it has no mods", cure
	}
	if len(connection.Missing) > 0 {
		return fmt.Sprintf("is skipped on %s: %s does not name it there", prose.And(connection.Missing), place.SettingsPath()), cure
	}
	return "", ""
}

// whySkipped gives details without a cure when it cannot tell.
func whySkipped(ctx context.Context, place hookinstall.Place) (details, cure string) {
	switch place.Client {
	case cmdhook.Codex:
		return whyCodexSkips(ctx, place)
	case cmdhook.Gemini:
		return whyGeminiSkips(place)
	}
	if file := turnsHooksOff(); file != "" {
		return "is skipped: all hooks are turned off", "Remove disableAllHooks from " + file + "."
	}
	return "", ""
}

func whyGeminiSkips(place hookinstall.Place) (details, cure string) {
	// A project's settings override the person's.
	for _, path := range []string{place.SettingsPath(), filepath.Join(".gemini", "settings.json")} {
		var settings struct {
			HooksConfig struct {
				Enabled  *bool
				Disabled []string
			}
		}
		hookinstall.ReadJSON(path, &settings)
		switch config := settings.HooksConfig; {
		case slices.Contains(config.Disabled, hookinstall.HookName):
			return "is skipped: it is turned off in " + path, "Start gemini, and type /hooks enable " + hookinstall.HookName
		case config.Enabled != nil && !*config.Enabled:
			details, cure = "is skipped: all hooks are turned off", "Remove enabled from hooksConfig in "+path+"."
		case config.Enabled != nil:
			details, cure = "", ""
		}
	}
	return details, cure
}

// A codexHook is one that Codex lists.
type codexHook struct {
	Command, TrustStatus string
	Enabled              bool
}

func whyCodexSkips(ctx context.Context, place hookinstall.Place) (details, cure string) {
	hooks, answered := listCodexHooks(ctx)
	hooks = slices.DeleteFunc(hooks, func(h codexHook) bool { return h.Command != place.Command() })
	switch {
	case !answered:
		return "is set up, but Codex could not be asked whether it trusts it", ""
	case len(hooks) < len(place.Client.Events):
		return "is skipped: Codex does not list it", "Remove hooks = false from the features in " + filepath.Join(filepath.Dir(place.Dir), "config.toml") + "."
	case slices.ContainsFunc(hooks, func(h codexHook) bool { return h.TrustStatus != "trusted" && h.TrustStatus != "managed" }):
		return "is skipped: you have not trusted it as it is now", "Start codex, type /hooks, and trust each of modctl's hooks."
	case slices.ContainsFunc(hooks, func(h codexHook) bool { return !h.Enabled }):
		return "is skipped: it is turned off", "Start codex, type /hooks, and turn on each of modctl's hooks."
	}
	return "", ""
}

func listCodexHooks(ctx context.Context) (hooks []codexHook, answered bool) {
	ctx, cancel := context.WithTimeout(ctx, 2*probeTime)
	cmd := command(ctx, "codex", "app-server")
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
			Result struct{ Data []struct{ Hooks []codexHook } }
		}
		if answers.Decode(&answer) != nil || answer.ID == 2 && len(answer.Result.Data) == 0 {
			return nil, false
		}
		if answer.ID == 2 {
			return answer.Result.Data[0].Hooks, true
		}
	}
}
