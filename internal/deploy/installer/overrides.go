package installer

import (
	"fmt"
	"slices"

	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/protocol"
)

func (in *Installer) override(place install.Place, mods []*modfile.Mod, takeovers map[*modfile.Mod]takeover) error {
	for _, id := range in.Without {
		at := slices.IndexFunc(mods, func(mod *modfile.Mod) bool { return mod.HasHook(id) })
		if err := mods[max(at, 0)].CheckHookID(id); err != nil {
			return err
		}
	}
	if in.Mode != "" && !slices.ContainsFunc(mods, (*modfile.Mod).IsGuard) {
		return fmt.Errorf("%s would stop and change nothing in either mode; leave out --mode", prose.And(modfile.Names(mods)))
	}
	for _, mod := range mods {
		o := in.withFlags(in.kept(place.Receipt(mod.Manifest.Name), mod))
		o.Without, o.WarnOnly = slices.Concat(o.Without, takeovers[mod].without), slices.Concat(o.WarnOnly, takeovers[mod].warnOnly)
		o.Without = slices.DeleteFunc(o.Without, func(id string) bool { return !mod.HasHook(id) })
		if in.Mode != "" {
			o.WarnOnly = nil
		}
		if o.Mode == modfile.AsWritten || !mod.IsGuard() {
			o.Mode = ""
		}
		if o.Mode == "" && len(o.Without)+len(o.WarnOnly) == 0 {
			continue
		}
		if err := mod.Override(o); err != nil {
			return err
		}
	}
	return nil
}

// withFlags applies what the command says to what was said before.
func (in *Installer) withFlags(o protocol.Overrides) protocol.Overrides {
	if in.RestoresRules {
		o.Without = nil
	}
	for _, id := range in.Without {
		if !slices.Contains(o.Without, id) {
			o.Without = append(slices.Clip(o.Without), id)
		}
	}
	if in.Mode != "" {
		o.Mode, o.WarnOnly = in.Mode, nil
	}
	return o
}

// kept gives the overrides of an earlier install that still apply, and says which do not.
func (in *Installer) kept(before *receipt.Receipt, mod *modfile.Mod) protocol.Overrides {
	if before == nil {
		return protocol.Overrides{}
	}
	o := before.Enforcement.Overrides()
	if mod.Manifest.IsLocked && (o.Mode != "" || o.Without != nil) {
		in.Warnf("%s is now locked, so it will run as it is written, whatever --mode and --without said.", mod.Manifest.Name)
		return protocol.Overrides{}
	}
	if gone := slices.DeleteFunc(slices.Clone(o.Without), mod.HasHook); len(gone) > 0 && !in.RestoresRules {
		in.Warnf("%s no longer has %s, which you had left out. If that has only been renamed, it will run.", mod.Manifest.Name, prose.Line(prose.And(gone)))
	}
	return o
}
