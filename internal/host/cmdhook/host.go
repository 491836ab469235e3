package cmdhook

import (
	"context"
	"errors"
	"time"

	"github.com/modctl/modctl/internal/host/wire"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/protocol"
)

// A host performs the engine's requests, for as long as the process lives.
type host struct {
	// ctx ends when the client is about to give up on the hook.
	ctx    context.Context
	engine *interp.Engine
	world
	programs
	// kept is the session's, and show tells the person.
	kept map[string]string
	show func(text string)

	lastEvent int
	inbox     []protocol.Input
	// answers come from the requests that take time, which waiting can call off.
	answers chan protocol.Answer
	waiting map[int]context.CancelFunc
	// holds are for background steps, which end before the process does.
	holds map[int]bool
}

// A pause is an event's verdict, or else its request for the result beneath.
type pause struct {
	done *protocol.Done
	// id is the event's, and request that of next.
	id, request int
	next        protocol.Next
}

// raise runs an event until it has a verdict, or needs the result beneath.
func (h *host) raise(event protocol.Event, e fields) (pause, error) {
	h.lastEvent++
	event.ID, event.Fields = h.lastEvent, []byte(plainjson.Compact(e))
	h.inbox = append(h.inbox, protocol.Input{Event: &event})
	return h.await(event.ID)
}

// finish gives a paused event its result, and returns its verdict.
func (h *host) finish(p pause, outcome protocol.Outcome) (*protocol.Done, error) {
	if p.done != nil {
		return p.done, nil
	}
	h.answer(p.request, outcome, nil)
	p, err := h.await(p.id)
	return p.done, err
}

// play runs an event beneath which the client does nothing that a hook could see.
func (h *host) play(event protocol.Event, e, result fields) (*protocol.Done, error) {
	p, err := h.raise(event, e)
	if err != nil {
		return nil, err
	}
	return h.finish(p, protocol.Outcome{Result: result})
}

func (h *host) await(event int) (p pause, err error) {
	p.id = event
	for {
		for len(h.inbox) > 0 {
			in := h.inbox[0]
			h.inbox, in.Now = h.inbox[1:], time.Now().UnixMilli()
			for _, out := range h.engine.Receive(in) {
				if err := h.take(out, &p); err != nil {
					return p, err
				}
			}
		}
		if (p.done != nil || p.request != 0) && len(h.holds) == 0 {
			return p, nil
		}
		if len(h.waiting) == 0 {
			return p, errors.New("modctl has a bug: the engine waits for nothing")
		}
		answer := <-h.answers
		h.callOff(answer.ID)
		h.inbox = append(h.inbox, protocol.Input{Answer: &answer})
	}
}

func (h *host) take(out protocol.Output, p *pause) error {
	switch r := out.Request; {
	case out.Fatal != "":
		return errors.New(out.Fatal)
	case out.Done != nil:
		p.done = out.Done
	case out.Keep != nil && out.Keep.Value == "":
		delete(h.kept, out.Keep.Key)
	case out.Keep != nil:
		h.kept[out.Keep.Key] = out.Keep.Value
	case r == nil:
		h.callOff(out.Abandon)
	case r.Op == protocol.Next{}.Op():
		p.request, p.next = r.ID, wire.Args[protocol.Next](r)
	default:
		h.perform(r)
	}
	return nil
}

func (h *host) callOff(request int) {
	if cancel := h.waiting[request]; cancel != nil {
		cancel()
	}
	delete(h.waiting, request)
	delete(h.holds, request)
}

func answerOf(request int, value any, err error) protocol.Answer {
	if err != nil {
		return protocol.Answer{ID: request, Error: err.Error()}
	}
	return protocol.Answer{ID: request, Value: []byte(plainjson.Compact(value))}
}

func (h *host) answer(request int, value any, err error) {
	if request != 0 {
		h.inbox = append(h.inbox, protocol.Input{Answer: new(answerOf(request, value, err))})
	}
}

// later answers a request that takes time. When time is up, work must fail with the context's cause.
func (h *host) later(r *protocol.Request, work func(context.Context) (any, error)) {
	ctx, cancel := context.WithCancel(h.ctx)
	h.waiting[r.ID] = cancel
	go func() {
		value, err := work(ctx)
		h.answers <- answerOf(r.ID, value, err)
	}()
}
