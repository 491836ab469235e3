package doctor

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/text/prose"
)

// A listed plugin is one that "claude plugin list" knows.
type listed struct {
	ID, InstallPath string
	Enabled         bool
	Errors          []json.RawMessage
}

// checkInstalled has a check for each mod that modctl has installed.
func checkInstalled(ctx context.Context, claudePath string) []Check {
	mods, _ := install.List() // With no home folder there are none, which checkRecords tells.
	if len(mods) == 0 {
		return nil
	}
	var plugins []listed
	a, _ := agent.RunProbe(ctx, claudePath, "plugin", "list", "--json")
	_ = json.Unmarshal([]byte(a.Stdout), &plugins) // Without an answer, only the files count.

	checks, slots := make([]Check, len(mods)), make(chan struct{}, runtime.GOMAXPROCS(0))
	var running sync.WaitGroup
	for i, m := range mods {
		running.Go(func() {
			slots <- struct{}{}
			defer func() { <-slots }()
			details, cure := whyBroken(m)
			if details == "" {
				details, cure = whyNotLoading(ctx, claudePath, m, plugins)
			}
			checks[i] = verdictOn(m, m.Name, details, cure)
		})
	}
	running.Wait()
	return checks
}

// verdictOn is the check of a mod with which nothing worse is wrong, unless details say so.
func verdictOn(m install.Installed, title, details, cure string) Check {
	if details == "" && m.SourceState == install.Changed {
		details, cure = "is stale: its source has changed since it was installed", "Run "+m.Reinstall()
	}
	return Check{ID: "mod " + title, OK: details == "", Details: cmp.Or(details, m.Version+" is installed and whole"), Cure: cure}
}

func whyBroken(m install.Installed) (details, cure string) {
	if m.Problem != "" {
		return "is broken: " + m.Problem, "Install it again after that."
	}
	damaged := m.Receipt.Damaged(m.Folder)
	// A mod from an earlier modctl has a copy of it.
	if info, err := os.Stat(filepath.Join(m.Folder, "engine", "modctl")); err == nil && info.Mode()&0o100 == 0 {
		damaged = append(damaged, "engine/modctl")
	}
	if len(damaged) > 0 {
		return "is broken: something has changed or removed " + prose.And(damaged[:min(len(damaged), 3)]), "Run " + m.Reinstall()
	}
	return "", ""
}

func whyNotLoading(ctx context.Context, claudePath string, m install.Installed, plugins []listed) (details, cure string) {
	configDir, _ := claude.ConfigDir() // Without one, there is no such file.
	if file := claude.TurnsHooksOff(configDir); file != "" {
		return "does not load: all hooks are turned off", "Remove disableAllHooks from " + file + "."
	}
	if plugins == nil {
		return "", ""
	}
	folder, _ := os.Stat(m.Folder) // It has just been read.
	i := slices.IndexFunc(plugins, func(p listed) bool {
		other, err := os.Stat(p.InstallPath)
		return err == nil && os.SameFile(folder, other)
	})
	switch {
	case i < 0 && m.Scope == "project":
		return "does not load: Claude Code does not list it", "Start Claude Code in this folder and trust it. If /plugin shows another plugin of this name, remove one of them."
	case i < 0:
		return "does not load: Claude Code does not list it", "If /plugin shows another plugin of this name, remove one of them."
	case len(plugins[i].Errors) > 0:
		return "does not load: Claude Code reports an error", "Run claude plugin list to see it."
	case !plugins[i].Enabled:
		return "does not load: it is turned off", "Run claude plugin enable " + prose.ShellWord(plugins[i].ID)
	}
	if a, _ := agent.RunProbe(ctx, claudePath, "plugin", "validate", m.Folder); !a.OK && !a.Late {
		return "does not load: this Claude Code refuses it", fmt.Sprintf("Run claude update, and then %s", m.Reinstall())
	}
	return "", ""
}
