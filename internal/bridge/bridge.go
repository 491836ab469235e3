// Package bridge turns mods into a Claude Code plugin: a manifest, a copy of
// the engine, and JavaScript that carries events and requests between the two.
package bridge

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime"

	"github.com/modctl/modctl/internal/modfile"
	"github.com/modctl/modctl/internal/outdir"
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

// enginePath avoids bin/, which claude.ai refuses in a plugin.
func enginePath() string {
	if runtime.GOOS == "windows" {
		return "engine/modctl.exe"
	}
	return "engine/modctl"
}

// Build makes dir a plugin that runs the pack. engine is the path of a modctl
// program, which is copied, so that the plugin outlives it.
func Build(pack *modfile.Pack, engine, dir string) error {
	program, err := os.ReadFile(engine)
	if err != nil {
		return fmt.Errorf("cannot copy modctl into the plugin: %w", err)
	}
	files := []outdir.File{{Path: enginePath(), Data: program, Executable: true}}

	for _, mod := range pack.Mods {
		shipped, err := mod.Shipped()
		if err != nil {
			return err
		}
		for _, file := range shipped {
			file.Path = path.Join(shippedDir(pack, mod), file.Path)
			files = append(files, file)
		}
	}
	if keeps(pack) {
		files = append(files, outdir.File{Path: typesPath, Data: fmt.Appendf(nil, stateTypes, pack.Name)})
	}

	scripts, _ := fs.Glob(runtimeFiles, "js/*.js") // The pattern is valid.
	for _, name := range scripts {
		data, _ := runtimeFiles.ReadFile(name) // It is embedded.
		files = append(files, outdir.File{Path: "hooks/" + path.Base(name), Data: data})
	}

	entry, err := register(pack)
	if err != nil {
		return err
	}
	description, err := json.MarshalIndent(describe(pack), "", "  ")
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
