package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/mod/remote"
	"github.com/modctl/modctl/internal/mod/report"
)

// A fetcher loads mods from git addresses too, and keeps their files until it is closed.
type fetcher struct {
	checkouts map[remote.Address]*remote.Checkout
}

// load is loadAll with addresses among the paths.
func (f *fetcher) load(cmd *cobra.Command, s *settings, args []string) (mods []*modfile.Mod, _ error) {
	var paths []string
	for _, arg := range args {
		address, err := remote.Parse(arg)
		if errors.Is(err, remote.ErrNoAddress) {
			paths = append(paths, arg)
			continue
		} else if err != nil {
			return nil, err
		}
		found, err := f.fetch(cmd, s, address)
		if err != nil {
			return nil, failure{err}
		}
		mods = append(mods, found...)
	}
	local, err := loadAll(paths)
	return append(local, mods...), err
}

// fetch clones each repository once.
func (f *fetcher) fetch(cmd *cobra.Command, s *settings, address remote.Address) (_ []*modfile.Mod, err error) {
	key := remote.Address{URL: address.URL, Ref: address.Ref}
	checkout := f.checkouts[key]
	if checkout == nil {
		if checkout, err = remote.Fetch(cmd.Context(), key, s.scratchDir); err != nil {
			return nil, err
		}
		if f.checkouts == nil {
			f.checkouts = map[remote.Address]*remote.Checkout{}
		}
		f.checkouts[key] = checkout
	}
	return checkout.Mods(address.Mod)
}

func (f *fetcher) close() {
	for _, checkout := range f.checkouts {
		checkout.Close()
	}
}

// reportProblems is the function of that name, with each fetched mod's path as it is in its repository.
func (f *fetcher) reportProblems(cmd *cobra.Command, s *settings, mods []*modfile.Mod) (valid bool) {
	valid = true
	for _, mod := range mods {
		text := report.Problems(mod, s.style)
		for _, checkout := range f.checkouts {
			text = checkout.Tidy(text)
		}
		fmt.Fprint(cmd.OutOrStdout(), text)
		valid = valid && mod.Problems.FirstError() == nil
	}
	return valid
}

func namesOf(mods []*modfile.Mod) (names []string) {
	for _, mod := range mods {
		names = append(names, mod.Name())
	}
	return names
}
