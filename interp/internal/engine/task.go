package engine

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A role says who waits for a task, and so what may cancel it.
type role uint8

const (
	// foreground tasks run an event's chain, and end when the host abandons it.
	foreground role = iota
	// background tasks end with the session.
	background
	// cleanUp tasks hold up the end of the session.
	cleanUp
)

// A task is a line of work on a coroutine. It implements lang.Task.
type task struct {
	engine *Engine
	id     int
	role   role
	// event is the host's ID for the event that a foreground task runs.
	event int
	// waited is the sum of its wait steps.
	waited time.Duration

	*coroutine

	// request is the one that the task waits on, or 0.
	request   int
	answer    *protocol.Answer
	cancelled bool
	// awaited is what the task waits for while it is parked.
	awaited func() bool
}

// start schedules work as a new task.
func (e *Engine) start(r role, event int, work func(*task)) *task {
	e.lastID++
	t := &task{engine: e, id: e.lastID, role: r, event: event}
	t.coroutine = newCoroutine(func() {
		defer e.finish(t)
		if !t.cancelled {
			work(t)
		}
	})
	e.tasks[t.id] = t
	e.ready = append(e.ready, t)
	return t
}

// finish retires a task. A panic in a step is that hook's fault and never gets
// here; one that does leaves the engine in doubt, so the host must replace it.
func (e *Engine) finish(t *task) {
	if r := recover(); r != nil {
		e.send(protocol.Output{Fatal: fmt.Sprintf("modctl has a bug: %v", r)})
	}
	delete(e.tasks, t.id)
}

// runReady runs tasks until every one of them waits.
func (e *Engine) runReady() {
	for {
		var t *task
		if len(e.ready) > 0 {
			t, e.ready = e.ready[0], e.ready[1:]
		} else if i := slices.IndexFunc(e.parked, func(t *task) bool { return t.cancelled || t.awaited() }); i >= 0 {
			t = e.parked[i]
			e.parked = slices.Delete(e.parked, i, i+1)
		} else {
			return
		}
		t.resume()
	}
}

func (t *task) Until(holds func() bool) error {
	if !holds() {
		t.park(holds)
	}
	if t.cancelled {
		return lang.ErrCancelled
	}
	return nil
}

// park lets every task that is ready go first, and then waits until holds does.
func (t *task) park(holds func() bool) {
	t.awaited, t.engine.parked = holds, append(t.engine.parked, t)
	t.pause()
}

func (t *task) Call(op protocol.Op, answer any) error {
	if t.cancelled {
		return lang.ErrCancelled
	}
	e := t.engine
	t.request, t.answer = e.ask(t.event, op), nil
	e.waiting[t.request] = t
	t.pause()
	switch {
	case t.cancelled:
		return lang.ErrCancelled
	case t.answer.Error != "":
		return errors.New(t.answer.Error)
	case answer == nil || len(t.answer.Value) == 0:
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(t.answer.Value))
	decoder.UseNumber() // A result that is rewritten must keep its long numbers.
	if err := decoder.Decode(answer); err != nil {
		return fmt.Errorf("the answer to %s makes no sense: %w", op.Op(), err)
	}
	return nil
}

// wake lets a task that waits in Call go on.
func (t *task) wake(answer *protocol.Answer) {
	delete(t.engine.waiting, t.request)
	t.request, t.answer = 0, answer
	t.engine.ready = append(t.engine.ready, t)
}

func (t *task) cancel() {
	t.cancelled = true
	if t.request != 0 {
		t.engine.send(protocol.Output{Abandon: t.request})
		t.wake(nil)
	}
}

func (t *task) Notify(op protocol.Op) {
	t.engine.send(protocol.Output{Request: newRequest(0, t.event, op)})
}

func (t *task) Now() time.Time { return time.UnixMilli(t.engine.now).In(t.engine.zone) }

func (t *task) Go(work func(lang.Task)) (cancel func()) {
	if t.engine.over {
		return func() {}
	}
	return t.engine.start(background, 0, func(t *task) { work(t) }).cancel
}

func (t *task) CleanUp(work func(lang.Task)) (cancel func()) {
	return t.engine.start(cleanUp, 0, func(t *task) { work(t) }).cancel
}

// awaitCleanUp returns once no clean-up task is left, not even of the tasks that were just cancelled.
func (t *task) awaitCleanUp() {
	t.park(func() bool { return len(t.engine.tasksWith(cleanUp)) == 0 })
}
