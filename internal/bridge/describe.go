package bridge

import (
	"cmp"
	"strings"

	"github.com/modctl/modctl/internal/modfile"
	"github.com/modctl/modctl/internal/prose"
	"github.com/modctl/modctl/interp/lang"
)

// plugin is .claude-plugin/plugin.json.
type plugin struct {
	Name        string            `json:"name"`
	Version     string            `json:"version"`
	Description string            `json:"description,omitempty"`
	Author      author            `json:"author,omitzero"`
	License     string            `json:"license,omitempty"`
	Homepage    string            `json:"homepage,omitempty"`
	Keywords    []string          `json:"keywords,omitempty"`
	Types       string            `json:"types,omitempty"`
	UserConfig  map[string]option `json:"userConfig,omitempty"`
}

type author struct {
	Name string `json:"name"`
}

type option struct {
	Type        string   `json:"type"`
	Title       string   `json:"title"`
	Description string   `json:"description"`
	Default     any      `json:"default,omitempty"`
	Options     []string `json:"options,omitempty"`
	Multiple    bool     `json:"multiple,omitempty"`
	Sensitive   bool     `json:"sensitive,omitempty"`
}

var hostTypes = map[lang.OptionType]string{lang.NumberOption: "number", lang.SwitchOption: "boolean"}

func describe(pack *modfile.Pack) plugin {
	m := pack.Mods[0].Manifest
	p := plugin{
		Version: m.Version, Description: m.Description,
		Author: author{m.Author}, License: m.License, Homepage: m.Homepage, Keywords: m.Keywords,
	}
	if len(pack.Mods) > 1 {
		p = describeSeveral(pack)
	}
	if p.Name, p.UserConfig = pack.Name, map[string]option{}; keeps(pack) {
		p.Types = "./" + typesPath
	}
	for _, mod := range pack.Mods {
		for _, o := range mod.Manifest.Options {
			title := strings.ReplaceAll(o.Name, "_", " ")
			if len(pack.Mods) > 1 {
				title = mod.Manifest.Name + ": " + title
			}
			p.UserConfig[pack.OptionKey(mod, o.Name)] = option{
				Type: cmp.Or(hostTypes[o.Type], "string"), Title: title, Description: cmp.Or(o.Description, title),
				Default: o.Default, Options: o.Choices, Multiple: o.Type == lang.ListOption, Sensitive: o.Secret,
			}
		}
	}
	return p
}

// describeSeveral says of a pack only what holds for all its mods.
func describeSeveral(pack *modfile.Pack) plugin {
	shared := func(field func(*lang.Manifest) string) string {
		if values := pack.Gather(func(m *lang.Manifest) []string { return []string{field(m)} }); len(values) == 1 {
			return values[0]
		}
		return ""
	}
	var names []string
	for _, mod := range pack.Mods {
		names = append(names, mod.Manifest.Name+" "+mod.Manifest.Version)
	}
	return plugin{
		Version:     cmp.Or(shared(func(m *lang.Manifest) string { return m.Version }), "0.1.0"),
		Description: "The mods " + prose.And(names) + ".",
		Author:      author{shared(func(m *lang.Manifest) string { return m.Author })},
		License:     shared(func(m *lang.Manifest) string { return m.License }),
		Keywords:    pack.Gather(func(m *lang.Manifest) []string { return m.Keywords }),
	}
}
