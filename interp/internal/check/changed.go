package check

import (
	"slices"

	"github.com/modctl/modctl/interp/internal/filter"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
)

// changed checks a hook with that filter, and adds the files to the type of its result.
func (c *checker) changed(h *Hook, result lang.Type) lang.Type {
	if !h.Has(filter.Changed) {
		return result
	}
	if h.Node.Get("do") != nil {
		pos := h.Node.KeyPos("do")
		d := c.Problems.Errorf(pos, checks.MisplacedKey, "what a call has changed is known only once it has run, so the steps of changed go in after").
			Hintf("To act before the call on the files that it names, use writes.")
		if h.Node.Get("after") == nil {
			d.Replace(pos, "do", "after").Guess()
		}
	}
	if slices.ContainsFunc(h.Events, func(event *lang.Event) bool { return event != lang.ToolCall && event.Is(lang.AboutTool) }) {
		c.Problems.Errorf(h.Node.KeyPos("changed"), checks.MisplacedKey, "changed works only on tool.call").Hintf("Remove on.")
	}
	c.reads("result.ran")
	c.can("look at which files change", "")
	return result.Or(lang.ObjectOf(lang.ChangedFilesField))
}
