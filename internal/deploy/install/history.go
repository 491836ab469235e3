package install

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/host/runlog"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/prose"
)

// mostRead is how many transcripts are opened, and mostCompared how many sessions count for one mod.
const mostRead, mostCompared = 200, 20

// A History has a client's latest sessions. Settings cannot tell every way in which a guard may be off, but these can.
type History struct {
	sessions func() []agent.Session
	// cause gives the likely reason why a mod did not run in a session.
	cause func(*Installed, agent.Session) string
}

// NewHistory reads the transcripts only once they are needed.
func NewHistory(client *agent.Client, cause func(*Installed, agent.Session) string) *History {
	return &History{cause: cause, sessions: sync.OnceValue(func() (latest []agent.Session) {
		dir, err := client.ConfigDir()
		if err != nil || client.PastSessions == nil {
			return nil
		}
		for s := range client.PastSessions(dir, time.Now().AddDate(0, 0, 1-runlog.Days)) {
			if latest = append(latest, s); len(latest) == mostRead {
				break
			}
		}
		slices.SortStableFunc(latest, func(a, b agent.Session) int { return b.Began.Compare(a.Began) })
		return latest
	})}
}

// CompareWith adds a caveat for the sessions since a guard was installed in which it did not run.
func (m *Installed) CompareWith(h *History) {
	file, err := os.Stat(filepath.Join(m.Folder, receipt.FileName))
	configDir, dirErr := claude.ConfigDir()
	if err != nil || dirErr != nil || m.Receipt == nil || !m.Receipt.Enforcement.NotesSessions {
		return
	}
	notes := runlog.Dir(configDir, cmp.Or(m.Host, runlog.Plugin), m.Name)
	var compared, missed []agent.Session
	for _, s := range h.sessions() {
		isMeant := m.project == "" || disk.Within(disk.RealPath(m.project), disk.RealPath(s.Dir))
		if !isMeant || s.Began.Before(file.ModTime()) || s.Began.Before(m.updated) || len(compared) == mostCompared {
			continue
		}
		if compared = append(compared, s); !runlog.Has(notes, s.ID) {
			missed = append(missed, s)
		}
	}
	if missed == nil {
		return
	}
	last := missed[0]
	m.MissedSessions, m.MissedLatest = len(missed), last == compared[0]
	m.Caveats = append(m.Caveats, fmt.Sprintf("it did not run in %d of your last %s, most recently on %s in %s; the likely cause: %s",
		len(missed), prose.Count(len(compared), "session"), last.Began.Local().Format("2 January at 15:04"), last.Dir, h.cause(m, last)))
}
