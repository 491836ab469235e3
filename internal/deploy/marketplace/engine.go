package marketplace

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/host/plugin"
	"github.com/modctl/modctl/internal/sys/outdir"
)

const enginePrefix = "modctl-engine-"

// engineName is new for each modctl, so that an upgrade changes no mod that is
// out there, and for each marketplace, since a person may have added several.
func (d *Draft) engineName() string {
	sum := sha256.Sum256([]byte(d.Name + " " + receipt.Toolchain()))
	return fmt.Sprintf("%s%x", enginePrefix, sum[:4])
}

// stageEngine adds the plugin that the others share. One that is there is never removed: somebody may depend on it.
func (d *Draft) stageEngine() error {
	if !slices.ContainsFunc(d.plugins, func(p *staged) bool { return !p.Outdated && !p.selfContained }) {
		return nil
	}
	listing := d.complete(plugin.Listing{
		Name: d.engineName(), Version: "1.0.0", License: "MIT", Author: plugin.Author{Name: "The modctl authors"},
		Description: "Runs the mods of this marketplace. It is installed along with them, and does nothing by itself.",
	})
	before, dir, err := d.published(listing.Name)
	if err != nil {
		return err
	}
	d.index.put(listing)
	if before != nil && len(before.Damaged(dir)) == 0 {
		return d.stageFolder(listing.Name, nil, before, nil)
	}
	module, err := d.request.Module()
	if err != nil {
		return err
	}
	now := &receipt.Receipt{Name: listing.Name, Version: listing.Version}
	readme := outdir.File{Path: "README.md", Data: d.engineReadme(listing)}
	files := now.Add(slices.Concat(plugin.SharedPlugin(listing, module), withDefaults(nil, listing), []outdir.File{readme}))
	return d.stageFolder(listing.Name, files, now, before)
}
