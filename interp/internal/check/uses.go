package check

import (
	"cmp"
	"slices"

	"github.com/modctl/modctl/interp/lang"
)

// noteUse notes a lang.Use for the hook that is being checked.
func (c *checker) noteUse(name string, pos lang.Pos) {
	hook := len(c.Plan.Hooks)
	if !c.inHooks {
		hook = -1
	}
	c.Plan.Uses = append(c.Plan.Uses, lang.Use{Name: name, Pos: pos, Hook: hook})
}

// tidyUses drops the repeats that come from checking a loop again.
func (c *checker) tidyUses() {
	slices.SortFunc(c.Plan.Uses, func(a, b lang.Use) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Hook, b.Hook), cmp.Compare(a.Name, b.Name))
	})
	c.Plan.Uses = slices.Compact(c.Plan.Uses)
}
