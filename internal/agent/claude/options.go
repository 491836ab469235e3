package claude

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/jsonedit"
	"github.com/modctl/modctl/interp/lang"
)

// personsFile is the person's own settings file.
func personsFile() (string, error) {
	configDir, err := ConfigDir()
	return filepath.Join(configDir, "settings.json"), err
}

// PersonsSettings gives the options that the person has set for a plugin in a skills folder, and whether they have left it on.
func PersonsSettings(name string) (options map[string]any, isOn bool, err error) {
	var file settingsFile
	path, _ := personsFile() // Without one, nothing is set.
	tree, err := jsonedit.ParseFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, true, nil
	} else if err != nil {
		return nil, true, fmt.Errorf("%s: %w", path, err)
	}
	jsonedit.Decode(tree, &file)
	id := name + "@" + SkillsDir
	return file.PluginConfigs[id].Options, settings{file}.isEnabled(id, true), nil
}

// ExtendOptions adds items to the list options of a plugin in a skills folder. The person's settings file must exist.
func ExtendOptions(name string, items map[string][]any) error {
	if len(items) == 0 {
		return nil
	}
	path, _ := personsFile() // The items are from it.
	tree, err := jsonedit.ParseFile(path)
	if err != nil {
		return err
	}
	set, _, _ := PersonsSettings(name) // The file has just been read.
	for _, option := range slices.Sorted(maps.Keys(items)) {
		jsonedit.Set(&tree, lang.Extend(set[option], items[option]), jsonedit.IndentOf(tree), 1, "pluginConfigs", name+"@"+SkillsDir, "options", option)
	}
	return disk.ReplaceText(path, tree.String())
}
