package modfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/sys/outdir"
	"github.com/modctl/modctl/internal/text/lazy"
)

// ErrNoMod is for a folder without one.
var ErrNoMod = errors.New("there is no mod")

// Find lists the manifests that path stands for: itself, its mod.yaml, or the
// mods that it collects. A collection is the YAML files directly in a folder
// and the mod folders anywhere below it.
func Find(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, explain(path, err)
	}
	if !info.IsDir() {
		return []string{path}, nil
	}
	var found []string
	var misnamed error
	err = walk(path, func(name string, entry fs.DirEntry) error {
		if !entry.IsDir() {
			isOwn := filepath.Dir(name) == filepath.Clean(path)
			if IsYAML(name) && isOwn {
				found = append(found, name)
			} else if entry.Type() == fs.ModeSymlink && disk.Exists(filepath.Join(name, "mod.yaml")) {
				misnamed = errors.Join(misnamed, fmt.Errorf("%s is a link to a mod, and links in a folder of mods are not followed: move the mod here, or the link away", name))
			} else if meant := meantName(entry.Name()); meant != "" && (isOwn || isFolderManifest(meant)) && !disk.Exists(filepath.Join(filepath.Dir(name), meant)) {
				misnamed = errors.Join(misnamed, fmt.Errorf("%s looks like a mod, but is not read as one: rename it to %s (Windows may hide the ending)", name, meant))
			}
			return nil
		}
		manifest, err := InFolder(name)
		if manifest == "" {
			return err
		}
		found = append(found, manifest)
		return fs.SkipDir
	})
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("%w in %s: a mod is a .yaml file, or a folder with mod.yaml in it", ErrNoMod, path)
	}
	return found, errors.Join(err, misnamed)
}

var misnaming = lazy.Regexp(`(?i)^(.+)\.ya?ml(?:\.(?:txt|rtf|docx?|md)| +)$|^(mod)(?:\.(?:txt|rtf|yam|yalm|ymal|yamll)|[_ -]ya?ml|s\.ya?ml|(?:\.ya?ml){2})$`)

// meantName returns the name that a misnamed manifest should have, or "".
func meantName(name string) string {
	if match := misnaming().FindStringSubmatch(name); match != nil {
		return match[1] + strings.ToLower(match[2]) + ".yaml"
	}
	return ""
}

// InFolder returns the path of dir's own mod.yaml, or "" when it has none.
func InFolder(dir string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", explain(dir, err)
	}
	found := ""
	for _, entry := range entries {
		if entry.IsDir() || !isFolderManifest(entry.Name()) {
			continue
		}
		if found != "" {
			return "", fmt.Errorf("%s has both %s and %s; keep one of them", dir, filepath.Base(found), entry.Name())
		}
		found = filepath.Join(dir, entry.Name())
	}
	return found, nil
}

// ErrNoTest is for a mod or folder without tests.
var ErrNoTest = errors.New("there is no test")

// FindTests lists the session tests that path stands for: itself, or those in
// and below its folder. Beside a one-file mod, they are those that start with its name.
func FindTests(path string) ([]string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, explain(path, err)
	case !info.IsDir() && !IsYAML(path):
		return []string{path}, nil
	}
	dir, belongs := path, func(string) bool { return true }
	if !info.IsDir() {
		dir = filepath.Dir(path)
		belongs = func(test string) bool {
			manifest, _ := ForTest(test)
			return manifest == filepath.Clean(path)
		}
	}
	var found []string
	err = walk(dir, func(name string, entry fs.DirEntry) error {
		if !entry.IsDir() && IsTest(name) && belongs(name) {
			found = append(found, name)
		} else if meant := strings.TrimSuffix(name, ".txt"); meant != name && IsTest(meant) && belongs(meant) && !disk.Exists(meant) {
			return fmt.Errorf("%s looks like a test, but is not read as one: rename it to %s (Windows may hide the ending)", name, filepath.Base(meant))
		}
		return nil
	})
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("%w for %s: a test is a .txtar file beside the mod", ErrNoTest, path)
	}
	return found, err
}

// ForTest returns the manifest that a session test is about, or "". It is the
// YAML file beside it with the same name up to the first dot, or else the
// mod.yaml of its folder or of the one above.
func ForTest(test string) (string, error) {
	dir := filepath.Dir(test)
	name, _, _ := strings.Cut(filepath.Base(test), ".")
	entries, _ := os.ReadDir(dir) // InFolder reports the error.
	for _, entry := range entries {
		if IsYAML(entry.Name()) && stem(entry.Name()) == name {
			return filepath.Join(dir, entry.Name()), nil
		}
	}
	if manifest, err := InFolder(dir); manifest != "" || err != nil {
		return manifest, err
	}
	return InFolder(filepath.Join(dir, ".."))
}

// walk visits what is in and below dir, without hidden files, installed
// packages and built plugins.
func walk(dir string, visit func(name string, entry fs.DirEntry) error) error {
	// The final separator makes WalkDir follow dir when it is a link.
	start := filepath.Clean(dir) + string(filepath.Separator)
	return filepath.WalkDir(start, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return explain(name, err)
		case name == start || !isForeign(name, entry):
			return visit(filepath.Clean(name), entry)
		case entry.IsDir():
			return fs.SkipDir
		}
		return nil
	})
}

func isForeign(name string, entry fs.DirEntry) bool {
	if strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" {
		return true
	}
	return entry.IsDir() && (disk.Exists(filepath.Join(name, outdir.Ledger)) || disk.Exists(filepath.Join(name, outdir.Receipt)) && disk.Exists(filepath.Join(name, ".claude-plugin")))
}
