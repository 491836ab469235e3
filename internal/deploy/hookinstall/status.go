package hookinstall

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/deploy/install"
)

// WhyOff says why the client would not run the hook in the working folder. It gives no cure when it cannot tell.
func (p Place) WhyOff(ctx context.Context) (details, cure string) {
	connection, err := p.Connection()
	if err != nil {
		return "is skipped: " + err.Error(), "Mend that file."
	}
	if details, cure = p.whyUnconnected(ctx, connection); details != "" || p.Client.WhySkipped == nil {
		return details, cure
	}
	return p.Client.WhySkipped(ctx, agent.Installation{ConfigDir: filepath.Dir(p.Dir), SettingsPath: p.SettingsPath(), Command: p.Command()})
}

func (p Place) whyUnconnected(ctx context.Context, connection Connection) (details, cure string) {
	mods := p.Mods().List()
	cure = fmt.Sprintf("Install a mod with modctl install --host %s, or take modctl's command hooks out of %s.", p.Client.Name, p.SettingsPath())
	if len(mods) > 0 {
		cure = "Run " + mods[0].Reinstall()
	}
	renew := cure
	if len(mods) > 0 {
		renew = "Run modctl update"
	}
	switch version, isThere := p.probeProgram(ctx); {
	case p.Project != "":
		if details := p.whyNoLauncher(); details == notOnPath {
			return details, addToPath
		} else if details != "" {
			return details, cure
		}
	case !isThere:
		return fmt.Sprintf("fails on every event: its program %s is missing, or may not be run", p.Program()), renew
	case !version.Late && !strings.HasPrefix(version.Stdout, programName):
		return fmt.Sprintf("fails on every event: its program %s is damaged", p.Program()), cure
	}
	if len(mods) == 0 {
		return "guards nothing: it has no mods", cure
	}
	if connection.Trouble != "" {
		return connection.Trouble, cure
	}
	return "", ""
}

// probeProgram runs nothing that lies in a project.
func (p Place) probeProgram(ctx context.Context) (version agent.Output, isThere bool) {
	if p.Project != "" {
		return version, false
	}
	return agent.RunProbe(ctx, p.Program(), "--version")
}

// History is that of the client's sessions.
func (p Place) History() *install.History {
	return install.NewHistory(p.Client, func(*install.Installed, agent.Session) string {
		return p.Client.Title + " was started without its hooks, or did not trust them or the folder"
	})
}

// Examine is List, in which the mods of a hook that is off are off too.
func (p Place) Examine(ctx context.Context) []install.Installed {
	mods := p.List()
	if len(mods) == 0 {
		return nil
	}
	details, cure := p.WhyOff(ctx)
	history := p.History()
	for i := range mods {
		if p.Project == "" {
			mods[i].CompareWith(history)
		}
		if cure != "" && mods[i].Off == "" {
			mods[i].Off, mods[i].Cure = "does not run: modctl's command hook "+details, cure
		} else if cure == "" && details != "" {
			mods[i].Caveats = append(mods[i].Caveats, "modctl's command hook "+details)
		}
	}
	return mods
}
