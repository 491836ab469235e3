package install

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
)

// fromMarketplaces lists the plugins that modctl has published, and Claude Code has installed.
func fromMarketplaces(setup *claude.Setup) (mods []Installed) {
	for _, p := range setup.Plugins {
		if m, isMod := FromMarketplace(agent.MarketPlugin{Name: p.Name, Marketplace: p.Marketplace, Address: p.Address, Folder: p.Folder}, ""); isMod {
			m.project, m.updated = p.OnlyIn, p.Updated
			mods = append(mods, m)
		}
	}
	return mods
}

// FromMarketplace describes a client's plugin, if modctl has published it. host is empty for Claude Code.
func FromMarketplace(p agent.MarketPlugin, host string) (m Installed, isMod bool) {
	r, _ := receipt.Read(p.Folder) // Others' plugins have none.
	if r == nil || strings.HasPrefix(p.Name, "modctl-engine-") {
		return m, false
	}
	m = Installed{
		Name: p.Name, Version: r.Version, Scope: "marketplace", Host: host, Marketplace: p.Marketplace, Address: p.Address, Folder: p.Folder, Source: p.Marketplace,
		SourceState: Unknown, Can: r.Can, Receipt: r,
	}
	m.Off, m.Cure = m.whyBroken()
	return m, true
}

// PluginLines are the commands with which its client updates and removes a mod from a marketplace.
func (m *Installed) PluginLines() (update, remove, install string) {
	id := " " + prose.ShellWord(m.ID())
	if client := registry.Find(m.Host); client != nil {
		return client.Market.Update + id, client.Market.Remove + id, client.Market.Install + id
	}
	return "claude plugin marketplace update " + prose.ShellWord(m.Marketplace) + "; claude plugin update" + id, "claude plugin uninstall" + id, "claude plugin install" + id
}

// ID is Claude Code's name for the plugin.
func (m *Installed) ID() string { return m.Name + "@" + cmp.Or(m.Marketplace, claude.SkillsDir) }

func (m *Installed) whyBroken() (details, cure string) {
	if m.Problem != "" {
		return "is broken: " + m.Problem, "Install it again after that."
	} else if m.Receipt == nil {
		return "", ""
	}
	damaged := m.Receipt.Damaged(m.Folder)
	if len(damaged) > 0 {
		return "is broken: something has changed or removed " + prose.And(damaged[:min(len(damaged), 3)]), "Run " + m.Reinstall()
	}
	return "", ""
}

func (m *Installed) plugin() claude.Plugin {
	return claude.Plugin{Name: m.Name, Marketplace: cmp.Or(m.Marketplace, claude.SkillsDir), Folder: m.Folder, Project: m.Place.Project}
}

// examine finds out whether Claude Code would load a plugin in the working folder.
func (m *Installed) examine(setup *claude.Setup) {
	if m.Receipt != nil {
		m.Caveats = m.Receipt.Enforcement.Caveats(setup.Options(m.ID()))
		m.NoteOptions(setup.Options(m.ID()))
		if gaps := m.Receipt.Enforcement.AtCompany; gaps != "" && setup.WithholdsEventsFrom(m.plugin()) {
			m.Caveats = append(m.Caveats, "your organisation keeps some events from it: "+gaps)
		}
	}
	why, cure := setup.WhyOff(m.plugin())
	if m.Off == "" && why != "" {
		m.Off, m.Cure = "does not load: "+why, cure
	}
}

// NoteOptions takes down what the person has set, and adds a caveat if the installed copy of the mod cannot work with that.
func (m *Installed) NoteOptions(options map[string]any) {
	if len(options) == 0 {
		return
	}
	mod := CopyIn(m.Folder)
	if mod == nil {
		return
	}
	m.Options = mod.Shown(options)
	if err := cmp.Or(modfile.Alone(mod).CheckSettings(mod.WithHiddenSecrets(options)), mod.CheckFormats(options, m.project)); err != nil {
		m.Caveats = append(m.Caveats, "an option is set wrongly: "+prose.Line(err.Error()))
	}
}

// CopyIn loads the mod from the folder in which it is installed. It gives nil for a copy that is missing or broken, which is reported elsewhere.
func CopyIn(folder string) *modfile.Mod {
	paths, _ := modfile.Find(filepath.Join(folder, "mod"))
	if len(paths) == 0 {
		return nil
	}
	mod, err := modfile.Load(paths[0])
	if err != nil || !modfile.AreValid([]*modfile.Mod{mod}) {
		return nil
	}
	return mod
}
