package shell

import (
	"path"
	"slices"
	"strings"
)

// What a push may go to, besides a named branch.
const (
	CurrentBranch = "HEAD"
	EveryBranch   = "*"
)

// Destinations lists the branches that a git push goes to. Any other command concerns the current one.
func (c *Command) Destinations() (branches []string) {
	if c.name != "git" || c.args().leaf.name != "push" {
		return []string{CurrentBranch}
	}
	a := c.args()
	refs := a.operands()
	if len(refs) > 0 && !a.has("--repo") {
		refs = refs[1:]
	}
	switch {
	case a.has("--branches") || a.has("--mirror"):
		return []string{EveryBranch}
	case len(refs) == 0 && !a.has("--tags"):
		return []string{CurrentBranch}
	}
	for _, ref := range refs {
		name := strings.TrimPrefix(ref[strings.LastIndex(ref, ":")+1:], "+")
		switch name = strings.TrimPrefix(strings.TrimPrefix(name, "refs/"), "heads/"); {
		case name == "" || name == "*":
			name = EveryBranch
		case name == "@" || strings.Contains(name, unknowable):
			name = CurrentBranch // A branch that is worked out is nearly always this one.
		}
		branches = append(branches, name)
	}
	return branches
}

// A Checkout puts a work tree on another branch.
type Checkout struct {
	// Branch is empty for a detached HEAD, and "-" for the one before.
	Branch string
	// NewTree is the folder of a work tree that it adds, if it does.
	NewTree string
	// MayBeFile means that it is no checkout of a branch if there is a file of that name.
	MayBeFile bool
}

// Checkout reports what git checkout, git switch or git worktree add does.
func (c *Command) Checkout() (Checkout, bool) {
	if c.program.subcommands == nil || c.isRemote {
		return Checkout{}, false
	}
	a := c.args()
	created, operands := a.values("branch"), a.operands()
	switch {
	case a.leaf.has("worktree") && len(operands) > 0:
		names := slices.Concat(created, operands[1:], []string{path.Base(operands[0])})
		return Checkout{Branch: names[0], NewTree: shown(within(c.workDir(a), operands[0]))}, true
	case !a.leaf.has("checkout"):
	case len(created) > 0:
		return Checkout{Branch: created[0]}, true
	case a.has("--detach"):
		return Checkout{}, true
	case len(operands) == 1 && a.has("--track"):
		return Checkout{Branch: operands[0][strings.Index(operands[0], "/")+1:]}, true
	case len(operands) == 1 && !a.has("--") && !a.has("--patch") && !strings.Contains(operands[0], unknowable):
		return Checkout{Branch: operands[0], MayBeFile: a.leaf.name == "checkout"}, true
	}
	return Checkout{}, false
}
