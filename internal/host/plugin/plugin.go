// Package plugin turns mods into a Claude Code plugin: a manifest, an
// engine, and JavaScript that carries events and requests between the two.
package plugin

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/sys/outdir"
	"github.com/modctl/modctl/interp/lang"
)

//go:embed js/*.js
var runtimeFiles embed.FS

// Claude Code wants each key of a plugin's $.state declared.
const (
	typesPath  = "types/index.d.ts"
	stateTypes = `declare module 'claude-code' {
  interface PluginState {
    '%s': { kept: Record<string, string> }
  }
}
`
)

func keeps(pack *modfile.Pack) bool { return pack.Has(func(m *lang.Manifest) bool { return m.Keeps }) }

// shippedDir holds a mod's YAML and the files that it ships.
func shippedDir(pack *modfile.Pack, mod *modfile.Mod) string {
	if len(pack.Mods) == 1 {
		return "mod"
	}
	return "mods/" + mod.Manifest.Name
}

var hooksFile = outdir.File{Path: "hooks/hooks.json", Data: []byte(`{"modules": ["./register.js"]}` + "\n")}

// scripts are the hand-written part of every plugin.
func scripts() (files []outdir.File) {
	names, _ := fs.Glob(runtimeFiles, "js/*.js") // The pattern is valid.
	for _, name := range names {
		data, _ := runtimeFiles.ReadFile(name) // It is embedded.
		files = append(files, outdir.File{Path: "hooks/" + path.Base(name), Data: data})
	}
	return files
}

// Build makes dir a plugin that runs the pack.
func Build(pack *modfile.Pack, engine Engine, dir string) error {
	files, err := Files(pack, engine, Describe(pack))
	if err != nil {
		return err
	}
	return outdir.Write(dir, files)
}

// Files returns those of a plugin that runs the pack, in the order in which to write them.
func Files(pack *modfile.Pack, engine Engine, about Listing) ([]outdir.File, error) {
	files := slices.Clone(engine.files)
	for _, mod := range pack.Mods {
		shipped, err := mod.Shipped()
		if err != nil {
			return nil, err
		}
		for _, file := range shipped {
			file.Path = path.Join(shippedDir(pack, mod), file.Path)
			files = append(files, file)
		}
	}
	if keeps(pack) {
		files = append(files, outdir.File{Path: typesPath, Data: fmt.Appendf(nil, stateTypes, pack.Name)})
	}
	files = append(files, scripts()...)
	if engine.dependency != "" {
		about.Dependencies = []string{engine.dependency}
	}
	entry, err := register(pack, engine, planOf(pack))
	// A running client reloads on a change to these, so they go last.
	return append(files, hooksFile, about.file(), outdir.File{Path: "hooks/register.js", Data: entry}), err
}
