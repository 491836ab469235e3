// Package sim plays sessions without Claude Code. It is a host like any other:
// it raises the client's events in the client's order and performs the real
// engine's requests, on a virtual clock and with made-up programs.
package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/internal/host/company"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// exitTime is what Claude Code gives the hooks of a session's end.
const exitTime = 1500 * time.Millisecond

var startTime = time.Date(2030, time.January, 7, 9, 0, 0, 0, time.UTC)

// fields are those of an event or a result, as Claude Code shapes them.
type fields = map[string]any

// A client is a simulated Claude Code. It implements session.Client.
type client struct {
	// began is when the session started.
	began time.Time
	scheduler
	stage  session.Stage
	driver host.Driver

	lastID    int
	processes map[string]*session.Process
	// advice has the mod's ask or allow for each tool call, keyed by the event that it is carried to and the call's ID.
	advice map[string]*protocol.Verdict
	stamps map[string]stamp
	// causes has the name of each event under way, by its ID.
	causes map[int]string
	tasks  []fields
	// offered has the commands and tools that the engine has declared.
	offered map[string]protocol.Op
	// refusals has the number of the latest refusal in each conversation.
	refusals map[string]int
	// drawings stand until the engine asks for new ones, as on a real screen.
	drawings map[protocol.Draw][]protocol.Node

	conversation *session.Conversation
	contextSent  bool
	main         agent
	subagents    []*agent
	systemPrompt string
	// effort is the effort of the latest model request.
	effort string
	// asking lists the agents that wait for the model, latest last.
	asking []*agent
	// working is set while the main conversation deals with a prompt or command.
	working bool
	// raising counts the events in progress, other than model requests.
	raising    int
	dialogs    []*dialog
	questions  []*question
	away       bool
	exited     bool
	hasStarted bool
}

// Start begins a session.
func Start(stage session.Stage) (session.Client, error) {
	began := cmp.Or(stage.World.Now, startTime)
	c := &client{
		scheduler: scheduler{now: began},
		began:     began,
		stage:     stage,
		main:      agent{model: session.ModelID(stage.Model)},
		stamps:    map[string]stamp{},
		refusals:  map[string]int{},
		causes:    map[int]string{},
		offered:   map[string]protocol.Op{},
		advice:    map[string]*protocol.Verdict{},
		processes: map[string]*session.Process{},
	}
	c.driver = host.Driver{
		NewEngine: func() host.Engine { return engines.NewEngine() }, Handlers: c.handlers(), Now: func() time.Time { return c.now },
		Kept: map[string]string{}, OnNote: stage.Explain, Spawn: c.schedule,
	}
	c.conversation, stage.Screen.Now = stage.World.NewConversation(), c.driver.Now
	c.startEngine()
	c.stampFiles()
	return c, c.play(func() {
		c.classic("SessionStart", fields{"source": "startup"})
		c.sessionStart()
		c.notify(lang.ConversationStart.Name, fields{"source": "startup"})
		c.hasStarted = true
	})
}

var engines = interp.Cache{Actions: actions.All()}

func (c *client) startEngine() {
	hello := c.stage.Pack.Hello(c.stage.Options)
	hello.Explain, hello.Logs, hello.ChecksPrefilters = c.stage.Explain != nil, true, true
	c.drawings = map[protocol.Draw][]protocol.Node{}
	c.driver.Start(*hello)
}

func (c *client) sessionStart() {
	if notice := company.Notice(c.stage.Pack); c.stage.IsAtCompany && notice != "" {
		c.see(session.Toast, notice)
	}
	surface := ""
	if c.stage.IsInteractive {
		surface = "terminal"
	}
	c.notify(lang.SessionStart.Name, fields{"cwd": c.stage.Dir, "isInteractive": c.stage.IsInteractive, "surface": surface})
}

func (c *client) Reload() error {
	clear(c.offered)
	for _, p := range c.processes {
		p.Kill()
	}
	c.startEngine()
	return c.play(c.sessionStart)
}

// play runs a move until the client is at rest.
func (c *client) play(move func()) error {
	c.spawn(move)
	return c.Settle()
}

func (c *client) Settle() error {
	c.run()
	return c.driver.Err
}

func (c *client) Say(text string) error {
	return c.play(func() {
		name, _, _ := strings.Cut(text, " ")
		if command, ok := c.offered[name].(protocol.Command); ok && command.Immediate && c.working {
			c.command(text, c.person())
			return
		}
		c.exclusively(func() {
			if !c.command(text, c.person()) {
				c.prompt(text, c.person())
			}
		})
	})
}

// person gives the origin field of a prompt or command that the person sends.
func (c *client) person() fields {
	if c.stage.IsInteractive {
		return fields{"kind": "composer"}
	}
	return fields{"kind": "sdk"}
}

func (c *client) Respond(who session.Agent, response session.Response) error {
	c.asker(who).response = &response
	return c.Settle()
}

func (c *client) asker(who session.Agent) *agent {
	for _, a := range slices.Backward(c.asking) {
		if (a == &c.main) == (who == session.Claude) {
			return a
		}
	}
	return nil
}

func (c *client) Away() { c.away = true }

func (c *client) Decide(approve bool) error {
	c.dialogs[0].approved = &approve
	return c.Settle()
}

func (c *client) Interrupt() error {
	c.main.interrupted = c.working
	if c.working {
		c.spawn(func() { c.classic("Interrupt", fields{"source": "user", "reason": "stop"}) })
	}
	return c.Settle()
}

func (c *client) Exit() error {
	c.exited = true
	c.main.interrupted = true
	c.spawn(func() { c.end("other") })
	c.run()
	c.advance(exitTime)
	for _, p := range c.processes {
		p.Kill()
	}
	c.close()
	c.leaveConversation()
	c.stage.World.Cost = 0
	return c.driver.Err
}

func (c *client) Wait(d time.Duration) error {
	c.stampFiles()
	c.advance(d)
	return c.driver.Err
}

func (c *client) Raise(event string, e map[string]any) error {
	return c.play(func() { c.notify(event, e) })
}

// Eventually need not wait, as nothing here happens late.
func (c *client) Eventually(holds func() bool) bool { return holds() }

func (c *client) State() session.State {
	if c.exited {
		return session.State{Exited: true}
	}
	claudeAsks := c.asker(session.Claude) != nil
	return session.State{
		Asking:   map[session.Agent]bool{session.Claude: claudeAsks, session.Subagent: c.asker(session.Subagent) != nil},
		Held:     c.raising > 0 || len(c.questions) > 0 || c.working && !claudeAsks,
		Dialog:   len(c.dialogs) > 0,
		Question: len(c.questions) > 0,
	}
}

func (c *client) Close() {
	if !c.exited {
		c.stage.Log = new(session.Log) // The test is over, and sees no more.
		_ = c.Exit()                   // This lets the engine's coroutines end.
	}
	c.stage.World.Now = c.now
}

func (c *client) see(kind session.Kind, text string) {
	c.stage.Log.Add(session.Happening{Kind: kind, Text: text})
}

func (c *client) newID(prefix string) string {
	c.lastID++
	return fmt.Sprintf("%s-%d", prefix, c.lastID)
}
