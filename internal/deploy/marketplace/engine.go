package marketplace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/sys/outdir"
)

// enginePrefix starts the name of an engine plugin. A marketplace may still hold some, with plugins that depend on them.
const enginePrefix = "modctl-engine-"

// remarkOnEngines names the engine plugins that no mod needs. It removes none, as whoever has not updated yet would lose their guards.
func (d *Draft) remarkOnEngines() {
	var needed []string
	for _, e := range d.index.entries() {
		if e.isInItsFolder() && !slices.ContainsFunc(d.plugins, func(p *staged) bool { return p.Written && p.Name == e.name() }) {
			for _, name := range d.listed(e.name(), "dependencies").Array() {
				needed = append(needed, name.Str)
			}
		}
	}
	for _, e := range d.index.entries() {
		if name := e.name(); strings.HasPrefix(name, enginePrefix) && e.isInItsFolder() && !slices.Contains(needed, name) {
			d.remark("No mod here needs %s any more. Once everybody has updated their mods, delete %s and its entry in %s.", name, folderOf(name), indexPath)
		}
	}
}

// isContentOf reports whether a receipt is for these files. In the receipt of a plugin that uses an engine, the digest
// also covers whether the plugin holds that engine itself.
func isContentOf(r *receipt.Receipt, files []outdir.File) bool {
	form := outdir.File{Path: "/self-contained", Data: fmt.Append(nil, r.Files["hooks/engine.wasm"] != "")}
	return r.Content == receipt.Digest(files) || r.Content == receipt.Digest(append(slices.Clip(files), form))
}
