package cmdhook

import (
	"context"
	"errors"

	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/interp/protocol"
)

// A runner drives the engine in real time, for as long as the process lives.
type runner struct {
	// ctx ends when the client is about to give up on the hook.
	ctx    context.Context
	driver host.Driver
	world
	programs
	// show tells the person.
	show func(text string)

	// finished gives the answers to the requests that take time, of which pending are still to come.
	finished chan func()
	pending  int
	// holds counts the background steps, which end before the process does.
	holds int
}

// raise runs an event until it has a verdict, or needs the result beneath.
func (r *runner) raise(event protocol.Event, e fields) (*host.Event, error) {
	raised := r.driver.Raise(event, e)
	return raised, r.await(func() bool { return raised.Done != nil || raised.Next != nil })
}

// finish gives an event its result if it waits for one, and returns its verdict.
func (r *runner) finish(raised *host.Event, outcome protocol.Outcome) (*protocol.Done, error) {
	if raised.Done == nil {
		raised.Next.Answer(outcome, nil)
	}
	err := r.await(func() bool { return raised.Done != nil })
	return raised.Done, err
}

// play runs an event beneath which the client does nothing that a hook could see.
func (r *runner) play(event protocol.Event, e, result fields) (*protocol.Done, error) {
	raised, err := r.raise(event, e)
	if err != nil {
		return nil, err
	}
	return r.finish(raised, protocol.Outcome{Result: result})
}

func (r *runner) await(ready func() bool) error {
	for r.driver.Err == nil && (!ready() || r.holds > 0) {
		if r.pending == 0 {
			return errors.New("modctl has a bug: the engine waits for nothing")
		}
		r.pending--
		(<-r.finished)()
	}
	return r.driver.Err
}

// later answers a request that takes time. When time is up, work must fail with the context's cause.
func (r *runner) later(request *host.Request, work func(context.Context) (any, error)) {
	ctx, cancel := context.WithCancel(r.ctx)
	request.OnAbandon = cancel
	r.pending++
	go func() {
		defer cancel()
		value, err := work(ctx)
		r.finished <- func() { request.Answer(value, err) }
	}()
}
