package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/mod/report"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/prose"
)

func newBareRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "modctl",
		Short: "Write mods for Claude Code in YAML",
		Example: `  modctl edit
  modctl new my-mod
  modctl test my-mod
  modctl try my-mod
  modctl install my-mod
  modctl publish my-mod --to our-mods`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if wrong, ok := errors.AsType[*pflag.InvalidValueError](err); ok && wrong.GetFlag().Value.Type() == "int" {
			return wrongCall(cmd, "--%s takes a whole number, not %q", wrong.GetFlag().Name, wrong.GetValue())
		}
		return wrongCall(cmd, "%v", err)
	})
	addSettingFlags(root.PersistentFlags())
	root.AddCommand(newHook())
	return root
}

func newRoot() *cobra.Command {
	s, root := new(settings), newBareRoot()
	root.Version, root.PersistentPreRunE = version(), func(cmd *cobra.Command, _ []string) error { return s.load(cmd) }
	cobra.EnableCommandSorting = false
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	group("Write a mod:", newEdit(s), newNew(s), newImport(s), newValidate(s), newExplain(s), newTest(s), newReplay(s), newTry(s), newDocs(s), newSchema())
	group("Use and share it:", newInstall(s), newUpdate(s), newUninstall(), newList(s), newWhy(s), newStats(s), newDoctor(s), newBuild(s), newPublish(s))
	return root
}

// released is set by the release command.
var released string

func version() string {
	if released != "" {
		return released
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func wrongCall(cmd *cobra.Command, format string, args ...any) error {
	return fmt.Errorf("%s\nUsage: %s\nSee \"%s --help\"", fmt.Sprintf(format, args...), cmd.UseLine(), cmd.CommandPath())
}

// needPaths is the argument check of a command that takes PATH….
func needPaths(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return wrongCall(cmd, "%s needs a mod's file or folder", cmd.Name())
	}
	return nil
}

func noArgs(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return wrongCall(cmd, "%s takes only flags, and %q is none", cmd.Name(), args[0])
	}
	return nil
}

// loadOne loads the mod of a command that takes just one.
func loadOne(cmd *cobra.Command, paths []string) (*modfile.Mod, error) {
	mods, err := loadAll(paths)
	if err != nil {
		return nil, err
	}
	if len(mods) > 1 {
		var files []string
		for _, mod := range mods {
			files = append(files, mod.Path)
		}
		return nil, wrongCall(cmd, "%s takes one mod, and this is %d: %s", cmd.Name(), len(files), prose.And(files))
	}
	return mods[0], nil
}

// loadAll loads the mods at the paths, in order. Where there is no such path, the name of one that comes with modctl will do.
func loadAll(paths []string) (mods []*modfile.Mod, _ error) {
	for _, path := range paths {
		found, err := loadFrom(path)
		if err != nil {
			return nil, err
		}
		for _, mod := range found {
			if !slices.ContainsFunc(mods, func(other *modfile.Mod) bool { return filepath.Clean(other.Path) == filepath.Clean(mod.Path) }) {
				mods = append(mods, mod)
			}
		}
	}
	return mods, nil
}

func loadFrom(path string) (mods []*modfile.Mod, _ error) {
	if !disk.Exists(path) {
		if mod := modfile.BuiltIn(path); mod != nil {
			return []*modfile.Mod{mod}, nil
		} else if name, ok := prose.Nearest(path, modfile.BuiltInNames()); ok && !disk.Exists(path+".txt") {
			return nil, fmt.Errorf("there is no file or folder %s; did you mean %s, which comes with modctl?", path, name)
		}
	}
	files, err := expand([]string{path}, modfile.Find)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		mod, err := modfile.Load(file)
		if err != nil {
			return nil, failure{err}
		}
		mods = append(mods, mod)
	}
	return mods, nil
}

// reportProblems prints those of the mods, and reports whether all are valid.
func reportProblems(cmd *cobra.Command, s *settings, mods []*modfile.Mod) (valid bool) {
	for _, mod := range mods {
		fmt.Fprint(cmd.OutOrStdout(), report.Problems(mod, s.style))
	}
	return !slices.ContainsFunc(mods, func(mod *modfile.Mod) bool { return mod.Manifest == nil })
}

// expand turns the paths on a command line into files, each once. With a
// failure, it still returns all that it has found.
func expand(paths []string, find func(string) ([]string, error)) (files []string, failures error) {
	seen := map[string]bool{}
	for _, path := range paths {
		found, err := find(path)
		if _, statErr := os.Stat(path); statErr != nil {
			return nil, err
		} else if err != nil {
			failures = errors.Join(failures, failure{err})
		}
		for _, file := range found {
			if clean := filepath.Clean(file); !seen[clean] {
				seen[clean] = true
				files = append(files, file)
			}
		}
	}
	return files, failures
}
