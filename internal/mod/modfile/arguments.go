package modfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/prose"
)

// An ArgumentError means that a command was given something which names nothing, or makes no sense.
type ArgumentError struct{ Err error }

func (e ArgumentError) Error() string { return e.Err.Error() }
func (e ArgumentError) Unwrap() error { return e.Err }

// LoadAll loads the mods at some paths, in order. Where there is no such path, the name of one that comes with modctl will do.
func LoadAll(paths []string) (mods []*Mod, _ error) {
	seen := map[string]bool{}
	for _, path := range paths {
		found, err := loadFrom(path)
		if err != nil {
			return nil, err
		}
		for _, mod := range found {
			if clean := filepath.Clean(mod.Path); !seen[clean] {
				seen[clean], mods = true, append(mods, mod)
			}
		}
	}
	return mods, nil
}

func loadFrom(path string) (mods []*Mod, _ error) {
	if !disk.Exists(path) {
		if mod := BuiltIn(path); mod != nil {
			return []*Mod{mod}, nil
		} else if name, ok := prose.Nearest(path, BuiltInNames()); ok && !disk.Exists(path+".txt") {
			return nil, ArgumentError{fmt.Errorf("there is no file or folder %s; did you mean %s, which comes with modctl?", path, name)}
		}
	}
	files, err := Expand([]string{path}, Find)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		mod, err := Load(file)
		if err != nil {
			return nil, err
		}
		mods = append(mods, mod)
	}
	return mods, nil
}

// Expand turns the paths on a command line into files, each once. With an error inside a folder, it still returns all that it has found.
func Expand(paths []string, find func(string) ([]string, error)) (files []string, failures error) {
	seen := map[string]bool{}
	for _, path := range paths {
		found, err := find(path)
		if _, statErr := os.Stat(path); statErr != nil {
			return nil, ArgumentError{err}
		}
		failures = errors.Join(failures, err)
		for _, file := range found {
			if clean := filepath.Clean(file); !seen[clean] {
				seen[clean], files = true, append(files, file)
			}
		}
	}
	return files, failures
}

// AreValid reports whether none of the mods has a mistake.
func AreValid(mods []*Mod) bool {
	return !slices.ContainsFunc(mods, func(mod *Mod) bool { return mod.Problems.FirstError() != nil })
}

// Names lists those of some mods.
func Names(mods []*Mod) (names []string) {
	for _, mod := range mods {
		names = append(names, mod.Name())
	}
	return names
}
