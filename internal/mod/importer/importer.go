// Package importer finds other tools' rules, and writes the mod that a converter of package imports makes of them.
package importer

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/mod/imports"
	"github.com/modctl/modctl/internal/mod/imports/hookify"
	"github.com/modctl/modctl/internal/mod/imports/permissions"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/mod/report"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/text/textfile"
	"github.com/modctl/modctl/interp/spec"
)

// An Importer tells the person what has carried over. ConfigDir is Claude Code's.
type Importer struct {
	report.Printer
	ConfigDir string
}

// Import makes one mod of the rules at some paths, in the folder or file out. It reports whether all have carried over.
func (im Importer) Import(paths []string, out string) (isWhole bool, _ error) {
	var passedOver []imports.Note
	found, err := modfile.Expand(paths, func(path string) ([]string, error) { return findRules(path, &passedOver) })
	im.printNotes(slices.DeleteFunc(passedOver, func(note imports.Note) bool { return slices.Contains(found, note.File) }))
	if err != nil {
		return false, err
	}
	if slices.ContainsFunc(found, func(path string) bool { return isSettings(path) != isSettings(found[0]) }) {
		return false, modfile.ArgumentError{Err: errors.New("hookify files and Claude Code's settings each make a mod of their own; import one and then the other")}
	}
	return im.convert(found, out)
}

func isSettings(path string) bool { return strings.EqualFold(filepath.Ext(path), ".json") }

func findRules(path string, passedOver *[]imports.Note) (rules []string, err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no file or folder %s", path)
	} else if err != nil || !info.IsDir() {
		return []string{path}, err
	}
	var settings []string
	for _, dir := range []string{path, filepath.Join(path, ".claude")} {
		found, notes := hookify.Find(dir)
		rules, *passedOver = append(rules, found...), append(*passedOver, notes...)
		for _, name := range []string{"settings.json", "settings.local.json"} {
			if disk.Exists(filepath.Join(dir, name)) {
				settings = append(settings, filepath.Join(dir, name))
			}
		}
	}
	switch {
	case rules != nil:
		for _, file := range settings {
			*passedOver = append(*passedOver, imports.Note{File: file, Line: 1, Text: "this file's own permissions and settings hooks make a mod of their own; to have that, import this file"})
		}
		return rules, nil
	case settings != nil:
		return settings, nil
	}
	return nil, fmt.Errorf("%s has nothing to import; the files for that are named hookify.NAME.local.md, or settings.json", path)
}

func (im Importer) printNotes(notes []imports.Note) {
	for _, note := range notes {
		text := "note: " + prose.Line(note.Text)
		if note.IsLoss {
			text = im.Bad("not carried over: " + prose.Line(note.Text))
		}
		im.Linef("%s %s", im.Bold(fmt.Sprintf("%s:%d:", prose.Plain(note.File), note.Line)), text)
	}
}

// A ruleSource is what differs between the kinds of rules.
type ruleSource struct {
	// name is that of the mod, and unit is the word for what becomes one rule.
	name, unit string
	convert    func(name string, files []imports.File) imports.Result
	// whole closes an import of all the rules, and partial one of some.
	whole, partial string
}

func (im Importer) sourceOf(path string) ruleSource {
	if !isSettings(path) {
		return ruleSource{
			"hookify-rules", "hookify file", hookify.Convert,
			"Turn hookify off after that, or everything is checked twice.", "The others stand at its end, as comments. Keep hookify until you have rewritten them.",
		}
	}
	return ruleSource{
		"permission-rules", "setting", func(name string, files []imports.File) imports.Result {
			return permissions.Convert(name, files, im.ConfigDir)
		},
		"The settings go on holding too, and their settings hooks run twice, until you take them out.",
		"The others stand at its end, as comments. Those that Claude Code honours should stay in the settings. Take out the settings hooks that have carried over, or they run twice.",
	}
}

func (im Importer) convert(paths []string, out string) (isWhole bool, _ error) {
	var files []imports.File
	for _, path := range paths {
		data, err := textfile.ReadFile(path)
		if err != nil {
			return false, err
		}
		files = append(files, imports.File{Path: path, Data: data})
	}
	source := im.sourceOf(paths[0])
	out = cmp.Or(out, source.name)
	target, name := out, strings.TrimSuffix(filepath.Base(out), filepath.Ext(out))
	if !modfile.IsYAML(out) {
		target, name = filepath.Join(out, "mod.yaml"), filepath.Base(out)
	}
	if name = spec.Slug(name); spec.CheckPluginName(name) != nil || name == "mod" {
		name = source.name
	}
	result := source.convert(name, files)
	im.printNotes(result.Notes)
	if result.Rules == 0 {
		return false, errors.New("nothing has carried over, so no mod was written")
	}
	if err := disk.Create(target, []byte(result.Manifest)); errors.Is(err, fs.ErrExist) {
		return false, fmt.Errorf("%s is there already, and is left as it is; name another with -o", target)
	} else if err != nil {
		return false, err
	}
	// Rules that are each fine alone may not be together.
	if mod := modfile.FromText(target, []byte(result.Manifest)); mod.Manifest == nil {
		fmt.Fprint(im, report.Problems(mod, im.Style))
		return false, fmt.Errorf("%s is written, but does not work until you have mended this", target)
	}
	fmt.Fprintf(im, "Carried over %d of %s to %s. Read it, and then run:\n\n  modctl install %s%s\n\n",
		result.Rules, prose.Count(result.Found, source.unit), prose.Plain(target), im.scopeOf(paths), prose.ShellWord(out))
	if result.Rules < result.Found {
		fmt.Fprintln(im, source.partial)
		return false, nil
	}
	fmt.Fprintln(im, source.whole)
	return true, nil
}

// scopeOf keeps a project's rules to that project.
func (im Importer) scopeOf(paths []string) (flag string) {
	for _, path := range paths {
		if path, _ = filepath.Abs(path); filepath.Dir(path) == im.ConfigDir {
			return ""
		}
	}
	return "--project "
}
