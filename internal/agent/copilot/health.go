package copilot

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/jsonedit"
)

// whySkipped also reads the repository's settings, which can turn off the person's own hooks.
func whySkipped(_ context.Context, hook agent.Installation) (details, cure string) {
	cwd, _ := os.Getwd() // Without one, there is no repository.
	shared := filepath.Join(cmp.Or(disk.Repository(cwd), cwd), ".github", "copilot")
	for _, path := range []string{filepath.Join(shared, "settings.local.json"), filepath.Join(shared, "settings.json"), filepath.Join(hook.ConfigDir, "settings.json")} {
		var settings struct{ DisableAllHooks bool }
		jsonedit.ReadFile(path, &settings)
		if settings.DisableAllHooks {
			return "is skipped: all hooks are turned off", "Remove disableAllHooks from " + path + "."
		}
	}
	return "", ""
}
