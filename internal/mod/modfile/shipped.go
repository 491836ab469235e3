package modfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/sys/outdir"
	"github.com/modctl/modctl/interp/spec/checks"
)

const maxShippedBytes = 50 << 20

// Shipped returns the files that go into a valid mod's plugin. Apart from its skills, the rest of its
// folder goes only when the mod reads mod.dir, the one way to reach it.
func (m *Mod) Shipped() ([]outdir.File, error) {
	files, err := m.ownFiles()
	for i, used := range m.used {
		more, usedErr := used.Shipped()
		for _, file := range more {
			file.Path = path.Join(m.folderOf(i), file.Path)
			files = append(files, file)
		}
		err = cmp.Or(err, usedErr)
	}
	return files, err
}

func (m *Mod) ownFiles() ([]outdir.File, error) {
	files := []outdir.File{{Path: m.Base(), Data: []byte(m.Text)}}
	if m.HasFolder() && m.Origin.BuiltIn == "" {
		// A manifest may be a link too.
		if _, err := m.Beside(m.Base()); err != nil {
			return nil, err
		}
	}
	shipsAll := m.Manifest.ReadsField("mod", "dir")
	if !shipsAll && m.Skills() == nil {
		return files, nil
	}
	if !m.HasFolder() {
		return nil, fmt.Errorf("%s uses mod.dir, but a mod in one file ships no others; move it into a folder of its own, as mod.yaml", m.Path)
	}
	others, err := m.folderFiles(func(name string) bool {
		return !IsTest(name) && (shipsAll || strings.HasPrefix(name, filepath.Join(filepath.Dir(m.Path), SkillsDir)+string(filepath.Separator)))
	})
	return append(files, others...), err
}

// checkAssets warns of the pictures and sounds that would not go along.
func (m *Mod) checkAssets() {
	for _, use := range m.Manifest.Uses {
		name, isAsset := strings.CutPrefix(use.Name, "asset: ")
		switch {
		case !isAsset:
		case !m.HasFolder():
			m.Problems.Warnf(use.Pos, checks.MissingFile, "a mod in one file ships no others").Hintf("Move it into a folder of its own, as mod.yaml, with %s beside it.", name)
		case !filepath.IsLocal(name) || !disk.Exists(filepath.Join(filepath.Dir(m.Path), name)):
			m.Problems.Warnf(use.Pos, checks.MissingFile, "the mod's folder has no file %s", name).Hintf("Put it there, beside %s.", m.Base())
		}
	}
}

// folderFiles reads the wanted files of the mod's folder, other than its manifest.
func (m *Mod) folderFiles(isWanted func(name string) bool) (files []outdir.File, _ error) {
	if m.Origin.BuiltIn != "" {
		return m.builtInFiles(isWanted)
	}
	dir := filepath.Dir(m.Path)
	// A root refuses links that lead out of the folder.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, explain(dir, err)
	}
	defer func() { _ = root.Close() }()

	total := int64(0)
	err = walk(dir, func(name string, entry fs.DirEntry) error {
		relative, err := filepath.Rel(dir, name)
		if err != nil || entry.IsDir() || !isWanted(name) || relative == m.Base() {
			return err
		}
		info, err := root.Stat(relative)
		if err != nil || !info.Mode().IsRegular() {
			return fmt.Errorf("cannot ship %s: only plain files, and links to files inside the mod's folder, can go into a plugin", name)
		}
		if total += info.Size(); total > maxShippedBytes {
			return fmt.Errorf("%s holds more than the limit of %d MiB; give the mod a folder of its own", dir, maxShippedBytes>>20)
		}
		data, err := root.ReadFile(relative)
		files = append(files, outdir.File{Path: filepath.ToSlash(relative), Data: data, Executable: info.Mode()&0o100 != 0})
		return err
	})
	return files, err
}

// Companions returns what a copy of a valid mod needs beside its manifest: its tests and its other files.
func (m *Mod) Companions() (files []outdir.File, err error) {
	switch {
	case m.HasFolder():
		files, err = m.folderFiles(func(string) bool { return true })
	default:
		tests, _ := FindTests(m.Path) // It may have none.
		files, err = m.folderFiles(func(name string) bool { return slices.Contains(tests, name) })
	}
	return files, err
}

// UsedFromElsewhere has the mods that a valid one uses from outside its folder, by the index of their entries.
func (m *Mod) UsedFromElsewhere() map[int]*Mod {
	found := map[int]*Mod{}
	for i, used := range m.used {
		isInside := m.HasFolder() && disk.Within(filepath.Dir(m.Path), used.Path) && !strings.Contains(filepath.ToSlash(used.Path), m.folderOf(i))
		if !isInside && used.Origin.BuiltIn == "" {
			found[i] = used
		}
	}
	return found
}

// Uses reports whether another mod runs as part of this one.
func (m *Mod) Uses(other *Mod) bool {
	return slices.ContainsFunc(m.used, func(used *Mod) bool {
		return used != nil && used.Origin.BuiltIn == "" && (disk.RealPath(used.Path) == disk.RealPath(other.Path) || used.Uses(other))
	})
}

// Neighbours lists the manifest and, up to a limit, the other files that it might ship.
func (m *Mod) Neighbours() []string {
	const most = 1000
	paths := []string{m.Path}
	for _, used := range m.used {
		if used != nil && used.Origin.BuiltIn == "" {
			paths = append(paths, used.Neighbours()...)
		}
	}
	if m.HasFolder() {
		// A folder that cannot be read ships nothing.
		_ = walk(filepath.Dir(m.Path), func(name string, entry fs.DirEntry) error {
			if len(paths) >= most {
				return fs.SkipAll
			} else if !entry.IsDir() {
				paths = append(paths, name)
			}
			return nil
		})
	}
	return paths
}

// Beside reads a file from the manifest's folder, and follows no link out of that.
func (m *Mod) Beside(name string) ([]byte, error) {
	const most = 4 << 20
	root, err := os.OpenRoot(filepath.Dir(m.Path))
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	switch info, err := root.Stat(name); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no file %s beside %s: %w", name, m.Path, fs.ErrNotExist)
	case err != nil || !info.Mode().IsRegular() || info.Size() > most:
		return nil, fmt.Errorf("%s must be a plain file of at most 4 MiB inside the folder of %s", name, m.Path)
	}
	return root.ReadFile(name)
}
