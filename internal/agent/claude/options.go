package claude

import (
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
func PersonsSettings(name string) (options map[string]any, isOn bool) {
	var file settingsFile
	path, _ := personsFile() // Without one, nothing is set.
	jsonedit.ReadFile(path, &file)
	id := name + "@" + SkillsDir
	return file.PluginConfigs[id].Options, settings{file}.isEnabled(id, true)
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
	set, _ := PersonsSettings(name)
	for _, option := range slices.Sorted(maps.Keys(items)) {
		jsonedit.Set(&tree, append(lang.AsList(set[option]), items[option]...), jsonedit.IndentOf(tree), 1, "pluginConfigs", name+"@"+SkillsDir, "options", option)
	}
	return disk.ReplaceText(path, tree.String())
}
