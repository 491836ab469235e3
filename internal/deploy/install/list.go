package install

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

// A SourceState is how a mod's source compares with what is installed.
type SourceState string

// The states. Unknown is for a project's mod whose source lies outside it.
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

	Receipt *receipt.Receipt `json:"-"`
	// isRenamed means that its source now has another name.
	isRenamed bool
}

// List returns the person's mods, and then those of the working folder.
func List() ([]Installed, error) {
	person, err := ForPerson()
	if err != nil {
		return nil, err
	}
	mods := person.List()
	// In the home folder, the two are the same.
	if project, err := ForProject(); err == nil && project.Dir != person.Dir {
		mods = append(mods, project.List()...)
	}
	return mods, nil
}

// List returns those of one place.
func (p Place) List() []Installed {
	mods := []Installed{}
	entries, _ := os.ReadDir(p.Dir) // There may be no such folder.
	for _, entry := range entries {
		m := Installed{Name: entry.Name(), Scope: p.Scope(), Host: p.Host, Folder: filepath.Join(p.Dir, entry.Name()), Can: []lang.Ability{}}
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
			m.SourceState = m.compare()
		}
		mods = append(mods, m)
	}
	return mods
}

func (m *Installed) compare() SourceState {
	if m.Source == "" {
		return Unknown
	}
	source, err := modfile.Load(m.Source)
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

// Reinstall is the command that brings the mod up to date. Without a source, the plugin's own copy serves.
func (m *Installed) Reinstall() string {
	source := m.Source
	if m.SourceState == Missing || m.SourceState == Unknown {
		source = filepath.Join(m.Folder, "mod")
	}
	flag := map[string]string{"project": "--project "}[m.Scope]
	if m.Host != "" {
		flag = "--host " + m.Host + " "
	}
	install := "modctl install " + flag + prose.ShellWord(source)
	if m.isRenamed {
		return install + "; modctl uninstall " + flag + prose.ShellWord(m.Name)
	}
	return install
}
