package install

import (
	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/mod/report"
	"github.com/modctl/modctl/internal/text/prose"
)

// Title names the mod, with its place unless that is the usual one.
func (m *Installed) Title() string {
	if m.Scope == "user" && m.Host == "" {
		return prose.Line(m.Name)
	}
	return prose.Line(m.Name + " (" + m.reach() + ")")
}

func (m *Installed) reach() string {
	reach := map[string]string{"user": "for all your projects", "project": "for this project", "marketplace": "from the marketplace " + m.Marketplace}[m.Scope]
	switch client := registry.Find(m.Host); {
	case client == nil:
		return reach
	case m.Scope == "user":
		return "as a command hook of " + client.Title
	default:
		return reach + ", in " + client.Title
	}
}

// Print gives all that is known of the mod.
func (m *Installed) Print(p report.Printer) {
	p.Linef("%s %s, %s\n  in %s", p.Bold(prose.Line(m.Name)), prose.Line(m.Version), prose.Plain(m.reach()), prose.Plain(m.Folder))
	source := prose.Plain(m.Source)
	if m.Receipt != nil && m.Receipt.Origin.BuiltIn != "" {
		source = "modctl's own " + source
	}
	switch {
	case m.Commit != "":
		p.Linef("  from %s, at commit %.12s", source, prose.Plain(m.Commit))
	case m.SourceState == Unchanged:
		p.Linef("  from %s, which has not changed", source)
	case m.SourceState == Changed:
		p.Warnf("  from %s, which has changed; to update, run: %s", source, m.Reinstall())
	case m.SourceState == Missing:
		p.Linef("  from %s, which is no longer there", source)
	case m.SourceState == Unknown && m.Marketplace == "":
		p.Linef("  from outside this project")
	}
	p.Settings("Your options:", m.Options)
	m.PrintStatus(p)
	p.Abilities("It can:", m.Can)
}

// PrintStatus says nothing of a mod that runs, and holds whole.
func (m *Installed) PrintStatus(p report.Printer) {
	if m.Off != "" {
		p.Linef("  %s\n  → %s", p.Bad("OFF. It "+prose.Plain(m.Off)+"."), prose.Plain(m.Cure))
	}
	if m.Behind != "" {
		p.Warnf("  It %s.\n  → %s", prose.Line(m.Behind), prose.Line(m.Catchup))
	} else if m.Unreached != "" {
		p.Linef("  Note: %s.", prose.Line(m.Unreached))
	}
	if m.NeedsRebuild && m.Off == "" && m.SourceState != Changed {
		p.Warnf("  Another modctl has built it, so it may lack this one's corrections. To build it again, run: modctl update")
	}
	p.Caveats(m.Caveats)
}
