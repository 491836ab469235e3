package installer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/connectors"
	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
)

// settings gives the options that this command sets, for each of the mods.
func (in *Installer) settings(place install.Place, mods []*modfile.Mod) (map[*modfile.Mod]map[string]any, error) {
	if err := modfile.CheckOptionNames(mods, in.Options); err != nil {
		return nil, err
	}
	settings := map[*modfile.Mod]map[string]any{}
	for _, mod := range mods {
		given, err := in.settingsFor(place, mod)
		if err != nil {
			return nil, fmt.Errorf("%w, as %w", errNothingInstalled, err)
		}
		settings[mod] = given
	}
	return settings, nil
}

// settingsFor asks for each option that a mod cannot do without, and checks the new settings with those that are set already.
func (in *Installer) settingsFor(place install.Place, mod *modfile.Mod) (map[string]any, error) {
	current, _, _ := in.settingsOf(mod.Name()) // Claude Code applies nothing of a file that it cannot read.
	given, err := mod.Assign(in.Options, current)
	if err != nil {
		return nil, err
	} else if mode, without := mod.Switches(); given[mode] != nil || given[without] != nil {
		return nil, errors.New("a mode is set with --mode, and a rule is left out with --without")
	}
	all := map[string]any{}
	if in.Client == nil && place.Receipt(mod.Name()) != nil {
		all = mod.WithHiddenSecrets(nil)
	}
	maps.Copy(all, current)
	maps.Copy(all, given)
	for _, option := range mod.Manifest.Options {
		if option.Secret && in.Client != nil && place.Project != "" && (option.Required || all[option.Name] != nil) {
			return nil, fmt.Errorf("the option %s is secret, and a project's files are shared; each person installs %s without --project", option.Name, mod.Name())
		} else if option.Required && strings.TrimSpace(lang.Format(all[option.Name])) == "" {
			answer, err := in.askFor(mod, option)
			if err != nil {
				return nil, err
			}
			// With --host all, the next agent gets the same answer.
			given[option.Name], in.Options = answer, append(in.Options, option.Name+"="+answer)
		}
		if path := lang.Format(given[option.Name]); option.Format == lang.FileFormat && path != "" && place.Project == "" {
			// A person's mod also runs in their other folders.
			cwd, _ := os.Getwd() // Without one, the file is not found.
			given[option.Name] = filepath.ToSlash(disk.Absolute(cwd, filepath.ToSlash(path)))
		}
	}
	maps.Copy(all, given)
	// A plugin's options that are wrong already are shown with its status, and keep nothing from being installed.
	if len(given) > 0 || in.Client != nil {
		if err := cmp.Or(mod.CheckFormats(given, place.Project), modfile.Alone(mod).CheckSettings(all)); err != nil {
			return nil, err
		}
	}
	if len(given) > 0 {
		in.warnOfConnectors(mod, all)
	}
	return given, nil
}

// droppedItems says which items of its lists a mod is about to lose to a NAME=VALUE, since people often mean to add one.
func (in *Installer) droppedItems(mod *modfile.Mod, given map[string]any) (notes []string) {
	current, _, _ := in.settingsOf(mod.Name()) // Claude Code applies nothing of a file that it cannot read.
	for _, option := range mod.Manifest.Options {
		isReplaced := slices.ContainsFunc(in.Options, func(text string) bool { return strings.HasPrefix(text, option.Name+"=") })
		if option.Type != lang.ListOption || !isReplaced {
			continue
		}
		var dropped, flags []string
		kept := lang.AsList(given[option.Name])
		for _, item := range lang.AsList(current[option.Name]) {
			if !slices.Contains(kept, item) {
				dropped, flags = append(dropped, lang.Format(item)), append(flags, "--option "+prose.ShellWord(option.Name+"+="+lang.Format(item)))
			}
		}
		if dropped != nil {
			notes = append(notes, fmt.Sprintf("%s no longer has %s. To add that again, install with %s", option.Name, prose.And(dropped), strings.Join(flags, " ")))
		}
	}
	return notes
}

// warnOfConnectors speaks up when a mod's options would have its rules match no connector.
func (in *Installer) warnOfConnectors(mod *modfile.Mod, settings map[string]any) {
	var words []string
	for _, member := range modfile.Alone(mod).Hello(settings).Mods {
		if outline, err := interp.NewEngine(actions.All()).Outline(mod.Name(), member); err == nil {
			for _, h := range outline.Hooks {
				words = append(words, h.Filters["connector"]...)
			}
		}
	}
	if words != nil {
		for _, warning := range connectors.Unmatched(slices.Compact(slices.Sorted(slices.Values(words))), connectors.Lately()) {
			in.Warnf("%s", prose.Line(warning))
		}
	}
}

func (in *Installer) askFor(mod *modfile.Mod, option lang.Option) (string, error) {
	if in.Ask != nil {
		in.Linef("%s needs its option %s. %s", in.Bold(mod.Name()), in.Bold(option.Name), prose.Line(option.Description))
		question := option.Name + ":"
		if option.Type == lang.ListOption {
			question = option.Name + ", with commas between several:"
		}
		if answer, err := in.Ask(question); err == nil {
			return answer, nil
		}
	}
	return "", fmt.Errorf("%s cannot do without its option %s; add --option %[2]s=VALUE", mod.Name(), option.Name)
}

// installPlugin also sets its options, for this person alone. items are added to some of its lists.
func (in *Installer) installPlugin(ctx context.Context, place install.Place, mod *modfile.Mod, settings map[string]any, items map[string][]any) (now, before *receipt.Receipt, err error) {
	set, _, _ := claude.PersonsSettings(mod.Name()) // Writing says what is wrong with the file.
	plain, secret := map[string]any{}, map[string]string{}
	for _, option := range mod.Manifest.Options {
		switch value, isGiven := settings[option.Name]; {
		case isGiven && option.Secret:
			secret[option.Name] = lang.Format(value)
		case isGiven:
			plain[option.Name] = interp.StoredOption(option, value)
		}
	}
	for name, more := range items {
		if plain[name] == nil {
			plain[name] = set[name]
		}
		plain[name] = lang.Extend(plain[name], more)
	}
	if err := claude.SetOptions(mod.Name(), plain); err != nil {
		return nil, nil, err
	}
	if now, before, err = place.Install(mod); err == nil && len(secret) > 0 {
		if err = claude.SetSecrets(ctx, in.Program, mod.Name(), secret); err != nil {
			err = fmt.Errorf("%s is installed, but its secret is not set: %w; set it in Claude Code, under /plugin", mod.Name(), err)
		}
	}
	return now, before, err
}
