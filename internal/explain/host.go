package explain

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/modctl/modctl/interp/protocol"
)

// work feeds the engine until all of it waits, and returns the event's Done, or its request for Next.
func (h *host) work(event int) (pause protocol.Output, err error) {
	for len(h.inbox) > 0 {
		in := h.inbox[0]
		h.inbox, in.Now = h.inbox[1:], time.Now().UnixMilli()
		for _, out := range h.engine.Receive(in) {
			switch r := out.Request; {
			case out.Fatal != "":
				return pause, errors.New(out.Fatal)
			case out.Note != nil:
				h.take(*out.Note)
			case out.Done != nil && out.Done.Event == event, r != nil && r.Op == protocol.Next{}.Op():
				pause = out
			case r != nil:
				h.pretend(r)
			}
		}
	}
	if pause.Done == nil && pause.Request == nil {
		return pause, errors.New("modctl has a bug: the event waits for something that explain cannot make up")
	}
	return pause, nil
}

// pretend answers what can be answered without doing anything.
func (h *host) pretend(r *protocol.Request) {
	switch r.Op {
	case protocol.Session{}.Op():
		h.answer(r, h.session)
	case protocol.Env{}.Op():
		var env protocol.Env
		_ = json.Unmarshal(r.Args, &env) // The engine has just encoded it.
		h.answer(r, os.Getenv(env.Name))
	case protocol.Record{}.Op():
		h.answer(r, nil)
	case protocol.Start{}.Op():
		h.assume("No program is run. Each counts as ending well and printing nothing.")
		h.answer(r, protocol.Started{Process: "pretended"})
	case protocol.Read{}.Op():
		h.answer(r, protocol.Piece{Exit: &protocol.Exit{}})
	}
}

func (h *host) answer(r *protocol.Request, value any) {
	data, _ := json.Marshal(value) // It is plain data.
	h.inbox = append(h.inbox, protocol.Input{Answer: &protocol.Answer{ID: r.ID, Value: data}})
}

func (h *host) assume(text string) {
	if !slices.Contains(h.Assumptions, text) {
		h.Assumptions = append(h.Assumptions, text)
	}
}

func (h *host) take(note protocol.Note) {
	hook := &h.Hooks[note.Hook]
	hook.reached = true
	if note.Line == 0 {
		hook.Fired, hook.Why = hook.Fired || note.Runs, append(hook.Why, note.Why...)
		return
	}
	hook.Steps = append(hook.Steps, Step{note.Line, note.Action, note.Runs, note.Why, note.Args, note.Fault})
}
