package lint

import (
	"slices"

	"github.com/modctl/modctl/interp/internal/check"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { registerFinal(each(hooks, readOnly)) }

// readOnly warns of a test of e.isReadOnly on the event that does not tell it.
func readOnly(p pass, h *check.Hook) {
	if h.Reads["e.isReadOnly"] && slices.Contains(h.Events, lang.ToolCall) {
		pos, _ := p.readAt(h, "e.isReadOnly")
		p.Warnf(pos, checks.Loophole, "e.isReadOnly is never true on tool.call").Hint = check.ExplainReadOnly
	}
}
