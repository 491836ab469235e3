package modfile

import (
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

// An assignment is one --option: NAME=VALUE, or for a list also NAME+=ITEMS and NAME-=ITEMS.
type assignment struct{ name, operator, value string }

func parseAssignment(text string) assignment {
	target, value, _ := strings.Cut(text, "=")
	name := strings.TrimRight(target, "+-")
	return assignment{name, target[len(name):] + "=", value}
}

// Settings reads assignments for whichever of the valid mods have those options.
func Settings(mods []*Mod, assignments []string) (map[string]any, error) {
	if err := CheckOptionNames(mods, assignments); err != nil {
		return nil, err
	}
	settings := map[string]any{}
	for _, mod := range mods {
		own, err := mod.Assign(assignments, nil)
		if err != nil {
			return nil, err
		}
		maps.Copy(settings, own)
	}
	return settings, nil
}

// CheckOptionNames refuses an assignment to an option that none of the valid mods has.
func CheckOptionNames(mods []*Mod, assignments []string) error {
	var names []string
	for _, mod := range mods {
		for _, option := range mod.Options() {
			names = append(names, option.Name)
		}
	}
	for _, text := range assignments {
		name := parseAssignment(text).name
		if slices.Contains(names, name) {
			continue
		} else if nearest, isSlip := prose.Nearest(name, names); isSlip {
			return fmt.Errorf("the mod has no option %q; did you mean %s?", name, nearest)
		}
		return fmt.Errorf("the mod has no option %q", name)
	}
	return nil
}

// Assign gives the new value of each of the mod's options that the assignments name. Repeats of NAME=VALUE make a list.
// An assignment that adds or removes items starts from the current settings, or else from the default.
func (m *Mod) Assign(assignments []string, current map[string]any) (map[string]any, error) {
	options, settings, repeats := m.Options(), map[string]any{}, map[string][]string{}
	for _, text := range assignments {
		a := parseAssignment(text)
		option, isOwn := findOption(options, a.name)
		switch isList := option.Type == lang.ListOption; {
		case !isOwn:
		case a.operator == "=":
			settings[a.name], repeats[a.name] = a.value, append(repeats[a.name], a.value)
			if isList && len(repeats[a.name]) > 1 {
				settings[a.name] = repeats[a.name]
			}
		case !isList || a.operator != "+=" && a.operator != "-=":
			return nil, fmt.Errorf("the option %s cannot be set with %s; write %[1]s=VALUE", a.name, a.operator)
		default:
			base, isSet := settings[a.name]
			if !isSet {
				base = current[a.name]
			}
			items, err := editList(option, base, a)
			if err != nil {
				return nil, err
			}
			settings[a.name] = items
		}
	}
	return settings, nil
}

// editList adds items to a list's setting, or removes them. A list that extends its default loses a default item x by the item !x.
func editList(option lang.Option, setting any, a assignment) ([]any, error) {
	if setting == nil && !option.Extends {
		setting = option.Default
	}
	items, defaults := slices.Clone(lang.AsList(setting)), lang.AsList(option.Default)
	for _, item := range lang.AsList(a.value) {
		isOwn, negated := slices.Contains(items, item), any("!"+lang.Format(item))
		isDefault := option.Extends && slices.Contains(defaults, item)
		items = slices.DeleteFunc(items, func(old any) bool { return old == item || isDefault && old == negated })
		switch {
		case a.operator == "+=":
			items = append(items, item)
		case isDefault:
			items = append(items, negated)
		case !isOwn:
			return nil, fmt.Errorf("the option %s has no item %q to remove", a.name, item)
		}
	}
	return items, nil
}

// CheckFormats refuses a setting that should name a file or a web address, and does not. It never shows a secret.
// A file's path starts from dir.
func (m *Mod) CheckFormats(settings map[string]any, dir string) error {
	for _, option := range m.Manifest.Options {
		switch value := strings.TrimSpace(lang.Format(settings[option.Name])); {
		case value == "":
		case option.Format == lang.URLFormat && !isWebAddress(value):
			return fmt.Errorf("the option %s must be a whole web address, which starts with https://", option.Name)
		case option.Format == lang.FileFormat && !isFile(disk.Absolute(dir, filepath.ToSlash(value))):
			if option.Secret {
				value = "of that name"
			}
			return fmt.Errorf("the option %s must name a file, and there is no file %s", option.Name, value)
		}
	}
	return nil
}

func isWebAddress(text string) bool {
	address, err := url.Parse(text)
	return err == nil && address.Host != "" && (address.Scheme == "https" || address.Scheme == "http")
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// Shown gives the settings of the mod's own options as text for a person, with *** for a secret.
func (m *Mod) Shown(settings map[string]any) map[string]string {
	shown := map[string]string{}
	for _, option := range m.Manifest.Options {
		if value := settings[option.Name]; value != nil && option.Secret {
			shown[option.Name] = "***"
		} else if value != nil {
			shown[option.Name] = lang.Format(value)
		}
	}
	return shown
}
