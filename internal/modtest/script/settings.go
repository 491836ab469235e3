package script

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec"
)

func settings() []phrase {
	return []phrase{
		{"mod FILE…", "Names the mod, when it is not the mod.yaml in or beside the test. One that comes with modctl needs only its name. Several make one plugin, named pack.", (*player).nameMod},
		{"option NAME VALUE…", "Sets an option. A list takes several values. In a pack, NAME is MOD.NAME.", (*player).setOption},
		{"the model is NAME [EFFORT]", "Unless set, " + session.Model + " with " + session.Effort + " effort.", func(p *player, args []string) error {
			p.stage.Model, p.stage.Effort = args[0], append(args, session.Effort)[1]
			return nil
		}},
		{"the session is interactive", "A person is at the prompt, who can be asked, and has a clipboard and a prompt box. Otherwise it is as under claude -p.", func(p *player, _ []string) error {
			p.stage.IsInteractive = true
			return nil
		}},
		{"the session is at a company", "Claude Code has managed settings, and keeps some events from the mod. A live test needs Linux for that.", func(p *player, _ []string) error {
			p.stage.IsAtCompany = true
			return nil
		}},
		{"the window is COUNT tokens", "How much fits in the context: 1000000 unless set. A live test can only have that or 200000.", (*player).setWindow},
		{"another plugin NAME fails on EVENT", "Loads a hand-written plugin beneath the mod, whose hook on that event throws.", func(p *player, args []string) error {
			event := lang.FindEvent(args[1])
			if event == nil {
				return fmt.Errorf("there is no event %s", args[1])
			}
			return p.addNeighbour(session.Neighbour{Name: args[0], FailsOn: event.Name})
		}},
		{"another plugin NAME refuses prompts with TEXT", "Loads one beneath the mod that does so.", func(p *player, args []string) error {
			return p.addNeighbour(session.Neighbour{Name: args[0], Drops: args[1]})
		}},
		{"another plugin NAME is loaded above", "Loads a sound one above the mod, where trace does not see it.", func(p *player, args []string) error {
			return p.addNeighbour(session.Neighbour{Name: args[0], Above: true})
		}},
		{"another plugin NAME is loaded", "Loads a sound one beneath it.", func(p *player, args []string) error {
			return p.addNeighbour(session.Neighbour{Name: args[0]})
		}},
	}
}

func (p *player) nameMod(args []string) error {
	var paths []string
	for _, name := range args {
		path := p.ts.MkAbs(name)
		if _, err := os.Stat(path); err != nil {
			path = filepath.Join(filepath.Dir(p.result.Path), name)
		}
		found, err := modfile.Find(path)
		if !disk.Exists(path) && slices.Contains(modfile.BuiltInNames(), name) {
			found, err = []string{name}, nil
		}
		if err != nil {
			return err
		}
		paths = append(paths, found...)
	}
	return p.loadMods(paths...)
}

func (p *player) setWindow(args []string) (err error) {
	p.stage.Window, err = count(args[0])
	if p.runner.Side == Live && p.stage.Window != session.LargeWindow && p.stage.Window != session.SmallWindow {
		return cmp.Or(err, session.ErrOnlySim)
	}
	return err
}

func (p *player) addNeighbour(n session.Neighbour) error {
	p.stage.Neighbours = append(p.stage.Neighbours, n)
	return spec.CheckPluginName(n.Name)
}

// findOption returns an option, and the host's key for it.
func (p *player) findOption(name string) (lang.Option, string, error) {
	pack := p.stage.Pack
	for _, mod := range pack.Mods {
		for _, option := range mod.Options() {
			if name == mod.Manifest.Name+"."+option.Name || name == option.Name && len(pack.Mods) == 1 {
				return option, pack.OptionKey(mod, option.Name), nil
			}
		}
	}
	return lang.Option{}, "", fmt.Errorf("the mod has no option %s", name)
}

func (p *player) setOption(args []string) (err error) {
	if err := p.needMod(); err != nil {
		return err
	}
	name, values := args[0], args[1:]
	option, key, err := p.findOption(name)
	if err != nil {
		return err
	}
	var value any = values[0]
	switch {
	case option.Type == lang.ListOption:
		value = values
	case len(values) > 1:
		return fmt.Errorf("the option %s takes one value\nText with spaces in it needs single quotes around it", name)
	case option.Type == lang.NumberOption:
		value, err = typed(values[0], lang.Number)
	case option.Type == lang.SwitchOption:
		value, err = typed(values[0], lang.Switch)
	case option.Choices != nil && !slices.Contains(option.Choices, values[0]):
		err = fmt.Errorf("the option %s must be %s", name, prose.Or(option.Choices))
	}
	p.stage.Options[key] = value
	return err
}

// typed reads a word as a value of some kind, or as JSON if it can when the kind is unknown.
func typed(word string, kind lang.Kind) (any, error) {
	value, _ := lang.ParseJSON([]byte(word)) // It is nil when it is not JSON.
	switch {
	case kind == lang.Text, kind == lang.Unknown && value == nil:
		return word, nil
	case kind != lang.Unknown && lang.KindOf(value) != kind:
		return nil, fmt.Errorf("%q is not %s", word, kind)
	}
	return value, nil
}
