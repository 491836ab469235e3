package engine

import (
	"slices"

	"github.com/modctl/modctl/interp/lang"
)

// maxWaitingBytes bounds what waits for the next prompt. The oldest gives way.
const maxWaitingBytes = 256 << 10

// notes are what a mod has to tell Claude when the chance comes.
type notes struct {
	// opening starts every conversation, and waiting goes with the next prompt.
	opening, waiting []string
}

// Tell implements lang.Scene.
func (f *frame) Tell(text string) {
	n := &f.hook.mod.notes
	if f.task == f.run.task && f.run.event.Is(lang.TakesContext) {
		f.run.changes.Context = append(f.run.changes.Context, text)
		return
	}
	// It waits as well, for a conversation that has been opened already.
	if f.run.event.Name == "session.start" && !f.streaming && !slices.Contains(n.opening, text) {
		n.opening = append(n.opening, text)
	}
	n.waiting = append(slices.DeleteFunc(n.waiting, func(old string) bool { return old == text }), text)
	size := 0
	for i, note := range slices.Backward(n.waiting) {
		if size += len(note); size > maxWaitingBytes && i < len(n.waiting)-1 {
			n.waiting = n.waiting[i+1:]
			break
		}
	}
}

func (n *notes) deliverNotes(r *run) {
	switch r.event.Name {
	case "prompt.context":
		r.changes.Context = append(r.changes.Context, n.opening...)
		n.waiting = slices.DeleteFunc(n.waiting, func(note string) bool { return slices.Contains(n.opening, note) })
	case "prompt.submit":
		r.changes.Context, n.waiting = append(r.changes.Context, n.waiting...), nil
	}
}
