package remote

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/sys/git"
	"github.com/modctl/modctl/internal/sys/outdir"
	"github.com/modctl/modctl/internal/text/textfile"
	"github.com/modctl/modctl/interp/spec"
)

// A checkout is a repository's files, in a scratch folder that remove deletes.
type checkout struct {
	// origin has the address without its login.
	origin       modfile.Origin
	scratch, dir string
}

// fetch clones a repository into a new folder inside under, or inside the temporary folder when under is empty.
func fetch(ctx context.Context, a Address, under string) (*checkout, error) {
	scratch, err := os.MkdirTemp(under, "modctl-fetch-")
	if err != nil {
		return nil, err
	}
	// The clone is named after the repository, since a mod without a name takes that of its folder.
	name := cmp.Or(spec.Slug(strings.TrimSuffix(path.Base(strings.ReplaceAll(a.URL, ":", "/")), ".git")), "mods")
	c := &checkout{origin: modfile.Origin{Address: WithoutPassword(a.URL), Ref: a.Ref}, scratch: scratch, dir: filepath.Join(scratch, name)}
	if err := c.clone(ctx, a, name); err != nil {
		c.remove()
		return nil, fmt.Errorf("cannot fetch %s: %s", c.origin, WithoutPassword(err.Error()))
	}
	return c, nil
}

func (c *checkout) clone(ctx context.Context, a Address, name string) (err error) {
	// Symbolic links become plain files, so that none can lead to the person's own files.
	if _, err := git.Run(ctx, c.scratch, "clone", "--quiet", "--no-checkout", "--origin", "origin",
		"--config", "core.symlinks=false", "--config", "core.autocrlf=false", "--", a.URL, name); err != nil {
		return err
	}
	for _, ref := range []string{"refs/remotes/origin/" + cmp.Or(a.Ref, "HEAD"), cmp.Or(a.Ref, "HEAD")} {
		if c.origin.Commit, err = git.Run(ctx, c.dir, "rev-parse", "--verify", "--quiet", ref+"^{commit}"); err == nil {
			_, err = git.Run(ctx, c.dir, "checkout", "--quiet", "--detach", c.origin.Commit)
			return err
		}
	}
	if a.Ref == "" {
		return errors.New("its main branch has no commit; name another after an @")
	}
	return fmt.Errorf("it has no branch, tag or commit %s", a.Ref)
}

func (c *checkout) remove() { _ = os.RemoveAll(c.scratch) } // What is left lies in the temporary folder.

// tidy takes the scratch folder out of the paths in a message.
func (c *checkout) tidy(text string) string {
	return strings.ReplaceAll(text, c.scratch+string(filepath.Separator), "")
}

// ErrGone is for a mod that a repository does not have.
var ErrGone = errors.New("has no mod")

// mods returns the mod of a name. Without a name, it returns all but those that another one uses.
func (c *checkout) mods(name string) ([]*modfile.Mod, error) {
	all, err := c.load()
	if err != nil {
		return nil, errors.New(c.tidy(err.Error()))
	}
	wanted := slices.DeleteFunc(slices.Clone(all), func(mod *modfile.Mod) bool {
		if name == "" {
			return slices.ContainsFunc(all, func(other *modfile.Mod) bool { return other.Uses(mod) })
		}
		return mod.Name() != name
	})
	if len(wanted) == 0 {
		return nil, fmt.Errorf("%s %w %s", c.origin, ErrGone, cmp.Or(name, "in it"))
	}
	return wanted, nil
}

// load reads the published mods of a marketplace, since those are the ones that its keeper has approved.
// Of any other repository, it reads the sources.
func (c *checkout) load() (mods []*modfile.Mod, err error) {
	var files []string
	receipts, _ := fs.Glob(os.DirFS(c.dir), "plugins/*/"+outdir.Receipt) // The pattern is valid.
	for _, receipt := range receipts {
		found, _ := modfile.Find(filepath.Join(c.dir, path.Dir(receipt), "mod")) // A plugin without a mod in it is skipped.
		files = append(files, found...)
	}
	if !disk.Exists(filepath.Join(c.dir, ".claude-plugin", "marketplace.json")) || len(receipts) == 0 && !c.wasPublishedTo() {
		if files, err = modfile.Find(c.dir); errors.Is(err, modfile.ErrNoMod) {
			return nil, nil
		}
	}
	for _, file := range files {
		mod, loadErr := modfile.Loader{Root: c.dir}.Load(file)
		err = errors.Join(err, loadErr)
		if loadErr == nil {
			mod.Origin, mods = c.origin, append(mods, mod)
		}
	}
	return mods, err
}

// wasPublishedTo tells a marketplace whose last mod is withdrawn from one that modctl has never kept.
func (c *checkout) wasPublishedTo() bool {
	readme, _ := textfile.ReadFile(filepath.Join(c.dir, "README.md")) // It may have none.
	return bytes.Contains(readme, []byte("<!-- modctl: start"))
}
