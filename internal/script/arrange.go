package script

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/modctl/modctl/internal/modfile"
	"github.com/modctl/modctl/internal/prose"
	"github.com/modctl/modctl/internal/session"
	"github.com/modctl/modctl/interp/lang"
)

func settings() []phrase {
	return []phrase{
		{"mod FILE", "Names the mod, when it is not the mod.yaml in or beside the test.", (*player).nameMod},
		{"option NAME VALUE…", "Sets an option. A list takes several values.", (*player).setOption},
	}
}

func arrangements() []phrase {
	return []phrase{
		{
			"program COMMAND answers [TEXT] [KEY=VALUE…]",
			"Installs a made-up program that prints TEXT and ends; exit=1 and stderr=TEXT make it fail. COMMAND is its name, or how the call starts.",
			(*player).programAnswers,
		},
		{"program COMMAND keeps running", "Installs one that runs until a step or the mod ends it.", func(p *player, args []string) error {
			return p.install(args[0], session.Script{KeepsRunning: true})
		}},
		{"program COMMAND hangs", "The same, but it also ignores being asked to stop.", func(p *player, args []string) error {
			return p.install(args[0], session.Script{KeepsRunning: true, IgnoresTerm: true})
		}},
		{"the person is away", "From now on, permission dialogs stay open. Otherwise the person approves at once.", func(p *player, _ []string) error {
			if p.away = true; p.client != nil {
				p.client.Away()
			}
			return nil
		}},
	}
}

func (p *player) nameMod(args []string) error {
	path := p.ts.MkAbs(args[0])
	if _, err := os.Stat(path); err != nil {
		path = filepath.Join(filepath.Dir(p.result.Path), args[0])
	}
	found, err := modfile.Find(path)
	if err != nil {
		return err
	}
	if len(found) > 1 {
		return fmt.Errorf("%s holds %d mods; name one of them", args[0], len(found))
	}
	return p.loadMod(found[0])
}

func (p *player) setOption(args []string) (err error) {
	if err := p.needMod(); err != nil {
		return err
	}
	name, values, options := args[0], args[1:], p.stage.Mod.Manifest.Options
	i := slices.IndexFunc(options, func(o lang.Option) bool { return o.Name == name })
	if i < 0 {
		return fmt.Errorf("the mod has no option %s", name)
	}
	var value any = values[0]
	switch option := options[i]; {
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
	p.stage.Options[name] = value
	return err
}

// typed reads a word as a value of some kind. Of an unknown kind, it is JSON if it can be.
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

func (p *player) programAnswers(args []string) error {
	var script session.Script
	rest := args[1:]
	if len(rest) > 0 && !strings.HasPrefix(rest[0], "exit=") && !strings.HasPrefix(rest[0], "stderr=") {
		script.Stdout, rest = asLine(rest[0]), rest[1:]
	}
	values, err := named(rest, "exit", "stderr")
	if err != nil {
		return err
	}
	script.Stderr = asLine(values["stderr"])
	if script.Code, err = exitCode(values["exit"]); err != nil {
		return err
	}
	return p.install(args[0], script)
}

func (p *player) install(command string, script session.Script) error {
	script.Argv = strings.Fields(command)
	if len(script.Argv) == 0 || strings.ContainsAny(script.Argv[0], `/\`) || script.Argv[0] == "modctl" {
		return errors.New("a made-up program needs a plain name, with no folder, other than modctl")
	}
	p.stage.Programs.Add(script)
	return nil
}

func asLine(text string) string {
	if text == "" {
		return ""
	}
	return text + "\n"
}

func exitCode(word string) (int, error) {
	if word == "" {
		return 0, nil
	}
	code, err := strconv.ParseUint(word, 10, 8)
	if err != nil {
		return 0, fmt.Errorf("an exit code is a number from 0 to 255, and %q is not", word)
	}
	return int(code), nil
}
