package engine

import (
	"slices"

	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// IsOpen implements eval.Host.
func (f *frame) IsOpen(pane string) (bool, error) {
	v, err := f.hook.mod.pane(pane)
	if err != nil {
		return false, err
	}
	var open []string
	err = f.Call(protocol.Panes{}, &open)
	return slices.Contains(open, v.paneID()), err
}

// notePane follows the opening or closing of a pane.
func (e *Engine) notePane(t *task, event *lang.Event, id string) {
	for _, m := range e.mods {
		m.noteChange(plan.PanesRead, "")
	}
	for _, v := range e.viewsIn(id) {
		if event == lang.PaneClosed {
			newFrame(v.hook, runWithoutEvent(t, event)).react(v.OnClose)
		}
	}
}

// takeKey runs the steps for a key, and reports whether there are any.
func (e *Engine) takeKey(t *task, key protocol.Key) bool {
	for _, v := range e.viewsIn(key.Pane) {
		if steps := v.Keys[key.Key]; steps != nil && !key.AtPrompt {
			newFrame(v.hook, runWithoutEvent(t, lang.KeyPress)).react(steps)
			return true
		}
	}
	for _, m := range e.mods {
		for _, h := range m.hooks {
			if key.AtPrompt && h.Offer != nil && h.Offer.Key == key.Key && !h.withdrawn {
				h.runShortcut(t)
				return true
			}
		}
	}
	return false
}

// runShortcut runs a command for its key, and puts its output into the transcript.
func (h *hook) runShortcut(t *task) {
	r := runWithoutEvent(t, lang.KeyPress)
	r.fields["command"], r.fields["args"] = h.Offer.Name, ""
	f := newFrame(h, r)
	if verdict, err := f.steps(h.Do); err != nil {
		f.recover(err, false)
	} else if verdict != nil && verdict.Reason != "" {
		t.Notify(protocol.Print{Text: verdict.Reason})
	}
}
