package check

import (
	"cmp"
	"slices"

	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// lowerMask gives a hook that masks a first step, which keeps masks from being written back, and has it keep back a result that it cannot mask.
func (c *checker) lowerMask(h *Hook) {
	if s := h.maskStep; s != nil {
		h.Do = slices.Insert(h.Do, 0, &plan.Step{Pos: s.Pos, Action: s.Action})
		h.Masks, h.OnError = true, cmp.Or(h.OnError, plan.DenyOnError)
	}
}

// addMaskHooks gives each hook that always masks a second one. What a background program prints comes as a prompt, and a file as an attachment.
func (c *checker) addMaskHooks() {
	for _, h := range c.Hooks {
		s := h.maskStep
		if !slices.Contains(h.After, s) || !s.IsEmpty() || s.Loop != nil || !h.IsEmpty() || h.OtherFilters() != nil {
			continue
		}
		second := &plan.Hook{Hook: lang.Hook{Pos: h.Pos, ID: h.ID, Warns: h.Warns, Intervenes: true}, Do: []*plan.Step{s}}
		if h.Tools.MayBeIn(lang.AnyShell) {
			second.Events = append(second.Events, lang.PromptSubmit)
		}
		if h.Tools.MayBeIn(lang.AnyRead) {
			second.Events = append(second.Events, lang.PromptAttachment)
		}
		for _, event := range second.Events {
			c.trigger(lang.Trigger{Event: event.Name})
		}
		c.needs(protocol.Log{})
		c.Plan.Chain = append(c.Plan.Chain, second)
	}
}
