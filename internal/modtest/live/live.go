package live

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/modctl/modctl/internal/modtest/fakeapi"
	"github.com/modctl/modctl/internal/modtest/fakeprog"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/interp/protocol"
)

const (
	// quietTime without a sign of life, with nothing known to be under way, is rest.
	quietTime = 200 * time.Millisecond
	// patience is how long an expected thing may take, and restLimit a whole move.
	patience    = 10 * time.Second
	restLimit   = time.Minute
	longestWait = time.Minute
	// restlessLimit ends the wait for quiet once nothing is under way, as a short timer never leaves any.
	restlessLimit = 4 * quietTime
	pollInterval  = 10 * time.Millisecond
)

// A Client is a real Claude Code. It implements session.Client.
type Client struct {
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
	// served has the tools of the made-up servers.
	served []string

	inputMu sync.Mutex
	input   *json.Encoder

	mu sync.Mutex
	progress
	// advice is by tool call.
	advice  map[string]advice
	replies map[string]chan reply
}

// progress is what the client's output and the model's requests have shown.
type progress struct {
	lastSign time.Time
	// pending is set from a move until the client asks the model or is done.
	pending bool
	mover   session.Agent
	// programsBefore is how many programs had been started before that move.
	programsBefore int
	// raising counts the events that the witness has seen begin but not end.
	raising    int
	asking     []*modelRequest
	dialogs    []permissionRequest
	away       bool
	compacting bool
	reloading  bool
	exited     bool
	shell      session.Call
	questions  []permissionRequest
	problem    error
}

func (c *Client) update(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	c.lastSign = time.Now()
}

func (c *Client) beginMove(who session.Agent) error {
	if err := c.checkServers(); err != nil {
		return err
	}
	c.update(func() { c.pending, c.mover, c.programsBefore = true, who, c.stage.Programs.Count() })
	return c.standIns.Install()
}

func (c *Client) write(message map[string]any) error {
	c.inputMu.Lock()
	defer c.inputMu.Unlock()
	return c.input.Encode(message)
}

func (c *Client) control(subtype string) error {
	return c.write(map[string]any{"type": "control_request", "request_id": subtype, "request": map[string]any{"subtype": subtype}})
}

// Say implements session.Client.
func (c *Client) Say(text string) error {
	if strings.HasPrefix(text+" ", "/resume ") {
		return session.ErrOnlySim
	}
	if err := c.beginMove(session.Claude); err != nil {
		return err
	}
	if err := c.write(map[string]any{"type": "user", "message": map[string]any{"role": "user", "content": text}}); err != nil {
		return err
	}
	return c.Settle()
}

// Respond implements session.Client.
func (c *Client) Respond(who session.Agent, response session.Response) error {
	if err := c.beginMove(who); err != nil {
		return err
	}
	if !c.answerModel(who, response) {
		return fmt.Errorf("%s is not waiting for the model", who)
	}
	return c.Settle()
}

// Away implements session.Client.
func (c *Client) Away() { c.update(func() { c.away = true }) }

// Decide implements session.Client.
func (c *Client) Decide(approve bool) error {
	var open []permissionRequest
	c.update(func() {
		if open = c.dialogs; len(open) > 0 {
			c.dialogs = open[1:]
		}
	})
	if len(open) == 0 {
		return errors.New("no permission dialog is open")
	}
	return errors.Join(c.decide(open[0], approve), c.Settle())
}

// Interrupt implements session.Client.
func (c *Client) Interrupt() error {
	c.update(func() {
		c.pending, c.mover = c.pending || c.asker(session.Claude) >= 0, session.Claude
		c.dialogs, c.questions, c.programsBefore = nil, nil, c.stage.Programs.Count()
	})
	return errors.Join(c.control("interrupt"), c.Settle())
}

// Exit implements session.Client.
func (c *Client) Exit() error {
	c.update(func() { c.exited = true })
	err := c.standIns.Install()
	c.stop()
	<-c.gone
	return errors.Join(err, c.Settle())
}

// Wait implements session.Client.
func (c *Client) Wait(d time.Duration) error {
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

// Raise implements session.Client.
func (c *Client) Raise(string, map[string]any) error { return session.ErrOnlySim }

// Settle implements session.Client.
func (c *Client) Settle() (err error) {
	c.update(func() {})
	seen, lastBusy := c.stage.Log.Len(), time.Now()
	rested := c.poll(restLimit, func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		if now := c.stage.Log.Len(); now != seen {
			seen, c.lastSign = now, time.Now()
		}
		if err, c.problem = c.problem, nil; err != nil {
			return true
		}
		select {
		case <-c.gone:
			if !c.exited {
				err = fmt.Errorf("the client ended unexpectedly: %s", strings.TrimSpace(c.stderr.String()))
			}
			return err != nil || time.Since(c.lastSign) > quietTime
		default:
			if c.busy() && !c.held() {
				lastBusy = time.Now()
				return false
			}
			return time.Since(c.lastSign) > quietTime || c.hasTimer() && time.Since(lastBusy) > restlessLimit
		}
	})
	if !rested {
		return fmt.Errorf("the client was still busy after %s; if it is your own, it may be too old for mods", restLimit)
	}
	return err
}

func (c *Client) hasTimer() bool {
	return c.stage.Pack.AsksFor(protocol.Sleep{}.Op())
}

func (c *Client) busy() bool { return c.pending || c.raising > 0 }

// held reports whether only a later step of the script can end the wait.
func (c *Client) held() bool {
	return len(c.dialogs)+len(c.questions) > 0 || len(c.stage.Programs.Running("", c.programsBefore)) > 0
}

// Eventually implements session.Client.
func (c *Client) Eventually(holds func() bool) bool { return c.poll(patience, holds) }

func (c *Client) poll(limit time.Duration, holds func() bool) bool {
	for deadline := time.Now().Add(limit); time.Now().Before(deadline); time.Sleep(pollInterval) {
		if c.takeRows(c.see); holds() {
			return true
		}
	}
	return false
}

// State implements session.Client.
func (c *Client) State() session.State {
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

// Close implements session.Client.
func (c *Client) Close() {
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
