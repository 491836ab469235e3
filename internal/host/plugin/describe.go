package plugin

import (
	"cmp"
	"strings"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/sys/outdir"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

// A Listing is .claude-plugin/plugin.json.
type Listing struct {
	// Greeting has lines that the plugin shows each time that it is loaded.
	Greeting    []string `json:"-"`
	Name        string   `json:"name"`
	Version     string   `json:"version"`
	Description string   `json:"description,omitempty"`
	Author      Author   `json:"author,omitzero"`
	License     string   `json:"license,omitempty"`
	Homepage    string   `json:"homepage,omitempty"`
	Keywords    []string `json:"keywords,omitempty"`
	// Engines has the versions of the client that it needs, and Network the hosts that it reaches.
	Engines    map[string]string   `json:"engines,omitempty"`
	Network    map[string][]string `json:"network,omitempty"`
	Types      string              `json:"types,omitempty"`
	Skills     []string            `json:"skills,omitempty"`
	UserConfig map[string]option   `json:"userConfig,omitempty"`
}

// An Author is a name.
type Author struct {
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

func (l Listing) file() outdir.File {
	return outdir.File{Path: ".claude-plugin/plugin.json", Data: plainjson.Indented(l)}
}

// Describe returns what the mods say of themselves.
func Describe(pack *modfile.Pack) Listing {
	m := pack.Mods[0].Manifest
	p := Listing{
		Version: m.Version, Description: m.Description,
		Author: Author{m.Author}, License: m.License, Homepage: m.Homepage, Keywords: m.Keywords,
	}
	if len(pack.Mods) > 1 {
		p = describeSeveral(pack)
	}
	if p.Name, p.UserConfig = pack.Name, map[string]option{}; keeps(pack) {
		p.Types = "./" + typesPath
	}
	for _, mod := range pack.Mods {
		for _, o := range mod.Options() {
			title := strings.ReplaceAll(o.Name, "_", " ")
			if len(pack.Mods) > 1 {
				title = mod.Manifest.Name + ": " + title
			}
			description := o.Help()
			if o.Extends {
				// Claude Code's form shows no list's default.
				description, o.Default = prose.Clip(description+" The default: "+lang.Format(o.Default), 600), []string{}
			}
			p.UserConfig[pack.OptionKey(mod, o.Name)] = option{
				Type: cmp.Or(hostTypes[o.Type], "string"), Title: title, Description: cmp.Or(description, title),
				Default: o.Default, Options: o.Choices, Multiple: o.Type == lang.ListOption, Sensitive: o.Secret,
			}
		}
	}
	return p
}

// describeSeveral says of a pack only what holds for all its mods.
func describeSeveral(pack *modfile.Pack) Listing {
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
	return Listing{
		Version:     cmp.Or(shared(func(m *lang.Manifest) string { return m.Version }), "0.1.0"),
		Description: "The mods " + prose.And(names) + ".",
		Author:      Author{shared(func(m *lang.Manifest) string { return m.Author })},
		License:     shared(func(m *lang.Manifest) string { return m.License }),
		Keywords:    pack.Gather(func(m *lang.Manifest) []string { return m.Keywords }),
	}
}
