// Package receipt is the note that modctl leaves in a plugin that it has
// installed or published: what it was made from, and which files are modctl's.
package receipt

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/sys/outdir"
	"github.com/modctl/modctl/internal/text/textfile"
	"github.com/modctl/modctl/interp/lang"
)

// FileName is the receipt's, in the plugin's folder.
const FileName = outdir.Receipt

// format changes only with a migration, as people keep their plugins for good.
const format = 1

// A Receipt describes one plugin.
type Receipt struct {
	Format  int    `json:"format"`
	Name    string `json:"name"`
	Version string `json:"version"`
	// Source is the manifest's path, for an installed mod. In a project, it is from the project's folder.
	Source string `json:"source,omitempty"`
	// Origin takes its place for one that comes with modctl, or from a repository.
	Origin      modfile.Origin `json:"origin,omitzero"`
	Enforcement Enforcement    `json:"enforcement,omitzero"`
	// Content is the Digest of what the author wrote, and Toolchain that of what modctl added.
	Content   string         `json:"content"`
	Toolchain string         `json:"toolchain"`
	Can       []lang.Ability `json:"can"`
	// Builder tells which modctl has installed it for a person, so that this one need not build it to see that it is current.
	Builder string `json:"builder,omitempty"`
	// Limits are the mod's own, for the catalogue.
	Limits string `json:"limits,omitempty"`
	// Files has the sum of each.
	Files map[string]string `json:"files"`
}

// Toolchain is the Digest of the code among a plugin's files.
func Toolchain(files []outdir.File) string {
	return Digest(slices.DeleteFunc(slices.Clone(files), func(f outdir.File) bool { return !strings.HasPrefix(f.Path, "hooks/") }))
}

// sum ignores the line endings that git changes on Windows.
func sum(data []byte) string {
	if !slices.Contains(data[:min(len(data), 8000)], 0) {
		data = []byte(strings.ReplaceAll(string(data), "\r\n", "\n"))
	}
	return fmt.Sprintf("%x", sha256.Sum256(data))[:16]
}

// Digest tells one set of files from another.
func Digest(files []outdir.File) string {
	var all []byte
	for _, file := range slices.SortedFunc(slices.Values(files), func(a, b outdir.File) int { return strings.Compare(a.Path, b.Path) }) {
		all = fmt.Appendf(all, "%q %s\n", file.Path, sum(file.Data))
	}
	return sum(all)
}

// Add completes the receipt for these files, and returns them with it.
func (r *Receipt) Add(files []outdir.File) []outdir.File {
	r.Format, r.Toolchain, r.Files = format, Toolchain(files), map[string]string{}
	if r.Can == nil {
		r.Can = []lang.Ability{}
	}
	for _, file := range files {
		r.Files[file.Path] = sum(file.Data)
	}
	data, _ := json.MarshalIndent(r, "", "  ") // It is plain data.
	return append(slices.Clip(files), outdir.File{Path: FileName, Data: append(data, '\n')})
}

// From names what it was made from. Of a nil receipt, that is nothing.
func (r *Receipt) From() string {
	if r == nil {
		return ""
	}
	return cmp.Or(r.Source, r.Origin.BuiltIn, r.Origin.Address)
}

// Paths lists the files that are modctl's. Of a nil receipt, there are none.
func (r *Receipt) Paths() []string {
	if r == nil {
		return nil
	}
	return append(slices.Sorted(maps.Keys(r.Files)), FileName)
}

// Gained lists what r can do that an earlier version could not.
func (r *Receipt) Gained(earlier *Receipt) []lang.Ability {
	return slices.DeleteFunc(slices.Clone(r.Can), func(a lang.Ability) bool { return earlier == nil || slices.Contains(earlier.Can, a) })
}

// ErrForeign is for a folder that is there, but has no receipt.
var ErrForeign = errors.New("was not made by modctl")

// Read returns the receipt of the plugin in dir, or nil when there is no such folder.
func Read(dir string) (*Receipt, error) {
	if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	data, err := readIn(dir, FileName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s %w", dir, ErrForeign)
	}
	r, text := new(Receipt), ""
	if err == nil {
		text, err = textfile.Decode(data)
	}
	switch path := filepath.Join(dir, FileName); {
	case err != nil:
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	case json.Unmarshal([]byte(text), r) != nil && r.Format <= format, r.Format < 1:
		return nil, fmt.Errorf("%s is damaged; put it back, or remove the folder around it", path)
	case r.Format > format:
		return nil, fmt.Errorf("%s was written by a newer modctl; upgrade this one", path)
	}
	return r, nil
}

// readIn follows no link out of dir.
func readIn(dir, name string) ([]byte, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	return root.ReadFile(name)
}

// Damaged lists the files of the plugin in dir that are missing, or not as they were written.
func (r *Receipt) Damaged(dir string) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(r.Files)) {
		if data, err := readIn(dir, name); err != nil || sum(data) != r.Files[name] {
			names = append(names, name)
		}
	}
	return names
}
