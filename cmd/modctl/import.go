package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/mod/hookify"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/prose"
)

func newImport(s *settings) *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "import PATH…",
		Short: "Turn hookify's rules into a mod",
		Long: "Make one mod of the hookify rules at each PATH: a rule's file, a .claude folder, or a project.\n" +
			"Whatever cannot carry over is named. The rules' own files are left as they are.",
		Example: "  modctl import .claude\n  modctl import ~/.claude . -o my-rules",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return wrongCall(cmd, "import needs a rule's file or its folder, such as .claude")
			}
			found, err := expand(paths, findRules)
			if err != nil {
				return err
			}
			if err := importRules(cmd, s, found, out); err != nil {
				return failure{err}
			}
			return nil
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "hookify-rules", "the new mod's `folder`, or its .yaml file")
	return cmd
}

func findRules(path string) (files []string, err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no file or folder %s", path)
	} else if err != nil || !info.IsDir() {
		return []string{path}, err
	}
	for _, dir := range []string{path, filepath.Join(path, ".claude")} {
		entries, _ := os.ReadDir(dir) // There may be no such folder.
		for _, entry := range entries {
			if name := strings.ToLower(entry.Name()); strings.HasPrefix(name, "hookify.") && strings.HasSuffix(name, ".local.md") && !entry.IsDir() {
				files = append(files, filepath.Join(dir, entry.Name()))
			}
		}
	}
	if files == nil {
		return nil, fmt.Errorf("%s has no rule; their files are named hookify.NAME.local.md", path)
	}
	return files, nil
}

func importRules(cmd *cobra.Command, s *settings, paths []string, out string) error {
	var files []hookify.File
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		files = append(files, hookify.File{Path: path, Data: data})
	}
	target, name := out, strings.TrimSuffix(filepath.Base(out), filepath.Ext(out))
	if !modfile.IsYAML(out) {
		target, name = filepath.Join(out, "mod.yaml"), filepath.Base(out)
	}
	if name = spec.Slug(name); spec.CheckPluginName(name) != nil || name == "mod" {
		name = "hookify-rules"
	}
	result, w := hookify.Convert(name, files), cmd.OutOrStdout()
	for _, note := range result.Notes {
		text := "note: " + prose.Plain(note.Text)
		if note.IsLoss {
			text = s.style.Bad("not carried over: " + prose.Plain(note.Text))
		}
		fmt.Fprintf(w, "%s %s\n", s.style.Bold(fmt.Sprintf("%s:%d:", prose.Plain(note.File), note.Line)), text)
	}
	if result.Rules == 0 {
		return errors.New("no rule has carried over, so nothing was written")
	}
	if err := disk.Create(target, []byte(result.Manifest)); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is there already, and is left as it is; name another with -o", target)
	} else if err != nil {
		return err
	}
	fmt.Fprintf(w, "Wrote %d of %s to %s. Read it, and then run:\n\n  modctl install %s%s\n\n",
		result.Rules, prose.Count(len(files), "rule"), prose.Plain(target), scopeOf(paths), prose.ShellWord(out))
	if result.Rules < len(files) {
		fmt.Fprintln(w, "The others stand at its end, as comments. Keep hookify until you have rewritten them.")
		return errFindings
	}
	fmt.Fprintln(w, "Turn hookify off after that, or each rule fires twice.")
	return nil
}

// scopeOf keeps a project's rules to that project.
func scopeOf(paths []string) (flag string) {
	configDir, _ := claude.ConfigDir() // Without one, no rule is in it.
	for _, path := range paths {
		if path, _ = filepath.Abs(path); filepath.Dir(path) == configDir {
			return ""
		}
	}
	return "--project "
}
