package host

import (
	"encoding/json"
	"slices"

	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec"
)

// A Handler deals with one op.
type Handler struct {
	op  string
	run func(*Request)
	// IsDeclined means that the host has no means for it.
	IsDeclined bool
}

// Handlers are those of a host. Of several for one op, the first counts.
type Handlers []Handler

// Find returns the one for an op.
func (hs Handlers) Find(op string) (Handler, bool) {
	if i := slices.IndexFunc(hs, func(h Handler) bool { return h.op == op }); i >= 0 {
		return hs[i], true
	}
	return Handler{}, false
}

// Missing names the ops that are neither handled nor declined.
func (hs Handlers) Missing() (names []string) {
	for _, op := range spec.Ops {
		if _, ok := hs.Find(op.Name()); !ok {
			names = append(names, op.Name())
		}
	}
	return names
}

// Defer makes a handler that answers when it likes, or never.
func Defer[O protocol.Op](handle func(O, *Request)) Handler {
	var op O
	return Handler{op: op.Op(), run: func(r *Request) { handle(Args[O](r.Request), r) }}
}

// Handle makes a handler that answers with what it returns.
func Handle[O protocol.Op](handle func(O) (any, error)) Handler {
	return Defer(func(op O, r *Request) { r.Answer(handle(op)) })
}

// Give makes a handler that cannot fail.
func Give[O protocol.Op, V any](handle func(O) V) Handler {
	return Handle(func(op O) (any, error) { return handle(op), nil })
}

// Do makes a handler that gives no value.
func Do[O protocol.Op](handle func(O)) Handler {
	return Give(func(op O) any { handle(op); return nil })
}

// Each makes the same handler for several ops.
func Each(handle func(*Request), ops ...protocol.Op) (all Handlers) {
	for _, op := range ops {
		all = append(all, Handler{op: op.Op(), run: handle})
	}
	return all
}

// Decline makes handlers that fail with an error.
func Decline(err error, ops ...protocol.Op) Handlers {
	all := Each(func(r *Request) { r.Answer(nil, err) }, ops...)
	for i := range all {
		all[i].IsDeclined = true
	}
	return all
}

// PlainOps are those that only put text before the person.
func PlainOps() (ops []protocol.Op) {
	for _, op := range spec.Ops {
		if op.Call != "" {
			ops = append(ops, op.Op)
		}
	}
	return ops
}

// Pause handles the op Next, by which an event asks for its result. It stores the request in Event.Next, for the host to answer once the tool has run.
var Pause = Defer(func(_ protocol.Next, r *Request) { r.driver.events[r.Event].Next = r })

// Args reads those of a request.
func Args[O protocol.Op](r protocol.Request) (op O) {
	_ = json.Unmarshal(r.Args, &op) // The engine has just encoded it.
	return op
}
