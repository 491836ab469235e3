package claude

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/jsonedit"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/internal/text/prose"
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

// SetOptions sets some options of a plugin in a skills folder, in the person's settings.
func SetOptions(name string, options map[string]any) error {
	path, err := personsFile()
	if len(options) == 0 || err != nil {
		return err
	}
	return setMembers(path, options, "pluginConfigs", name+"@"+SkillsDir, "options")
}

// SetSecrets has Claude Code keep a plugin's secret options with its own credentials. program is empty unless the person has named it.
func SetSecrets(ctx context.Context, program, name string, secrets map[string]string) error {
	cmd := exec.CommandContext(ctx, cmp.Or(program, Program()), "plugin", "configure", name+"@"+SkillsDir, "--values-stdin")
	cmd.Stdin = strings.NewReader(plainjson.Compact(secrets))
	out, err := cmd.CombinedOutput()
	// An editor's copy of Claude Code is on no PATH. Only on macOS are its credentials not a file.
	if configDir, _ := ConfigDir(); errors.Is(err, exec.ErrNotFound) && runtime.GOOS != "darwin" {
		return setMembers(filepath.Join(configDir, ".credentials.json"), secrets, "pluginSecrets", name+"@"+SkillsDir)
	} else if err != nil {
		return fmt.Errorf("%w: %s", err, prose.Line(string(out)))
	}
	return nil
}

// ForgetOptions removes a plugin's options from the person's settings, and its secrets from Claude Code's credentials where those are a file.
func ForgetOptions(name string) error {
	configDir, err := ConfigDir()
	if err != nil {
		return err
	}
	return errors.Join(
		removeMember(filepath.Join(configDir, "settings.json"), "pluginConfigs", name+"@"+SkillsDir),
		removeMember(filepath.Join(configDir, ".credentials.json"), "pluginSecrets", name+"@"+SkillsDir),
	)
}

// removeMember leaves all else in a file as it is, but for a group that has become empty.
func removeMember(path, group, name string) error {
	tree, err := jsonedit.ParseFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	members := jsonedit.Member(&tree, group)
	if jsonedit.Member(members, name) == nil {
		return nil
	}
	jsonedit.RemoveMember(members, name)
	if jsonedit.IsEmpty(members) {
		jsonedit.RemoveMember(&tree, group)
	}
	return disk.ReplaceText(path, tree.String())
}

// setMembers leaves all else in a file as it is. A new file is for the person alone to read.
func setMembers[T any](path string, members map[string]T, within ...string) error {
	if !disk.Exists(path) {
		if err := cmp.Or(disk.MkdirAll(filepath.Dir(path), 0o700), disk.Replace(path, []byte("{}\n"), 0o600)); err != nil {
			return err
		}
	}
	tree, err := jsonedit.ParseFile(path)
	if err == nil && tree.Value.Kind() != '{' {
		err = errors.New("it holds no settings")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		jsonedit.Set(&tree, members[name], jsonedit.IndentOf(tree), 1, append(slices.Clip(within), name)...)
	}
	return disk.ReplaceText(path, tree.String())
}
