package modfile

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/textfile"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
)

// Repair makes the fixes that are certain, in memory, and returns the problems
// that they were for. One fix may bring the next to light, so it works in rounds.
func (m *Mod) Repair() (repaired lang.Diagnostics) {
	const maxRounds = 20
	seen := map[string]bool{m.Text: true}
	for range maxRounds {
		var edits []lang.Edit
		var mended lang.Diagnostics
		text := m.Text
		for _, d := range m.Problems {
			if d.Fix == nil || !d.Fix.Certain {
				continue
			}
			more := slices.Concat(edits, d.Fix.Edits)
			if fixed, ok := lang.Apply(m.Text, more); ok {
				edits, mended, text = more, append(mended, d), fixed
			}
		}
		if seen[text] {
			break
		}
		seen[text], repaired = true, append(repaired, mended...)
		m.Loaded = interp.Load([]byte(text), m.defaultName(), actions.All())
	}
	return repaired
}

// Save replaces the manifest's file with its text, atomically and in the file's own encoding.
func (m *Mod) Save() error {
	path, err := filepath.EvalSymlinks(m.Path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	original, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	data, err := textfile.EncodeLike(original, m.Text)
	if err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".modctl-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temp.Name()) }() // Gone already, unless something failed.
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Chmod(info.Mode().Perm()), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
