package marketplace

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/sys/git"
	"github.com/modctl/modctl/internal/text/prose"
)

// Tag is the name by which Claude Code finds this version in a repository.
func (r Release) Tag() string { return r.Name + "--v" + r.Version }

func (d *Draft) dir() string {
	dir, _ := d.batch.Path(".") // It fails only for a link beneath the root.
	return dir
}

// InRepository reports whether the marketplace lies in a git work tree.
func (d *Draft) InRepository(ctx context.Context) bool {
	_, err := git.Run(ctx, d.dir(), "rev-parse", "--show-toplevel")
	return err == nil
}

// Ignored lists the files that a plain "git add" would leave out.
func (d *Draft) Ignored(ctx context.Context) []string {
	out, _ := git.Run(ctx, d.dir(), append([]string{"check-ignore", "--"}, d.Paths...)...) // It fails when there are none.
	return strings.FieldsFunc(out, func(r rune) bool { return r == '\n' })
}

func (d *Draft) isTagged(ctx context.Context, r Release) bool {
	_, err := git.Run(ctx, d.dir(), "rev-parse", "--verify", "--quiet", "refs/tags/"+r.Tag())
	return err == nil
}

// CheckTags says why Tag would fail, while nothing has been written yet.
func (d *Draft) CheckTags(ctx context.Context) error {
	if _, err := exec.LookPath("git"); err != nil {
		return fmt.Errorf("--tag needs git: %w", err)
	}
	if !d.InRepository(ctx) {
		return fmt.Errorf(`--tag needs a git repository; make one with "git init %s"`, prose.ShellWord(d.request.Dir))
	}
	if _, err := git.Run(ctx, d.dir(), "var", "GIT_COMMITTER_IDENT"); err != nil {
		return errors.New(`git does not know who you are; tell it with "git config --global user.name NAME", and likewise user.email`)
	}
	for _, r := range d.Releases {
		if r.Version != r.Previous && d.isTagged(ctx, r) {
			return fmt.Errorf("the tag %s is there already, for other content; raise the version", r.Tag())
		}
	}
	return nil
}

// Tag commits modctl's files and nothing else, and tags each version. It returns the new tags.
func (d *Draft) Tag(ctx context.Context) (tags []string, err error) {
	top, err := git.Run(ctx, d.dir(), "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	var paths, versions []string
	for _, path := range d.Paths {
		paths = append(paths, filepath.Join(d.dir(), path))
		// An earlier publish that was never committed may have removed files too.
		if plugin, ok := strings.CutSuffix(path, "/"+receipt.FileName); ok {
			gone, _ := git.Run(ctx, d.dir(), "ls-files", "--deleted", "-z", "--", plugin) // The commit fails likewise.
			for _, file := range strings.FieldsFunc(gone, isNUL) {
				paths = append(paths, filepath.Join(d.dir(), file))
			}
		}
	}
	for _, r := range d.Releases {
		if !d.isTagged(ctx, r) {
			tags, versions = append(tags, r.Tag()), append(versions, r.Name+" "+r.Version)
		}
		if source := disk.RealPath(r.Bumped); r.Bumped != "" && disk.Within(top, source) {
			paths = append(paths, source)
		}
	}
	message := "Publish " + prose.And(versions)
	switch withdrawn := prose.And(d.request.Withdraw); {
	case len(versions) == 0 && withdrawn == "":
		message = "Update the marketplace"
	case len(versions) == 0:
		message = "Withdraw " + withdrawn
	case withdrawn != "":
		message += ", and withdraw " + withdrawn
	}
	if err := commit(ctx, top, paths, message); err != nil {
		return nil, err
	}
	for i, tag := range tags {
		if _, err := git.Run(ctx, top, "tag", "--annotate", "--message", versions[i], tag); err != nil {
			return tags[:i], err
		}
	}
	return tags, nil
}

func isNUL(r rune) bool { return r == 0 }

// commit commits these paths, even if .gitignore names them, and leaves alone whatever else has been staged.
func commit(ctx context.Context, top string, paths []string, message string) error {
	run := func(command []string, paths []string) (string, error) {
		return git.Run(ctx, top, slices.Concat([]string{"--literal-pathspecs"}, command, []string{"--"}, paths)...)
	}
	if _, err := run([]string{"update-index", "--add", "--remove"}, paths); err != nil {
		return err
	}
	changed, err := run([]string{"diff", "--cached", "--name-only", "--no-renames", "-z"}, paths)
	if err == nil && changed != "" {
		_, err = run([]string{"commit", "--quiet", "--only", "--message", message}, strings.FieldsFunc(changed, isNUL))
	}
	return err
}
