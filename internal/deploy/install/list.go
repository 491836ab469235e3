package install

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/sys/outdir"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

// A SourceState is how a mod's source compares with what is installed.
type SourceState string

// The states. Unknown is for a mod from a repository or a marketplace, and for a project's whose source lies outside it.
const (
	Unchanged SourceState = "unchanged"
	Changed   SourceState = "changed"
	Missing   SourceState = "missing"
	Unknown   SourceState = "unknown"
)

// An Installed is one that is installed.
type Installed struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Scope   string `json:"scope"`
	Host    string `json:"host,omitempty"`
	Folder  string `json:"folder"`
	Source  string `json:"source"`
	// SourceState is empty when there is a Problem, which is that the receipt cannot be read.
	SourceState SourceState    `json:"source_state"`
	Can         []lang.Ability `json:"can"`
	Problem     string         `json:"problem,omitempty"`
	// Options are those that the person has set, with *** for a secret.
	Options map[string]string `json:"options,omitempty"`
	// Commit is that of a mod from a repository, and Marketplace names the one that a mod is from.
	Commit      string `json:"commit,omitempty"`
	Marketplace string `json:"marketplace,omitempty"`
	// Address is that of its marketplace, if known.
	Address string `json:"-"`
	// Behind says how it differs from what its repository or marketplace now has, and Catchup what to do. Unreached says why that is not known.
	Behind    string `json:"behind,omitempty"`
	Catchup   string `json:"catchup,omitempty"`
	Unreached string `json:"unreached,omitempty"`
	// Off says why it does not run in the working folder, and Cure what to do. Caveats say what does not hold when it runs.
	Off     string   `json:"off,omitempty"`
	Cure    string   `json:"cure,omitempty"`
	Caveats []string `json:"caveats,omitempty"`
	// NeedsRebuild means that another modctl has built it.
	NeedsRebuild bool `json:"needs_rebuild,omitempty"`
	// MissedSessions counts the recent sessions in which a guard did not run. MissedLatest means that the latest is one of them.
	MissedSessions int  `json:"missed_sessions,omitempty"`
	MissedLatest   bool `json:"-"`

	Receipt *receipt.Receipt `json:"-"`
	Place   Place            `json:"-"`
	// isRenamed means that its source now has another name.
	isRenamed bool
	// project is the folder that it is for, if not for all, and updated is when Claude Code took it from a marketplace.
	project string
	updated time.Time
}

// List returns the person's mods, those of the working folder and the folders above it, and those from marketplaces.
func List() ([]Installed, error) {
	person, err := For(false)
	if err != nil {
		return nil, err
	}
	mods := person.List()
	cwd, _ := os.Getwd() // Without one, there is no project.
	for dir := cwd; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		// In the home folder, the two are the same.
		if project := forProjectIn(dir); project.Dir != person.Dir && (dir == cwd || !isHome(dir)) {
			mods = append(mods, project.List()...)
		}
	}
	setup := claude.ReadSetup(filepath.Dir(person.Dir), cwd)
	mods = append(mods, fromMarketplaces(setup)...)
	history := NewHistory(claude.Client, func(m *Installed, s agent.Session) string { return setup.WhyMissed(m.plugin(), s) })
	for i := range mods {
		mods[i].examine(setup)
		mods[i].CompareWith(history)
	}
	NoteRepeats(mods)
	return mods, nil
}

// NoteRepeats adds a caveat to each of a client's mods that also runs as part of another.
func NoteRepeats(mods []Installed) {
	within := map[string]string{}
	for _, m := range mods {
		if m.Receipt != nil && m.Off == "" {
			for _, used := range m.Receipt.Enforcement.UsedMods() {
				within[used] = m.Name
			}
		}
	}
	for i, m := range mods {
		if within[m.Name] != "" && m.Off == "" {
			mods[i].Caveats = append(mods[i].Caveats, "a mod of this name also runs as part of "+within[m.Name]+", so calls are judged twice")
		}
	}
}

// Names lists the mods of one place, without looking into them.
func (p Place) Names() (names []string) {
	entries, _ := os.ReadDir(p.Dir) // There may be no such folder.
	for _, entry := range entries {
		if disk.Exists(filepath.Join(p.Dir, entry.Name(), receipt.FileName)) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func isHome(dir string) bool {
	home, _ := os.UserHomeDir() // Without one, no folder is.
	return dir == home
}

// List returns those of one place.
func (p Place) List() []Installed {
	mods := []Installed{}
	entries, _ := os.ReadDir(p.Dir) // There may be no such folder.
	for _, entry := range entries {
		m := Installed{Name: entry.Name(), Scope: p.Scope(), Host: p.Host, Folder: filepath.Join(p.Dir, entry.Name()), Can: []lang.Ability{}, Place: p, project: p.Project}
		switch r, err := receipt.Read(m.Folder); {
		case !entry.IsDir() || errors.Is(err, receipt.ErrForeign):
			continue
		case err != nil:
			m.Problem = err.Error()
		case r != nil:
			m.Receipt, m.Version, m.Can, m.Source = r, r.Version, r.Can, r.Source
			if p.Project != "" && filepath.IsLocal(r.Source) {
				m.Source = filepath.Join(p.Project, r.Source)
			} else if p.Project != "" {
				m.Source = ""
			}
			m.Source, m.Commit, m.Caveats = cmp.Or(r.Origin.String(), m.Source), r.Origin.Commit, r.Enforcement.Caveats(nil)
			m.SourceState = m.compare()
			m.NeedsRebuild = m.needsRebuild()
		}
		m.Off, m.Cure = m.whyBroken()
		mods = append(mods, m)
	}
	return mods
}

func (m *Installed) compare() SourceState {
	if m.Source == "" || m.Receipt.Origin.Address != "" {
		return Unknown
	}
	// Most mods are one file, which need not be checked to be compared.
	text, err := os.ReadFile(m.Source)
	hasSkills := disk.Exists(filepath.Join(filepath.Dir(m.Source), modfile.SkillsDir))
	if err == nil && !hasSkills && receipt.Digest([]outdir.File{{Path: filepath.Base(m.Source), Data: text}}) == m.Receipt.Content {
		return Unchanged
	}
	source, err := m.LoadSource()
	if err != nil {
		return Missing
	}
	if source.Manifest != nil {
		m.isRenamed = source.Manifest.Name != m.Name
		if content, err := contentOf(source); err == nil && content == m.Receipt.Content {
			return Unchanged
		}
	}
	return Changed
}

// LoadSource loads what a mod was installed from, when that is on this computer.
func (m *Installed) LoadSource() (*modfile.Mod, error) {
	if name := m.Receipt.Origin.BuiltIn; name == "" {
		return modfile.Load(m.Source)
	} else if mod := modfile.BuiltIn(name); mod != nil {
		return mod, nil
	}
	return nil, fmt.Errorf("%s no longer comes with modctl", m.Source)
}

// Flags name its place to install and uninstall. Each has a space after it.
func (m *Installed) Flags() string {
	flags := map[string]string{"project": "--project "}[m.Scope]
	if m.Host != "" {
		flags += "--host " + m.Host + " "
	}
	return flags
}

// Reinstall is the command that brings the mod up to date. Without a source, the plugin's own copy serves.
func (m *Installed) Reinstall() string {
	source := m.Source
	switch {
	case m.Marketplace != "":
		_, remove, install := m.PluginLines()
		return remove + "; " + install
	case m.Commit != "":
		source += "#" + m.Name
	case m.SourceState == Missing || m.SourceState == Unknown:
		source = filepath.Join(m.Folder, "mod")
	}
	flag := m.Flags()
	install := "modctl install " + flag + prose.ShellWord(source)
	if m.isRenamed {
		return install + "; modctl uninstall " + flag + prose.ShellWord(m.Name)
	}
	return install
}
