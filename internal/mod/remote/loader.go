package remote

import (
	"context"
	"errors"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/mod/report"
)

// A Loader loads mods from git addresses too, and keeps their files until it is closed.
type Loader struct {
	// ScratchDir is where repositories are cloned. When it is empty, that is the temporary folder.
	ScratchDir string
	checkouts  map[Address]*checkout
}

// Load is modfile.LoadAll, with addresses among the paths.
func (l *Loader) Load(ctx context.Context, args []string) (mods []*modfile.Mod, _ error) {
	var paths []string
	for _, arg := range args {
		address, err := Parse(arg)
		if errors.Is(err, ErrNoAddress) {
			paths = append(paths, arg)
			continue
		} else if err != nil {
			return nil, modfile.ArgumentError{Err: err}
		}
		found, err := l.Fetch(ctx, address)
		if err != nil {
			return nil, err
		}
		mods = append(mods, found...)
	}
	local, err := modfile.LoadAll(paths)
	return append(local, mods...), err
}

// Fetch loads the mods at an address. It clones each repository once.
func (l *Loader) Fetch(ctx context.Context, address Address) ([]*modfile.Mod, error) {
	key := Address{URL: address.URL, Ref: address.Ref}
	if l.checkouts[key] == nil {
		c, err := fetch(ctx, key, l.ScratchDir)
		if err != nil {
			return nil, err
		}
		if l.checkouts == nil {
			l.checkouts = map[Address]*checkout{}
		}
		l.checkouts[key] = c
	}
	return l.checkouts[key].mods(address.Mod)
}

// Close removes the files.
func (l *Loader) Close() {
	for _, c := range l.checkouts {
		c.remove()
	}
}

// Problems writes the problems of some mods. A fetched mod is shown with its path inside its repository.
func (l *Loader) Problems(mods []*modfile.Mod, style report.Style) (text string) {
	for _, mod := range mods {
		text += report.Problems(mod, style)
	}
	for _, c := range l.checkouts {
		text = c.tidy(text)
	}
	return text
}
