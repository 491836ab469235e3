package session

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/modctl/modctl/interp/protocol"
)

// A World is what lies outside the client, apart from programs. It outlasts a
// session, and is safe for concurrent use.
type World struct {
	log *Log
	mu  sync.Mutex
	// addresses are in the order given, and a later one wins.
	addresses  []address
	smallModel *string
	cost       float64
	store      map[string]protocol.Stored
}

type address struct {
	prefix string
	// response is nil for a server that is down.
	response *protocol.Response
}

// NewWorld returns one in which nothing answers.
func NewWorld(log *Log) *World { return &World{log: log, store: map[string]protocol.Stored{}} }

func (w *World) locked(work func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	work()
}

// Serve makes the addresses that start with prefix answer, or with nil be down.
func (w *World) Serve(prefix string, response *protocol.Response) {
	w.locked(func() { w.addresses = append(w.addresses, address{prefix, response}) })
}

// Fetch returns nil when nothing answers.
func (w *World) Fetch(request protocol.Fetch) (response *protocol.Response) {
	details := map[string]string{"method": request.Method, "body": request.Body}
	maps.Copy(details, request.Headers)
	w.log.Add(Happening{Kind: Fetched, Text: request.Method + " " + request.URL, Details: details})
	w.locked(func() {
		for _, a := range slices.Backward(w.addresses) {
			if strings.HasPrefix(request.URL, a.prefix) {
				response = a.response
				return
			}
		}
		w.log.Add(Happening{Kind: Note, Text: fmt.Sprintf("(It counts as down. To make it answer, write: address %s answers)", request.URL)})
	})
	return response
}

// SetSmallModel says what the small model answers from now on.
func (w *World) SetSmallModel(text string) { w.locked(func() { w.smallModel = &text }) }

// AskSmallModel reports false when the test has given it no answer.
func (w *World) AskSmallModel(prompt string) (text string, ok bool) {
	w.log.Add(Happening{Kind: Consulted, Text: prompt})
	w.locked(func() {
		if ok = w.smallModel != nil; ok {
			text = *w.smallModel
		}
	})
	return text, ok
}

// SetCost and Cost are for the simulator. The real client works its cost out from the tokens.
func (w *World) SetCost(usd float64) { w.locked(func() { w.cost = usd }) }

// Cost is in dollars.
func (w *World) Cost() (usd float64) {
	w.locked(func() { usd = w.cost })
	return usd
}

// Load reads the simulator's store.
func (w *World) Load(key string) (stored protocol.Stored) {
	w.locked(func() { stored = w.store[key] })
	return stored
}

// Save writes to it, unless the key has moved on.
func (w *World) Save(op protocol.Save) (written bool) {
	w.locked(func() {
		if written = w.store[op.Key].Version == op.Version; written {
			w.store[op.Key] = protocol.Stored{Value: op.Value, Version: op.Version + 1}
		}
	})
	return written
}
