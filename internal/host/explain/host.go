package explain

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/modctl/modctl/internal/sys/disk"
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

// pretend answers what can be answered without changing anything.
func (h *host) pretend(r *protocol.Request) {
	var args struct {
		Name, Path string
		Choices    []string
	}
	_ = json.Unmarshal(r.Args, &args) // The engine has just encoded it.
	switch r.Op {
	case protocol.Session{}.Op():
		h.answer(r, h.session)
	case protocol.Env{}.Op():
		h.answer(r, os.Getenv(args.Name))
	case protocol.Record{}.Op(), protocol.WriteFile{}.Op(), protocol.Open{}.Op(), protocol.Close{}.Op(),
		protocol.Command{}.Op(), protocol.Tool{}.Op(), protocol.Load{}.Op():
		h.answer(r, nil)
	case protocol.Save{}.Op():
		h.answer(r, true)
	case protocol.Stat{}.Op():
		h.answer(r, disk.Stat(args.Path))
	case protocol.List{}.Op():
		h.answer(r, disk.List(args.Path))
	case protocol.ReadFile{}.Op():
		text, _ := disk.Read(args.Path) // What cannot be read counts as not there.
		h.answer(r, text)
	case protocol.Which{}.Op():
		if path, err := exec.LookPath(args.Name); err == nil {
			h.answer(r, path)
		} else {
			h.answer(r, nil)
		}
	case protocol.Fetch{}.Op():
		h.assume("Nothing is fetched. Each address counts as answering 200, with no text.")
		h.answer(r, protocol.Response{Status: 200})
	case protocol.Model{}.Op():
		h.assume("No model is asked. It counts as giving its first choice, or no text.")
		h.answer(r, append(args.Choices, "")[0])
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
