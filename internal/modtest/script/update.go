package script

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/modctl/modctl/internal/sys/disk"
)

// update writes new files into a script: views, and those that testscript has changed in its own copy.
func update(result *Result, prepared []byte, copyPath string, files map[string]string) error {
	after, err := txtar.ParseFile(copyPath)
	if err != nil {
		return err
	}
	for i, before := range txtar.Parse(prepared).Files {
		if !bytes.Equal(before.Data, after.Files[i].Data) {
			files[strings.TrimPrefix(before.Name, projectDir+"/")] = string(after.Files[i].Data)
		}
	}
	if len(files) == 0 {
		return nil
	}
	archive, err := readArchive(result.Path)
	if err != nil {
		return err
	}
	result.Updated = slices.Sorted(maps.Keys(files))
	for _, name := range result.Updated {
		i := slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == name })
		if i < 0 {
			i, archive.Files = len(archive.Files), append(archive.Files, txtar.File{Name: name})
		}
		archive.Files[i].Data = []byte(files[name])
	}
	return disk.ReplaceText(result.Path, string(txtar.Format(archive)))
}
