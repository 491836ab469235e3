package session

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modctl/modctl/interp/protocol"
)

// A World is what lies outside the client and outlasts a session, apart from programs.
type World struct {
	// Only the simulator uses Cost (in dollars), Limits (in percent) and Store, so they need no lock.
	Cost   float64
	Limits map[string]float64
	Store  map[string]protocol.Stored
	// Now is the simulator's clock as the last session has left it, and is zero before that.
	Now time.Time
	// Conversations has those that the simulator has begun, the one that was left last at the end.
	Conversations []*Conversation

	log        *Log
	smallModel atomic.Pointer[string]
	mu         sync.Mutex
	// addresses are in the order given, and a later one wins.
	addresses []address
	tools     map[string]ToolAnswer
}

// A Conversation is what /resume brings back.
type Conversation struct {
	ID       string
	Cost     float64
	Messages []map[string]any
	Store    map[string]protocol.Stored
}

// NewConversation begins one.
func (w *World) NewConversation() *Conversation {
	c := &Conversation{ID: fmt.Sprint("session-", len(w.Conversations)+1), Store: map[string]protocol.Stored{}}
	w.Conversations = append(w.Conversations, c)
	return c
}

type address struct {
	prefix string
	// response is nil for a server that is down.
	response *protocol.WholeResponse
}

// NewWorld returns a world in which nothing answers.
func NewWorld(log *Log) *World {
	return &World{log: log, Store: map[string]protocol.Stored{}, tools: map[string]ToolAnswer{}, Limits: map[string]float64{}}
}

// Serve makes the addresses that start with prefix answer, or with nil be down.
func (w *World) Serve(prefix string, response *protocol.WholeResponse) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.addresses = append(w.addresses, address{prefix, response})
}

// Fetch returns nil when nothing answers.
func (w *World) Fetch(request protocol.Fetch) *protocol.WholeResponse {
	w.mu.Lock()
	defer w.mu.Unlock()
	details := map[string]string{"method": request.Method, "body": request.Body}
	maps.Copy(details, request.Headers)
	w.log.Add(Happening{Kind: Fetched, Text: request.Method + " " + request.URL, Details: details})
	for _, a := range slices.Backward(w.addresses) {
		if strings.HasPrefix(request.URL, a.prefix) {
			return a.response
		}
	}
	w.log.Add(Happening{Kind: Note, Text: fmt.Sprintf("(It counts as down. To make it answer, write: address %s answers)", request.URL)})
	return nil
}

// SetSmallModel says what the small model answers from now on.
func (w *World) SetSmallModel(text string) { w.smallModel.Store(&text) }

// AskSmallModel reports false when the test has given it no answer.
func (w *World) AskSmallModel(prompt string) (string, bool) {
	w.log.Add(Happening{Kind: Consulted, Text: prompt})
	if text := w.smallModel.Load(); text != nil {
		return *text, true
	}
	return "", false
}
