package modfile

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec"
)

// AsWritten is the mode that overrides nothing.
const AsWritten = "as-written"

// Switches names the options by which whoever installs a valid mod sets its mode and leaves hooks out.
// Each is empty when that cannot be done. The mod's own options keep their names.
func (m *Mod) Switches() (mode, without string) {
	free := func(name string) string {
		if _, isTaken := findOption(m.Manifest.Options, name); isTaken {
			return "modctl_" + name
		}
		return name
	}
	if m.Manifest.IsLocked || !m.IsGuard() {
		return "", ""
	} else if len(m.hookIDs()) == 0 {
		return free("mode"), ""
	}
	return free("mode"), free("without")
}

// Options are a valid mod's own, and its Switches.
func (m *Mod) Options() []lang.Option {
	mode, without := m.Switches()
	if mode == "" {
		return m.Manifest.Options
	}
	modes := spec.Modes
	if m.Overrides.Mode == "" {
		modes = append([]string{AsWritten}, modes...)
	}
	options := append(slices.Clip(m.Manifest.Options), lang.Option{
		Name: mode, Type: lang.TextOption, Default: cmp.Or(string(m.Overrides.Mode), AsWritten), Choices: modes,
		Description: "With warn, it stops and changes nothing, and says what it would have done.",
	})
	if without == "" {
		return options
	}
	description := "The rules to leave out, by their ids: " + strings.Join(m.hookIDs(), ", ") + "."
	if groups := m.groups(); groups != nil {
		description = "What to leave out: all the rules of " + prose.Or(groups) + ", or single rules, by the ids that their refusals show, such as " + m.hookIDs()[0] + "."
	}
	return append(options, lang.Option{Name: without, Type: lang.ListOption, Default: []string{}, Description: prose.Clip(description, 600)})
}

// Hello is what starts an engine on the mods where they lie. settings are keyed by OptionKey.
func (p *Pack) Hello(settings map[string]any) *protocol.Hello {
	hello := &protocol.Hello{Plugin: p.Name}
	for _, mod := range p.Mods {
		given := func(option string) any {
			if option == "" {
				return nil
			}
			return settings[p.OptionKey(mod, option)]
		}
		mode, without := mod.Switches()
		for _, member := range mod.members {
			member.Options = map[string]any{}
			for name, setting := range member.Settings {
				if member.Options[name] = given(setting.From); member.Options[name] == nil {
					member.Options[name] = setting.Value
				}
				for _, base := range setting.Bases {
					member.Options[name] = lang.Extend(base, member.Options[name])
				}
			}
			if chosen := lang.Format(given(mode)); slices.Contains(spec.Modes, chosen) {
				member.Mode = protocol.Mode(chosen)
			}
			leftOut := Listed(given(without))
			if slices.ContainsFunc(member.Groups, func(name string) bool { return slices.Contains(leftOut, name) }) {
				for _, h := range member.Manifest.Hooks {
					leftOut = append(leftOut, member.HookID(h))
				}
			}
			member.Without = append(slices.Clip(member.Without), leftOut...)
			hello.Mods = append(hello.Mods, member.Mod)
		}
	}
	return hello
}

// Listed gives the items of a list, which Claude Code's own form stores as text with commas.
func Listed(setting any) (items []string) {
	for item := range strings.SplitSeq(lang.Format(setting), ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// CheckSettings loads the mods with these settings, which are keyed by OptionKey, and says why that fails.
func (p *Pack) CheckSettings(settings map[string]any) error {
	// An engine gives up over an option only when it has just one mod.
	for _, mod := range p.Hello(settings).Mods {
		if len(mod.Options) == 0 {
			continue
		}
		hello := &protocol.Hello{Plugin: p.Name, Mods: []protocol.Mod{mod}}
		for _, out := range interp.NewEngine(actions.All()).Receive(protocol.Input{Hello: hello}) {
			if out.Fatal != "" {
				return errors.New(out.Fatal)
			}
		}
	}
	return nil
}

// WithHiddenSecrets makes up a value for each secret that a plugin cannot do without, since Claude Code shows nobody whether it has one.
func (m *Mod) WithHiddenSecrets(settings map[string]any) map[string]any {
	all := map[string]any{}
	for _, option := range m.Manifest.Options {
		if option.Secret && option.Required {
			all[option.Name] = "hidden"
		}
	}
	maps.Copy(all, settings)
	return all
}
