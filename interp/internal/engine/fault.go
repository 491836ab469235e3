package engine

import (
	"errors"
	"fmt"
	"strings"

	"github.com/modctl/modctl/interp/internal/eval"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
)

// A fault is a failure at a place in a manifest.
type fault struct {
	pos lang.Pos
	// kind is the action that failed, or "expression".
	kind string
	err  error
}

func (f *fault) Error() string { return f.err.Error() }
func (f *fault) Unwrap() error { return f.err }

// report records a fault and, the first time for its place, shows it. It
// returns what was or would have been shown.
func (f *frame) report(t lang.Task, err error, refused bool) string {
	at, ok := errors.AsType[*fault](err)
	if !ok {
		at = &fault{f.hook.Pos, "expression", err}
		if located, ok := errors.AsType[*eval.Error](err); ok {
			at.pos = located.Pos
		}
	}
	m := f.hook.mod
	name := f.hook.ID
	if name == "" {
		name = strings.TrimPrefix(f.run.event.Title(), "a ")
	}
	// The outcomes are the host's words for a hook that threw.
	outcome, kind, effect := "skipped", "hook ", ""
	switch {
	case f.hook.Offer != nil || f.hook.isView:
		outcome, kind = "caught", ""
	case refused:
		outcome, effect = "caught", messages.RefusesUnchecked
	case f.outcome != nil:
		outcome = "kept"
	}
	if t == f.run.task {
		f.run.noteFailure(m, outcome)
	}
	message := m.Mask(fmt.Sprintf(messages.HookFailed, m.Name, m.file, at.pos.Line, kind+name, at, effect))

	f.hook.note(f.run, protocol.Note{Line: at.pos.Line, Fault: m.Mask(at.Error())})
	if m.isFirstTrouble(at.pos) {
		m.showTrouble(t, message)
	} else if f.run.event == lang.Draw {
		return message // A view is drawn many times a second.
	}
	// The cause stays out of the row: it may quote a prompt or a command.
	_ = m.Record(t, "fault", []lang.Arg{ // Its only error is that t was cancelled.
		{Name: "plugin", Value: m.Name},
		{Name: "hookEvent", Value: f.run.event.Name},
		{Name: "outcome", Value: outcome},
		{Name: "reasonKind", Value: at.kind},
		{Name: "hook", Value: name},
		{Name: "line", Value: at.pos.Line},
	})
	return message
}
