package modfile

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/modctl/modctl/internal/sys/outdir"
	"github.com/modctl/modctl/manifests"
)

// BuiltInNames lists the mods that come with modctl.
func BuiltInNames() (names []string) {
	folders, _ := manifests.Files.ReadDir(".") // It is embedded.
	for _, folder := range folders {
		names = append(names, folder.Name())
	}
	return names
}

// BuiltIn loads one of them. It is nil when none has this name.
func BuiltIn(name string) *Mod {
	if !slices.Contains(BuiltInNames(), name) {
		return nil
	}
	data, _ := manifests.Files.ReadFile(name + "/mod.yaml") // Likewise.
	m := FromText(filepath.Join(name, "mod.yaml"), data)
	m.Origin.BuiltIn = name
	return m
}

func builtInTests(name string) (files []outdir.File) {
	paths, _ := fs.Glob(manifests.Files, name+"/*.txtar") // A name has no wildcard.
	for _, test := range paths {
		data, _ := manifests.Files.ReadFile(test) // It is embedded.
		files = append(files, outdir.File{Path: path.Base(test), Data: data})
	}
	return files
}
