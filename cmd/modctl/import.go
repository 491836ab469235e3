package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/mod/imports"
	"github.com/modctl/modctl/internal/mod/imports/hookify"
	"github.com/modctl/modctl/internal/mod/imports/permissions"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/text/textfile"
	"github.com/modctl/modctl/interp/spec"
)

func newImport(s *settings) *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "import PATH…",
		Short: "Turn hookify's rules, or the deny and ask lists of Claude Code's settings, into a mod",
		Long: "Make one mod of the rules at each PATH: a hookify rule's file, a settings.json, a .claude folder, or a project.\n" +
			"Of a folder it takes the hookify rules, or if there are none the settings.\n" +
			"Whatever cannot carry over is named. The rules' own files are left as they are.",
		Example: "  modctl import .claude\n  modctl import ~/.claude . -o my-rules\n  modctl import .claude/settings.json",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return wrongCall(cmd, "import needs a rule's file or its folder, such as .claude")
			}
			var misnamed []imports.Note
			found, err := expand(paths, func(path string) ([]string, error) { return findRules(path, &misnamed) })
			misnamed = slices.DeleteFunc(misnamed, func(note imports.Note) bool { return slices.Contains(found, note.File) })
			printNotes(cmd, s, misnamed)
			if err != nil {
				return err
			}
			if slices.ContainsFunc(found, func(path string) bool { return isSettings(path) != isSettings(found[0]) }) {
				return wrongCall(cmd, "hookify's rules and Claude Code's settings each make a mod of their own; import one and then the other")
			}
			if err := importRules(cmd, s, found, out); err != nil {
				return failure{err}
			}
			return nil
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the new mod's `folder`, or its .yaml file (default: hookify-rules or permission-rules)")
	return cmd
}

func isSettings(path string) bool { return strings.EqualFold(filepath.Ext(path), ".json") }

func findRules(path string, misnamed *[]imports.Note) (rules []string, err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no file or folder %s", path)
	} else if err != nil || !info.IsDir() {
		return []string{path}, err
	}
	var settings []string
	for _, dir := range []string{path, filepath.Join(path, ".claude")} {
		found, notes := hookify.Find(dir)
		rules, *misnamed = append(rules, found...), append(*misnamed, notes...)
		for _, name := range []string{"settings.json", "settings.local.json"} {
			if disk.Exists(filepath.Join(dir, name)) {
				settings = append(settings, filepath.Join(dir, name))
			}
		}
	}
	switch {
	case rules != nil:
		return rules, nil
	case settings != nil:
		return settings, nil
	}
	return nil, fmt.Errorf("%s has no rule; their files are named hookify.NAME.local.md, or settings.json", path)
}

func printNotes(cmd *cobra.Command, s *settings, notes []imports.Note) {
	for _, note := range notes {
		text := "note: " + prose.Line(note.Text)
		if note.IsLoss {
			text = s.style.Bad("not carried over: " + prose.Line(note.Text))
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%s %s\n", s.style.Bold(fmt.Sprintf("%s:%d:", prose.Plain(note.File), note.Line)), text)
	}
}

// A ruleSource is what differs between the kinds of rules.
type ruleSource struct {
	name    string
	convert func(name string, files []imports.File) imports.Result
	// whole closes an import of all the rules, and partial one of some.
	whole, partial string
}

func sourceOf(path string) ruleSource {
	if !isSettings(path) {
		return ruleSource{
			"hookify-rules", hookify.Convert,
			"Turn hookify off after that, or each rule fires twice.", "The others stand at its end, as comments. Keep hookify until you have rewritten them.",
		}
	}
	configDir, _ := claude.ConfigDir() // Without one, no settings are in it.
	return ruleSource{
		"permission-rules", func(name string, files []imports.File) imports.Result {
			return permissions.Convert(name, files, configDir)
		},
		"The rules in the settings go on holding too, until you take them out.", "The others stand at its end, as comments. Those that Claude Code honours should stay in the settings.",
	}
}

func importRules(cmd *cobra.Command, s *settings, paths []string, out string) error {
	var files []imports.File
	for _, path := range paths {
		data, err := textfile.ReadFile(path)
		if err != nil {
			return err
		}
		files = append(files, imports.File{Path: path, Data: data})
	}
	source := sourceOf(paths[0])
	out = cmp.Or(out, source.name)
	target, name := out, strings.TrimSuffix(filepath.Base(out), filepath.Ext(out))
	if !modfile.IsYAML(out) {
		target, name = filepath.Join(out, "mod.yaml"), filepath.Base(out)
	}
	if name = spec.Slug(name); spec.CheckPluginName(name) != nil || name == "mod" {
		name = source.name
	}
	result, w := source.convert(name, files), cmd.OutOrStdout()
	printNotes(cmd, s, result.Notes)
	if result.Rules == 0 {
		return errors.New("no rule has carried over, so nothing was written")
	}
	if err := disk.Create(target, []byte(result.Manifest)); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is there already, and is left as it is; name another with -o", target)
	} else if err != nil {
		return err
	}
	// Rules that are each fine alone may not be together.
	if mod := modfile.FromText(target, []byte(result.Manifest)); mod.Manifest == nil {
		reportProblems(cmd, s, []*modfile.Mod{mod})
		return fmt.Errorf("%s is written, but does not work until you have mended this", target)
	}
	fmt.Fprintf(w, "Wrote %d of %s to %s. Read it, and then run:\n\n  modctl install %s%s\n\n",
		result.Rules, prose.Count(result.Found, "rule"), prose.Plain(target), scopeOf(paths), prose.ShellWord(out))
	if result.Rules < result.Found {
		fmt.Fprintln(w, source.partial)
		return errFindings
	}
	fmt.Fprintln(w, source.whole)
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
