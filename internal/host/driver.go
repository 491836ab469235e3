// Package host drives the engine for the hosts that are written in Go. Each gives it a table of handlers.
package host

import (
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A Driver hands an engine its messages, and passes each of its requests to a handler.
type Driver struct {
	Actions []*lang.Action
	// NewEngine, if set, gives another than the Go engine.
	NewEngine func() Engine
	Handlers  Handlers
	Now       func() time.Time
	// Kept has the values that outlive an engine.
	Kept map[string]string
	// OnNote is needed only for a Hello with Explain, and OnDone may be nil.
	OnNote func(protocol.Note)
	OnDone func(protocol.Done)
	// Spawn, if set, gets each request's work to do when it likes.
	Spawn func(r *Request, work func())
	// Err is set when the engine has given up, or has asked for an op that has no handler.
	Err error

	engine    Engine
	inbox     []protocol.Input
	isBusy    bool
	lastEvent int
	events    map[int]*Event
	open      map[int]*Request
}

// An Engine is either back end.
type Engine interface {
	Receive(protocol.Input) []protocol.Output
}

// An Event is one that the engine is dealing with.
type Event struct {
	ID int
	// Next is its request for the result beneath, and Done its verdict. Each is nil until it comes.
	Next *Request
	Done *protocol.Done
}

// Start starts a new engine. The requests of an earlier one count as abandoned.
func (d *Driver) Start(hello protocol.Hello) {
	d.Stop()
	d.engine, d.events, d.open = interp.NewEngine(d.Actions), map[int]*Event{}, map[int]*Request{}
	if d.NewEngine != nil {
		d.engine = d.NewEngine()
	}
	hello.Kept = maps.Clone(d.Kept)
	d.Send(protocol.Input{Hello: &hello})
}

// Stop lets the engine's coroutines end. Nobody hears what it says.
func (d *Driver) Stop() {
	if d.engine != nil {
		d.engine.Receive(protocol.Input{Event: &protocol.Event{ID: -1, Name: lang.SessionEnd.Name, Fields: []byte("{}")}})
	}
	for id := range d.open {
		d.abandon(id)
	}
}

// Raise gives an event its ID and its fields, and sends it.
func (d *Driver) Raise(event protocol.Event, fields map[string]any) *Event {
	d.lastEvent++
	raised := &Event{ID: d.lastEvent}
	event.ID, event.Fields, d.events[raised.ID] = raised.ID, []byte(plainjson.Compact(fields)), raised
	d.Send(protocol.Input{Event: &event})
	return raised
}

// Send runs the engine until all of it waits. From inside a handler, it only queues the message.
func (d *Driver) Send(in protocol.Input) {
	d.inbox = append(d.inbox, in)
	if d.isBusy {
		return
	}
	d.isBusy = true
	defer func() { d.isBusy = false }()
	for len(d.inbox) > 0 {
		in, d.inbox = d.inbox[0], d.inbox[1:]
		in.Now = d.Now().UnixMilli()
		for _, out := range d.engine.Receive(in) {
			d.take(out)
		}
	}
}

func (d *Driver) take(out protocol.Output) {
	switch {
	case out.Fatal != "":
		d.Err = errors.Join(d.Err, errors.New(out.Fatal))
	case out.Done != nil:
		d.finish(out.Done)
	case out.Keep != nil && out.Keep.Value == "":
		delete(d.Kept, out.Keep.Key)
	case out.Keep != nil:
		d.Kept[out.Keep.Key] = out.Keep.Value
	case out.Note != nil:
		d.OnNote(*out.Note)
	case out.Request != nil:
		d.perform(&Request{Request: *out.Request, driver: d})
	default:
		d.abandon(out.Abandon)
	}
}

func (d *Driver) finish(done *protocol.Done) {
	if event := d.events[done.Event]; event != nil {
		event.Done = done
		delete(d.events, done.Event)
	}
	if d.OnDone != nil {
		d.OnDone(*done)
	}
}

func (d *Driver) perform(r *Request) {
	if r.ID != 0 {
		d.open[r.ID] = r
	}
	switch handler, ok := d.Handlers.Find(r.Op); {
	case !ok:
		d.Err = errors.Join(d.Err, fmt.Errorf("modctl has a bug: this host does not know the op %s", r.Op))
	case d.Spawn != nil && r.Op != protocol.Next{}.Op():
		d.Spawn(r, func() { handler.run(r) })
	default:
		handler.run(r)
	}
}

func (d *Driver) abandon(id int) {
	if r := d.open[id]; r != nil {
		delete(d.open, id)
		r.isAbandoned = true
		if r.OnAbandon != nil {
			r.OnAbandon()
		}
	}
}

// A Request is one that a handler has been given.
type Request struct {
	protocol.Request
	// OnAbandon, if set, is called when the engine no longer wants an answer.
	OnAbandon func()

	driver      *Driver
	isAbandoned bool
}

// IsAbandoned reports whether the engine no longer wants an answer.
func (r *Request) IsAbandoned() bool { return r.isAbandoned }

// Answer sends a value or an error, if the engine waits for one.
func (r *Request) Answer(value any, err error) {
	if r.driver.open[r.ID] != r {
		return
	}
	delete(r.driver.open, r.ID)
	answer := &protocol.Answer{ID: r.ID}
	if err != nil {
		answer.Error = err.Error()
	} else {
		answer.Value = []byte(plainjson.Compact(value))
	}
	r.driver.Send(protocol.Input{Answer: answer})
}
