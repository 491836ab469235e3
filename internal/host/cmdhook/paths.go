package cmdhook

import (
	"fmt"
	"path/filepath"

	"github.com/modctl/modctl/internal/mod/modfile"
)

// ModsAt loads mods for a hook. What goes wrong is for the hook to tell, in the client's own form.
func ModsAt(paths, options []string) (mods []Entry) {
	var valid []*modfile.Mod
	for _, path := range paths {
		found, err := modfile.LoadAll([]string{path})
		if err != nil {
			mods = append(mods, Unreadable(filepath.Base(path), err.Error()+"."))
		}
		for _, mod := range found {
			if d := mod.Problems.FirstError(); d != nil {
				mods = append(mods, Unreadable(mod.Path, fmt.Sprintf("line %d: %s. Run modctl validate on it.", d.Pos.Line, d.Message)))
			} else {
				valid = append(valid, mod)
			}
		}
	}
	settings, err := modfile.Settings(valid, options)
	if err == nil {
		err = modfile.CheckNames(valid)
	}
	for _, mod := range valid {
		m, entryErr := NewEntry(mod, settings)
		if entryErr != nil {
			m = Unreadable(mod.Path, entryErr.Error()+".")
		} else if err != nil {
			m.Trouble = err.Error() + "."
		}
		mods = append(mods, m)
	}
	return mods
}
