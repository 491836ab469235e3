package modfile

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/manifests"
)

// SkillsDir is the folder of a mod that has a folder for each of its skills.
const SkillsDir = "skills"

const skillFile = "SKILL.md"

func (m *Mod) folder() fs.FS {
	if m.Origin.BuiltIn != "" {
		folder, _ := fs.Sub(manifests.Files, m.Origin.BuiltIn) // The name is a valid path.
		return folder
	}
	return os.DirFS(filepath.Dir(m.Path))
}

// Skills names those in the mod's own folder.
func (m *Mod) Skills() (names []string) {
	if m.HasFolder() {
		files, _ := fs.Glob(m.folder(), SkillsDir+"/[^.]*/"+skillFile) // The pattern is valid.
		for _, file := range files {
			names = append(names, path.Base(path.Dir(file)))
		}
	}
	return names
}

// SkillFolders lists those that hold skills among the files that a valid mod ships.
func (m *Mod) SkillFolders() (folders []string) {
	if m.Skills() != nil {
		folders = []string{SkillsDir}
	}
	for i, used := range m.used {
		for _, folder := range used.SkillFolders() {
			folders = append(folders, path.Join(m.folderOf(i), folder))
		}
	}
	return folders
}

// withSkills returns a manifest that tells of the mod's skills too.
func (m *Mod) withSkills(manifest *lang.Manifest) *lang.Manifest {
	told := *manifest
	for _, name := range m.Skills() {
		told.Abilities = append(slices.Clip(told.Abilities), lang.Ability{What: "give Claude the instructions and scripts of the skill", Detail: name})
		told.Uses = slices.Compact(append(slices.Clip(told.Uses), lang.Use{Name: SkillsDir, Pos: lang.Pos{Line: 1, Col: 1}, Hook: -1}))
	}
	return &told
}

// checkSkills warns of what lies under skills and would not be one.
func (m *Mod) checkSkills() {
	if !m.HasFolder() {
		return
	}
	entries, _ := fs.ReadDir(m.folder(), SkillsDir) // Most mods have none.
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") && !slices.Contains(m.Skills(), name) && (entry.IsDir() || strings.EqualFold(name, skillFile)) {
			m.Problems.Warnf(lang.Pos{Line: 1, Col: 1}, checks.MissingFile, "Claude Code would not take %s/%s for a skill", SkillsDir, name).
				Hintf("Each skill is a folder in %s, with a file named %s.", SkillsDir, skillFile)
		}
	}
}
