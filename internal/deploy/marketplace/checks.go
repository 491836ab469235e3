package marketplace

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/sys/outdir"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
)

var privateKey = lazy.Regexp(`(?m)^-----BEGIN [A-Z ]*PRIVATE KEY-----\s*$`)

// checkFitToShare refuses what plainly is not meant for others' eyes.
func checkFitToShare(mod *modfile.Mod, shipped []outdir.File) error {
	m := mod.Manifest
	if strings.HasPrefix(m.Name, enginePrefix) {
		return fmt.Errorf("names that start with %s are kept for the engine; give %s another", enginePrefix, m.Name)
	}
	for _, member := range mod.Members() {
		for _, option := range member.Manifest.Options {
			if option.Secret && lang.Format(option.Default) != "" {
				return fmt.Errorf("the secret option %s has a default, which everybody could read; remove it from %s", option.Name, filepath.Join(member.Dir, path.Base(member.File)))
			}
		}
	}
	for _, file := range shipped {
		if privateKey().Match(file.Data) {
			return fmt.Errorf("%s holds a private key, and would be published with the mod; move it out of the mod's folder", filepath.Join(filepath.Dir(mod.Path), file.Path))
		}
	}
	return nil
}

// checkApart keeps a mod that ships its folder from shipping the marketplace.
func (d *Draft) checkApart(mod *modfile.Mod) error {
	market := d.dir()
	folder := disk.RealPath(filepath.Dir(mod.Path))
	if disk.Within(folder, market) && mod.Manifest.ReadsField("mod", "dir") {
		return fmt.Errorf("%s ships its whole folder, so the marketplace cannot lie inside that; choose a folder beside it", mod.Manifest.Name)
	}
	if disk.Within(filepath.Join(market, folderOf(mod.Manifest.Name)), folder) {
		return fmt.Errorf("%s lies where its plugin goes; move it out of the marketplace's plugins folder", mod.Path)
	}
	return nil
}
