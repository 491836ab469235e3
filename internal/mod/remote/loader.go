package remote

import (
	"context"
	"errors"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/mod/report"
)

// A Loader loads mods from git addresses too, and keeps their files until it is closed.
type Loader struct {
	// ScratchDir is as for Fetch.
	ScratchDir string
	checkouts  map[Address]*Checkout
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
		checkout, err := Fetch(ctx, key, l.ScratchDir)
		if err != nil {
			return nil, err
		} else if l.checkouts == nil {
			l.checkouts = map[Address]*Checkout{}
		}
		l.checkouts[key] = checkout
	}
	return l.checkouts[key].Mods(address.Mod)
}

// Close removes the files.
func (l *Loader) Close() {
	for _, checkout := range l.checkouts {
		checkout.Close()
	}
}

// Problems gives those of some mods, with each fetched mod's path as it is in its repository.
func (l *Loader) Problems(mods []*modfile.Mod, style report.Style) (text string) {
	for _, mod := range mods {
		text += report.Problems(mod, style)
	}
	for _, checkout := range l.checkouts {
		text = checkout.Tidy(text)
	}
	return text
}
