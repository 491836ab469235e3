// Package enginetest is a host that tests steer one message at a time.
package enginetest

import (
	"flag"
	"fmt"
	"log"
	"slices"
	"testing"
	"time"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec"
)

// Main runs a package's tests with a fixed seed for its property tests.
// "-rapid.seed=0" on the command line picks a new one.
func Main(m *testing.M) (code int) {
	if flag.Lookup("rapid.seed") != nil {
		_ = flag.Set("rapid.seed", "1") // Both flags exist.
		_ = flag.Set("rapid.nofailfile", "true")
	}
	return m.Run()
}

// Zone returns a time zone by its name.
func Zone(name string) *time.Location {
	zone, err := time.LoadLocation(name)
	if err != nil {
		panic(err)
	}
	return zone
}

// node is set while the tests run on compiled mods.
var node *Node

// MainOnBoth is Main, and then runs the tests again with each Host on compiled JavaScript.
func MainOnBoth(m *testing.M) {
	if Main(m) != 0 || flag.Lookup("test.bench").Value.String()+flag.Lookup("test.fuzz").Value.String() != "" {
		return
	}
	var err error
	if node, err = StartNode(); err != nil {
		log.Fatalf("compiled mods are tested under Node.js: %v", err)
	}
	fmt.Println("On compiled JavaScript:")
	m.Run()
	_ = node.Close() // A test has said what went wrong.
}

// OnlyOnGo skips a test in the second run of MainOnBoth.
func OnlyOnGo(t *testing.T) {
	t.Helper()
	if node != nil {
		t.Skip("it is for the Go engine")
	}
}

// T is what a Host needs of a test.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A Host shows toasts and writes rows by itself, and leaves all else to the test.
type Host struct {
	// Now is its clock, in milliseconds.
	Now          int64
	Toasts, Rows []string
	Verdicts     map[int]protocol.Verdict
	Contexts     map[int][]string
	// Learnt goes with the next Load.
	Learnt string
	Kept   map[string]string
	// Folders are the session's, after In.
	Folders map[string]any
	// Requests have been neither taken nor abandoned.
	Requests []protocol.Request

	t      T
	driver host.Driver
}

// New loads a manifest, as mod.yaml of the mod "test".
func New(t T, manifest string, options map[string]any, more ...*lang.Action) *Host {
	t.Helper()
	h := &Host{t: t, Verdicts: map[int]protocol.Verdict{}, Contexts: map[int][]string{}, Kept: map[string]string{}}
	h.driver = host.Driver{
		Actions: append(actions.All(), more...), Now: func() time.Time { return time.UnixMilli(h.Now) },
		OnDone: func(done protocol.Done) { h.Verdicts[done.Event], h.Contexts[done.Event] = done.Verdict, done.Context },
	}
	if node != nil && more == nil {
		h.driver.NewEngine = node.NewEngine
	}
	for _, op := range spec.Ops {
		h.driver.Handlers = append(h.driver.Handlers, host.Each(h.leave, op.Op)...)
	}
	h.handle(
		host.Do(func(op protocol.Toast) { h.Toasts = append(h.Toasts, op.Text) }),
		host.Do(func(op protocol.Record) { h.Rows = append(h.Rows, op.Row) }),
		host.Give(func(protocol.Session) map[string]any {
			return map[string]any{"id": "s1", "root": "/work/shop", "cwd": "/work/shop/web"}
		}),
	)
	h.Load(manifest, options)
	return h
}

func (h *Host) handle(first ...host.Handler) { h.driver.Handlers = append(first, h.driver.Handlers...) }

func (h *Host) leave(r *host.Request) {
	h.Requests = append(h.Requests, r.Request)
	r.OnAbandon = func() {
		h.Requests = slices.DeleteFunc(h.Requests, func(other protocol.Request) bool { return other.ID == r.ID })
	}
}

// Load starts a new engine, as a reload does.
func (h *Host) Load(manifest string, options map[string]any) {
	h.t.Helper()
	h.Requests, h.driver.Kept = nil, h.Kept
	mod := protocol.Mod{Name: "test", File: "mod.yaml", Source: manifest, Options: options, Learnt: h.Learnt, IsResolved: true}
	h.driver.Start(protocol.Hello{Plugin: "test", Mods: []protocol.Mod{mod}, Zone: Zone("Europe/Athens"), ChecksPrefilters: true})
	h.check()
}

// Send gives the engine a message.
func (h *Host) Send(in protocol.Input) {
	h.t.Helper()
	h.driver.Send(in)
	h.check()
}

func (h *Host) check() {
	h.t.Helper()
	if h.driver.Err != nil {
		h.t.Fatalf("the engine gave up: %v", h.driver.Err)
	}
}

// In makes dir the project and the working folder, on the real disk. Every environment variable is then home.
func (h *Host) In(home, dir string) *Host {
	h.Folders = map[string]any{"cwd": dir, "root": dir, "repo": disk.Repository(dir), "home": home, "configDir": home + "/.claude"}
	h.handle(host.Looking...)
	h.handle(host.Give(func(protocol.Session) map[string]any { return h.Folders }), host.Give(func(protocol.Env) string { return home }))
	return h
}

// Judge gives the verdict on a tool call, which goes well if it gets to run.
func (h *Host) Judge(call map[string]any) protocol.Verdict {
	h.t.Helper()
	id := h.Raise(lang.ToolCall.Name, call)
	if h.Has(protocol.Next{}) {
		h.Answer(h.Take(protocol.Next{}), protocol.Outcome{Ran: true, Result: map[string]any{"result": map[string]any{"stdout": ""}}})
	}
	verdict, ok := h.Verdicts[id]
	if !ok {
		h.t.Fatalf("%v has no verdict; the engine asks %s", call, plainjson.Compact(h.Requests))
	}
	return verdict
}

// Raise sends an event and returns its ID. They count from 1.
func (h *Host) Raise(name string, fields map[string]any) int {
	h.t.Helper()
	defer h.check()
	return h.driver.Raise(protocol.Event{Name: name}, fields).ID
}

// Has reports whether there is a request for an op.
func (h *Host) Has(op protocol.Op) bool { return h.index(op) >= 0 }

func (h *Host) index(op protocol.Op) int {
	return slices.IndexFunc(h.Requests, func(r protocol.Request) bool { return r.Op == op.Op() })
}

// Take removes the oldest request for an op.
func (h *Host) Take(op protocol.Op) protocol.Request {
	h.t.Helper()
	i := h.index(op)
	if i < 0 {
		h.t.Fatalf("the engine did not ask to %s; its requests are %s and its toasts %q", op.Op(), plainjson.Compact(h.Requests), h.Toasts)
	}
	request := h.Requests[i]
	h.Requests = slices.Delete(h.Requests, i, i+1)
	return request
}

// Answer settles a request.
func (h *Host) Answer(request protocol.Request, value any) {
	h.t.Helper()
	h.Send(protocol.Input{Answer: &protocol.Answer{ID: request.ID, Value: []byte(plainjson.Compact(value))}})
}
