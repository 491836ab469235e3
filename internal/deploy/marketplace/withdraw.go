package marketplace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/tailscale/hujson"

	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/jsonedit"
	"github.com/modctl/modctl/internal/text/prose"
)

// withdraw takes plugins out of the index, and returns the receipts of those that still have a folder, by name.
func (d *Draft) withdraw() (map[string]*receipt.Receipt, error) {
	withdrawn := map[string]*receipt.Receipt{}
	for _, name := range d.request.Withdraw {
		if slices.ContainsFunc(d.request.Mods, func(mod *modfile.Mod) bool { return mod.Manifest.Name == name }) {
			return nil, fmt.Errorf("%s cannot be published and withdrawn at once", name)
		}
		if e, isListed := d.index.find(name); !isListed || e.name() != name {
			return nil, d.notListed(name)
		}
		switch r, _, err := d.published(name); {
		case errors.Is(err, errNotOurs):
			return nil, fmt.Errorf("modctl did not publish %s, and leaves it alone; take its entry out of %s yourself", name, indexPath)
		case err != nil:
			return nil, err
		case r != nil:
			withdrawn[name] = r
		}
	}
	jsonedit.RemoveElements(d.index.plugins(), func(v hujson.Value) bool { return slices.Contains(d.request.Withdraw, entry{&v}.name()) })
	return withdrawn, nil
}

func (d *Draft) notListed(name string) error {
	var names []string
	for _, e := range d.index.entries() {
		names = append(names, e.name())
	}
	return fmt.Errorf("the marketplace %s has no mod named %s; it has %s", d.Name, name, cmp.Or(prose.And(names), "none"))
}

func (d *Draft) stageRemovals(withdrawn map[string]*receipt.Receipt) error {
	for name, r := range withdrawn {
		if err := d.batch.Folder(folderOf(name), nil, r.Paths()); err != nil {
			return err
		}
		d.notePaths(name, r.Paths())
	}
	return nil
}
