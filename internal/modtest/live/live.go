package live

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modctl/modctl/internal/modtest/fakeapi"
	"github.com/modctl/modctl/internal/modtest/fakeprog"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/interp/protocol"
)

const (
	// The client is at rest once nothing is known to be under way, and it has given no sign of life for quietTime.
	quietTime = 200 * time.Millisecond
	// patience is how long an expected thing may take, and restLimit a whole move.
	patience    = 10 * time.Second
	restLimit   = time.Minute
	longestWait = time.Minute
	// A mod with a short timer is never quiet. It counts as at rest once nothing has been under way for restlessLimit.
	restlessLimit = 4 * quietTime
	pollInterval  = 10 * time.Millisecond
)

// A client is a real Claude Code. It implements session.Client.
type client struct {
	stage    session.Stage
	ctx      context.Context //nolint:containedctx // It is the life of the process.
	stop     func()
	model    *fakeapi.Server
	standIns *fakeprog.Server
	// gone is closed when the process has ended; only then is stderr read.
	gone     chan struct{}
	stderr   bytes.Buffer
	rowsRead map[string]int
	// plugin is the folder of the mods' plugin.
	plugin string
	// served has the tools of the made-up connectors.
	served []string

	inputMu sync.Mutex
	input   *json.Encoder

	// mu guards the rest, which is what the client's output and the model's requests have shown.
	mu sync.Mutex
	// advice is keyed by the ID of a tool call, and replies by the ID of a request.
	advice   map[string]advice
	replies  map[string]chan reply
	lastSign time.Time
	// pending is set from a move until the client asks the model or is done.
	pending bool
	// awaited is the agent whose request would end that wait, or empty for any.
	awaited session.Agent
	// programsBefore is how many programs had been started before that move.
	programsBefore int
	// raising counts the events that the witness has seen begin but not end.
	raising    int
	asking     []*modelRequest
	dialogs    []controlRequest
	away       bool
	compacting bool
	reloading  bool
	exited     bool
	shell      session.Call
	questions  []controlRequest
	problem    error
}

func (c *client) update(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	c.lastSign = time.Now()
}

// beginMove readies the made-up connectors and programs for a move.
func (c *client) beginMove() error {
	if !slices.Equal(c.served, c.serversTools()) {
		return errors.New("in a live test, a connector's tool must first be made up before the session starts")
	}
	c.update(func() { c.programsBefore = c.stage.Programs.Count() })
	return c.standIns.Install()
}

// beginAwaitedMove is beginMove for a move that keeps the client busy until an agent asks the model or is done.
func (c *client) beginAwaitedMove(who session.Agent) error {
	c.update(func() { c.pending, c.awaited = true, who })
	return c.beginMove()
}

func (c *client) write(message map[string]any) error {
	c.inputMu.Lock()
	defer c.inputMu.Unlock()
	return c.input.Encode(message)
}

func (c *client) control(subtype string) error {
	return c.write(map[string]any{"type": "control_request", "request_id": subtype, "request": map[string]any{"subtype": subtype}})
}

func (c *client) Say(text string) error {
	if strings.HasPrefix(text+" ", "/resume ") {
		return session.ErrOnlySim
	}
	if err := c.beginAwaitedMove(session.Claude); err != nil {
		return err
	}
	if err := c.write(map[string]any{"type": "user", "message": map[string]any{"role": "user", "content": text}}); err != nil {
		return err
	}
	return c.Settle()
}

func (c *client) Respond(who session.Agent, response session.Response) error {
	if err := c.beginAwaitedMove(who); err != nil {
		return err
	}
	if !c.answerModel(who, response) {
		return fmt.Errorf("%s is not waiting for the model", who)
	}
	return c.Settle()
}

func (c *client) Away() { c.update(func() { c.away = true }) }

func (c *client) Decide(approve bool) error {
	var request controlRequest
	c.update(func() { request, c.dialogs = c.dialogs[0], c.dialogs[1:] })
	return errors.Join(c.decide(request, approve), c.Settle())
}

func (c *client) Interrupt() error {
	c.update(func() {
		c.pending, c.awaited = c.pending || c.asker(session.Claude) >= 0, session.Claude
		c.dialogs, c.questions, c.programsBefore = nil, nil, c.stage.Programs.Count()
	})
	return errors.Join(c.control("interrupt"), c.Settle())
}

func (c *client) Exit() error {
	c.update(func() { c.exited = true })
	err := c.standIns.Install()
	c.stop()
	<-c.gone
	return errors.Join(err, c.Settle())
}

func (c *client) Wait(d time.Duration) error {
	if d > longestWait {
		return fmt.Errorf("a live test waits for %s at most: %w", longestWait, session.ErrOnlySim)
	}
	if err := c.standIns.Install(); err != nil {
		return err
	}
	select {
	case <-time.After(d):
	case <-c.gone:
	}
	return c.Settle()
}

func (c *client) Raise(string, map[string]any) error { return session.ErrOnlySim }

func (c *client) Settle() (err error) {
	c.update(func() {}) // The quiet time starts now.
	seen, lastBusy := c.stage.Log.Len(), time.Now()
	rested := c.poll(restLimit, func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		if now := c.stage.Log.Len(); now != seen {
			seen, c.lastSign = now, time.Now()
		}
		err, c.problem = c.problem, nil
		if err != nil {
			return true
		}
		select {
		case <-c.gone:
			if !c.exited {
				err = fmt.Errorf("the agent ended unexpectedly: %s", strings.TrimSpace(c.stderr.String()))
			}
			return err != nil || time.Since(c.lastSign) > quietTime
		default:
			if c.busy() && !c.held() {
				lastBusy = time.Now()
				return false
			}
			hasTimer := c.stage.Pack.AsksFor(protocol.Sleep{}.Op())
			return time.Since(c.lastSign) > quietTime || hasTimer && time.Since(lastBusy) > restlessLimit
		}
	})
	if !rested {
		return fmt.Errorf("the agent was still busy after %s; if it is your own, it may be too old for mods", restLimit)
	}
	return err
}

func (c *client) busy() bool { return c.pending || c.raising > 0 }

// held reports whether only a later step of the script can end the wait.
func (c *client) held() bool {
	return len(c.dialogs)+len(c.questions) > 0 || len(c.stage.Programs.Running("", c.programsBefore)) > 0
}

func (c *client) Eventually(holds func() bool) bool { return c.poll(patience, holds) }

func (c *client) poll(limit time.Duration, holds func() bool) bool {
	for deadline := time.Now().Add(limit); time.Now().Before(deadline); time.Sleep(pollInterval) {
		c.takeRows(c.see)
		if holds() {
			return true
		}
	}
	return false
}

func (c *client) State() session.State {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.exited {
		return session.State{Exited: true}
	}
	return session.State{
		Asking:   map[session.Agent]bool{session.Claude: c.asker(session.Claude) >= 0, session.Subagent: c.asker(session.Subagent) >= 0},
		Held:     c.busy() || len(c.questions) > 0,
		Dialog:   len(c.dialogs) > 0,
		Question: len(c.questions) > 0,
	}
}

func (c *client) Close() {
	c.stop()
	if c.input != nil {
		<-c.gone
	}
	for _, process := range c.stage.Programs.Running("", 0) {
		process.Kill()
	}
	if c.standIns != nil {
		c.standIns.Close()
	}
	if c.model != nil {
		c.model.Close()
	}
}
