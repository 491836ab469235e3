// Package enginetest is a host that tests steer one message at a time.
package enginetest

import (
	"encoding/json"
	"flag"
	"maps"
	"slices"
	"testing"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// Main runs a package's tests with a fixed seed for its property tests.
// "-rapid.seed=0" on the command line picks a new one.
func Main(m *testing.M) {
	if flag.Lookup("rapid.seed") != nil {
		_ = flag.Set("rapid.seed", "1") // Both flags exist.
		_ = flag.Set("rapid.nofailfile", "true")
	}
	m.Run()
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
	// Learnt and Resumes go with the next Load.
	Learnt  string
	Resumes bool
	Kept    map[string]string
	// Folders, if set, are the session's, and make the host look at the real disk by itself.
	Folders map[string]any
	// Requests have been neither taken nor abandoned.
	Requests []protocol.Request

	t       T
	actions []*lang.Action
	engine  *interp.Engine
	events  int
}

// New loads a manifest, as mod.yaml of the mod "test".
func New(t T, manifest string, options map[string]any, more ...*lang.Action) *Host {
	t.Helper()
	h := &Host{t: t, Verdicts: map[int]protocol.Verdict{}, Contexts: map[int][]string{}, Kept: map[string]string{}, actions: append(actions.All(), more...)}
	h.Load(manifest, options)
	return h
}

// Load starts a new engine, as a reload does.
func (h *Host) Load(manifest string, options map[string]any) {
	h.t.Helper()
	h.engine, h.Requests = interp.NewEngine(h.actions), nil
	mod := protocol.Mod{Name: "test", File: "mod.yaml", Source: manifest, Options: options, Learnt: h.Learnt}
	h.Send(protocol.Input{Hello: &protocol.Hello{Version: protocol.Version, Plugin: "test", Kept: maps.Clone(h.Kept), Mods: []protocol.Mod{mod}, UTCOffset: 120, Resumes: h.Resumes}})
}

// Send gives the engine a message.
func (h *Host) Send(in protocol.Input) {
	h.t.Helper()
	in.Now = h.Now
	var answers []func()
	for _, out := range h.engine.Receive(in) {
		var args struct{ Text, Row, Path string }
		if out.Request != nil {
			_ = json.Unmarshal(out.Request.Args, &args) // The engine has just encoded it.
		}
		switch r := out.Request; {
		case out.Fatal != "":
			h.t.Fatalf("the engine gave up: %s", out.Fatal)
		case out.Done != nil:
			h.Verdicts[out.Done.Event], h.Contexts[out.Done.Event] = out.Done.Verdict, out.Done.Context
		case out.Keep != nil:
			h.Kept[out.Keep.Key] = out.Keep.Value
		case r == nil:
			h.Requests = slices.DeleteFunc(h.Requests, func(r protocol.Request) bool { return r.ID == out.Abandon })
		case r.Op == protocol.Toast{}.Op():
			h.Toasts = append(h.Toasts, args.Text)
		case h.Folders != nil && looks[r.Op] != nil:
			answers = append(answers, func() { h.Answer(*r, looks[r.Op](h, args.Path)) })
		case r.Op == protocol.Session{}.Op():
			answers = append(answers, func() { h.Answer(*r, map[string]any{"id": "s1", "root": "/work/shop", "cwd": "/work/shop/web"}) })
		case r.Op == protocol.Record{}.Op():
			h.Rows = append(h.Rows, args.Row)
			answers = append(answers, func() { h.Answer(*r, nil) })
		default:
			h.Requests = append(h.Requests, *r)
		}
	}
	for _, answer := range answers {
		answer()
	}
}

var looks = map[string]func(h *Host, path string) any{
	protocol.Session{}.Op():  func(h *Host, _ string) any { return h.Folders },
	protocol.Env{}.Op():      func(h *Host, _ string) any { return h.Folders["home"] },
	protocol.Stat{}.Op():     func(_ *Host, path string) any { return disk.Stat(path) },
	protocol.List{}.Op():     func(_ *Host, path string) any { return disk.List(path) },
	protocol.ReadFile{}.Op(): func(_ *Host, path string) any { text, _ := disk.Read(path); return text },
}

// In makes dir the project and the working folder, on the real disk. Every environment variable is then home.
func (h *Host) In(home, dir string) *Host {
	h.Folders = map[string]any{"cwd": dir, "root": dir, "repo": disk.Repository(dir), "home": home, "configDir": home + "/.claude"}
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
		h.t.Fatalf("%v has no verdict; the engine asks %s", call, h.encode(h.Requests))
	}
	return verdict
}

// Raise sends an event and returns its ID. They count from 1.
func (h *Host) Raise(name string, fields map[string]any) int {
	h.t.Helper()
	h.events++
	id := h.events
	h.Send(protocol.Input{Event: &protocol.Event{ID: id, Name: name, Fields: h.encode(fields)}})
	return id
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
		h.t.Fatalf("the engine did not ask to %s; its requests are %s and its toasts %q", op.Op(), h.encode(h.Requests), h.Toasts)
	}
	request := h.Requests[i]
	h.Requests = slices.Delete(h.Requests, i, i+1)
	return request
}

// Args decodes a request.
func Args[O protocol.Op](request protocol.Request) (op O) {
	_ = json.Unmarshal(request.Args, &op) // The engine has encoded it.
	return op
}

// Answer settles a request.
func (h *Host) Answer(request protocol.Request, value any) {
	h.t.Helper()
	h.Send(protocol.Input{Answer: &protocol.Answer{ID: request.ID, Value: h.encode(value)}})
}

func (h *Host) encode(value any) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		h.t.Fatalf("%v", err)
	}
	return data
}
