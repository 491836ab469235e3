package engine

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/internal/text/secrets"
	"github.com/modctl/modctl/interp/internal/filter"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/workspace"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/protocol"
)

// A vault has what one mask step has learnt. Its values are never kept anywhere, and an old one stays secret.
type vault struct {
	globs  paths.Globs
	values secrets.Values
	// read has the time of each file when it was read.
	read    map[string]float64
	hasEnv  bool
	search  search
	keptKey string
	kept    string
}

// A search is the latest one for the files. A one-shot engine has it kept.
type search struct {
	At    int64    `json:"at"`
	Looks int      `json:"looks"`
	Files []string `json:"files"`
}

func (m *mod) vaultAt(pos lang.Pos, files []string) (*vault, error) {
	if v := m.vaults[pos]; v != nil {
		return v, nil
	}
	globs, err := filter.CompileItems(files, "path", paths.Compile)
	if err != nil {
		return nil, err
	}
	v := &vault{globs: globs, values: secrets.Values{}, read: map[string]float64{}, keptKey: m.key() + "/search/" + placeKey(pos)}
	v.kept = m.kept[v.keptKey]
	_ = json.Unmarshal([]byte(v.kept), &v.search) // Without one, it searches.
	m.vaults[pos] = v
	return v, nil
}

// learn brings the values up to date with the environment and the files.
func (v *vault) learn(f *frame, env bool) error {
	if env && !v.hasEnv {
		var variables map[string]string
		v.hasEnv = f.Call(protocol.Environment{}, &variables) == nil
		for _, name := range slices.Sorted(maps.Keys(variables)) {
			v.values.LearnVariable(name, variables[name])
		}
	}
	if len(v.globs) == 0 || f.task.engine.isPast && v.search.At != 0 {
		return nil
	} else if err := v.findFiles(f); err != nil {
		return err
	}
	for _, name := range v.search.Files {
		var info *protocol.FileInfo
		var text string
		// What cannot be read holds nothing that a tool could show.
		if _ = f.Call(protocol.Stat{Path: name}, &info); info != nil && info.Kind != protocol.Folder && info.ModifiedMillis != v.read[name] {
			if f.Call(protocol.ReadFile{Path: name}, &text) == nil {
				v.values.LearnFile(path.Base(name), text)
			}
			v.read[name] = info.ModifiedMillis
		}
	}
	if e := f.task.engine; e.oneShot {
		e.keep(v.keptKey, plainjson.Compact(v.search), &v.kept)
	}
	return nil
}

// learnExcerpts takes the secrets that some output shows of the files.
func (v *vault) learnExcerpts(f *frame, output string) error {
	if len(v.globs) == 0 {
		return nil
	}
	folders, err := f.Folders()
	excerpts := secrets.Excerpts(output, func(name string) bool {
		matched, _ := v.globs.Match(paths.Target{Path: folders.Abs(name)}, folders)
		return matched
	})
	for _, name := range slices.Sorted(maps.Keys(excerpts)) {
		v.values.LearnFile(path.Base(folders.Abs(name)), excerpts[name])
	}
	return err
}

// findFiles searches all again once in a while, and more seldom the longer that takes. In between it looks where a call is likely to have made one.
func (v *vault) findFiles(f *frame) error {
	folders, err := f.Folders()
	if err != nil {
		return err
	}
	disk, now := workspace.New(f.task, folders), f.task.engine.now
	var found []string
	if pause := max(limits.SearchPause, time.Duration(v.search.Looks)*limits.SearchPausePerLook); v.search.At == 0 || now-v.search.At >= pause.Milliseconds() {
		found, v.search.Looks = disk.Find(v.globs)
		v.search.At, v.search.Files = now, nil
	} else if f.run.Reach() == filter.AnyFiles {
		found = disk.FindIn(v.globs, folders.Abs("."))
	}
	named, err := f.run.Files()
	for _, file := range named {
		if matched, _ := f.run.disk.Match(v.globs, file); matched && !file.IsText {
			found = slices.Insert(found, 0, file.Path)
		}
	}
	var files []string
	for _, name := range slices.Concat(found, v.search.Files) {
		if len(files) < limits.MaxSecretFiles && !slices.Contains(files, name) {
			files = append(files, name)
		}
	}
	v.search.Files = files
	return err
}
