package modfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// Settings reads options written as NAME=VALUE, for whichever of the valid mods have them. Repeats make a list.
func Settings(mods []*Mod, given []string) (map[string]any, error) {
	var options []lang.Option
	for _, mod := range mods {
		options = append(options, mod.Manifest.Options...)
	}
	settings, lists := map[string]any{}, map[string][]string{}
	for _, setting := range given {
		name, value, _ := strings.Cut(setting, "=")
		i := slices.IndexFunc(options, func(o lang.Option) bool { return o.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("the mod has no option %q", name)
		}
		settings[name], lists[name] = value, append(lists[name], value)
		if options[i].Type == lang.ListOption && len(lists[name]) > 1 {
			settings[name] = lists[name]
		}
	}
	return settings, nil
}

// Triggers loads the mods with these settings, which are keyed by OptionKey, and returns the engine's outline of them.
func (p *Pack) Triggers(settings map[string]any) (triggers []protocol.Trigger, err error) {
	hello := p.Hello(settings)
	hello.WantsTriggers = true
	for _, out := range interp.NewEngine(actions.All()).Receive(protocol.Input{Hello: hello}) {
		if out.Fatal != "" {
			return nil, errors.New(out.Fatal)
		} else if out.Triggers != nil {
			triggers = out.Triggers
		}
	}
	return triggers, nil
}
