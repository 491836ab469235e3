package compile

import (
	"cmp"
	"slices"

	"github.com/modctl/modctl/interp/lang"
)

// uses notes a lang.Use for the hook that is being compiled.
func (c *compiler) uses(name string, pos lang.Pos) {
	if c.scope.Checked {
		return
	}
	hook := len(c.mod.Hooks)
	if c.inViews {
		hook = -1
	}
	c.mod.Uses = append(c.mod.Uses, lang.Use{Name: name, Pos: pos, Hook: hook})
}

// tidyUses drops the repeats that come from compiling a loop again.
func (c *compiler) tidyUses() {
	slices.SortFunc(c.mod.Uses, func(a, b lang.Use) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Hook, b.Hook), cmp.Compare(a.Name, b.Name))
	})
	c.mod.Uses = slices.Compact(c.mod.Uses)
}
