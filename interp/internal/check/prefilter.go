package check

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/filter"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/lang"
)

// prefilterOf derives one from a runs filter. It holds whatever the options are.
func prefilterOf(runs plan.Filter) lang.Prefilter {
	var patterns []*shell.Pattern
	for _, item := range runs.Items {
		p, err := shell.Compile(knownStart(item))
		if err != nil {
			return nil
		}
		patterns = append(patterns, p)
	}
	return shell.PrefilterOf(patterns)
}

// knownStart gives the whole words of a pattern that stand before anything is filled in.
func knownStart(item plan.Template) string {
	if item.Constant() {
		return item.Literal()
	}
	return item[0].Text[:max(strings.LastIndexByte(item[0].Text, ' '), 0)]
}

// skippableHooks lists those that a command hook need not even load for most events.
func (c *checker) skippableHooks() (skippable []lang.SkippableHook) {
	if c.Plan.Metrics { // Those count every call.
		return nil
	}
	// Other hooks take a type from what one sets, and may name a program that it starts.
	isNeeded, onLine := map[int]bool{}, map[int]int{}
	for _, use := range c.Plan.Uses {
		isNeeded[use.Hook] = isNeeded[use.Hook] || strings.HasPrefix(use.Name, "set ") || use.Name == "spawn"
	}
	for _, h := range c.Plan.Chain {
		onLine[h.Pos.Line]++
	}
	for _, h := range c.Hooks {
		isPlain := h.Offer == nil && h.Key == "" && h.After == nil && slices.Equal(h.Events, []*lang.Event{lang.ToolCall})
		if isPlain && !isNeeded[h.Index] && onLine[h.Pos.Line] == 1 {
			skippable = append(skippable, lang.SkippableHook{Line: h.Pos.Line, Tools: filter.ToolPattern(h.Tools.Matcher), Prefilter: h.Prefilter})
		}
	}
	return skippable
}
