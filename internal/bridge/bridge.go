// Package bridge turns a mod into a Claude Code plugin: a manifest, a copy of
// the engine, and JavaScript that carries events and requests between the two.
package bridge

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime"
	"strings"

	"github.com/modctl/modctl/internal/modfile"
	"github.com/modctl/modctl/internal/outdir"
	"github.com/modctl/modctl/interp/lang"
)

//go:embed js/*.js
var runtimeFiles embed.FS

// shippedDir holds the mod's YAML and the files that it ships.
const shippedDir = "mod"

// enginePath avoids bin/, which claude.ai refuses in a plugin.
func enginePath() string {
	if runtime.GOOS == "windows" {
		return "engine/modctl.exe"
	}
	return "engine/modctl"
}

// Build makes dir a plugin that runs a valid mod. engine is the path of a modctl
// program, which is copied, so that the plugin outlives it.
func Build(mod *modfile.Mod, engine, dir string) error {
	program, err := os.ReadFile(engine)
	if err != nil {
		return fmt.Errorf("cannot copy modctl into the plugin: %w", err)
	}
	files := []outdir.File{{Path: enginePath(), Data: program, Executable: true}}

	shipped, err := mod.Shipped()
	if err != nil {
		return err
	}
	for _, file := range shipped {
		file.Path = path.Join(shippedDir, file.Path)
		files = append(files, file)
	}

	scripts, _ := fs.Glob(runtimeFiles, "js/*.js") // The pattern is valid.
	for _, name := range scripts {
		data, _ := runtimeFiles.ReadFile(name) // It is embedded.
		files = append(files, outdir.File{Path: "hooks/" + path.Base(name), Data: data})
	}

	entry, err := register(mod)
	if err != nil {
		return err
	}
	description, err := json.MarshalIndent(describe(mod.Manifest), "", "  ")
	if err != nil {
		return err
	}
	// A running client reloads on a change to these, so they go last.
	return outdir.Write(dir, append(files,
		outdir.File{Path: "hooks/hooks.json", Data: []byte(`{"modules": ["./register.js"]}` + "\n")},
		outdir.File{Path: ".claude-plugin/plugin.json", Data: append(description, '\n')},
		outdir.File{Path: "hooks/register.js", Data: entry},
	))
}

// plugin is .claude-plugin/plugin.json.
type plugin struct {
	Name        string            `json:"name"`
	Version     string            `json:"version"`
	Description string            `json:"description,omitempty"`
	Author      author            `json:"author,omitzero"`
	License     string            `json:"license,omitempty"`
	Homepage    string            `json:"homepage,omitempty"`
	Keywords    []string          `json:"keywords,omitempty"`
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

func describe(m *lang.Manifest) plugin {
	p := plugin{
		Name: m.Name, Version: m.Version, Description: m.Description,
		Author: author{m.Author}, License: m.License, Homepage: m.Homepage, Keywords: m.Keywords,
		UserConfig: map[string]option{},
	}
	for _, o := range m.Options {
		title := strings.ReplaceAll(o.Name, "_", " ")
		p.UserConfig[o.Name] = option{
			Type: cmp.Or(hostTypes[o.Type], "string"), Title: title, Description: cmp.Or(o.Description, title),
			Default: o.Default, Options: o.Choices, Multiple: o.Type == lang.ListOption, Sensitive: o.Secret,
		}
	}
	return p
}
