package modfile

import (
	"io/fs"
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
	return Loader{}.from(Origin{BuiltIn: name}, filepath.Join(name, "mod.yaml"), data)
}

// builtInFiles reads the wanted files of one of them, other than its manifest.
func (m *Mod) builtInFiles(isWanted func(name string) bool) (files []outdir.File, err error) {
	err = fs.WalkDir(m.folder(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == m.Base() || !isWanted(filepath.Join(m.Origin.BuiltIn, name)) {
			return err
		}
		data, err := fs.ReadFile(m.folder(), name)
		files = append(files, outdir.File{Path: name, Data: data})
		return err
	})
	return files, err
}
