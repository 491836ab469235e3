package sim

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/modctl/modctl/internal/session"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// An exchange is one event's conversation with the engine.
type exchange struct {
	next    *protocol.Request
	verdict *protocol.Verdict
}

// An outcome is how an event ended.
type outcome struct {
	denied bool
	reason string
	// advice is the ask or allow that stands, or nil.
	advice *protocol.Verdict
}

// raise sends an event down the chain, with core at its bottom. An interrupt
// of the agent, if one is given, abandons it.
func (c *Client) raise(name string, e fields, a *agent, core func() protocol.Outcome) outcome {
	c.lastID++
	id, x := c.lastID, new(exchange)
	c.exchanges[id] = x
	defer delete(c.exchanges, id)
	await := func(ready func() bool) bool {
		c.raising++
		c.until(func() bool { return ready() || a.isInterrupted() })
		c.raising--
		if !ready() {
			c.send(protocol.Input{Cancel: id})
		}
		return ready()
	}

	c.send(protocol.Input{Event: &protocol.Event{ID: id, Name: name, Fields: json.RawMessage(lang.JSON(e)), Carried: c.advice[name+lang.Format(e["tool_use_id"])]}})
	if !await(func() bool { return x.next != nil || x.verdict != nil }) {
		return outcome{}
	}
	if x.next != nil {
		c.carry(name, e, args[protocol.Next](x.next).Carry)
		if beneath := core(); !a.isInterrupted() {
			c.answer(x.next, beneath)
		}
		if !await(func() bool { return x.verdict != nil }) {
			return outcome{}
		}
	}
	if x.verdict.Decision == protocol.Deny {
		c.seeDenial(name, e, x.verdict.Reason)
		return outcome{denied: true, reason: x.verdict.Reason}
	}
	var advice *protocol.Verdict
	if x.verdict.Decision != protocol.Pass {
		advice = x.verdict
	}
	if x.next == nil {
		c.carry(name, e, advice)
		core()
	}
	return outcome{advice: advice}
}

// carry keeps a tool call's ask or allow for its permission check.
func (c *Client) carry(event string, e fields, advice *protocol.Verdict) {
	if event == "tool.call" {
		c.advice["tool.check"+lang.Format(e["tool_use_id"])] = advice
	}
}

func (c *Client) seeDenial(event string, e fields, reason string) {
	if event == "agent.offer" {
		c.see(session.Hidden, lang.Format(e["agent"]))
	} else {
		c.stage.Log.Add(session.Happening{Kind: session.Denied, Event: lang.FindEvent(event).Title(), Text: reason})
	}
}

// notify raises an event that has nothing beneath it.
func (c *Client) notify(name string, e fields) {
	c.raise(name, e, nil, giving(e))
}

func giving(result fields) func() protocol.Outcome {
	return func() protocol.Outcome { return protocol.Outcome{Result: result} }
}

func (c *Client) classic(name string, e fields) outcome {
	maps.Copy(e, fields{
		"hook_event_name": name, "session_id": c.sessionID(), "cwd": c.stage.Dir, "permission_mode": "default",
		"transcript_path": filepath.Join(c.configDir(), "projects", c.sessionID()+".jsonl"),
	})
	return c.raise("classic."+name, e, nil, giving(fields{}))
}

func (c *Client) send(in protocol.Input) {
	in.Now = c.now.UnixMilli()
	for _, out := range c.engine.Receive(in) {
		switch r := out.Request; {
		case out.Fatal != "":
			c.broken = errors.Join(c.broken, errors.New(out.Fatal))
		case out.Done != nil:
			c.exchanges[out.Done.Event].verdict = &out.Done.Verdict
		case r == nil:
			delete(c.wanted, out.Abandon)
		case r.Op == protocol.Next{}.Op():
			c.exchanges[r.Event].next = r
		default:
			c.wanted[r.ID] = true
			c.spawn(func() {
				value := c.perform(r, func() bool { return !c.wanted[r.ID] })
				if r.ID != 0 && c.wanted[r.ID] {
					delete(c.wanted, r.ID)
					c.answer(r, value)
				}
			})
		}
	}
}

func (c *Client) answer(r *protocol.Request, value any) {
	data, err := json.Marshal(value)
	c.broken = errors.Join(c.broken, err)
	c.send(protocol.Input{Answer: &protocol.Answer{ID: r.ID, Value: data}})
}

func args[T protocol.Op](r *protocol.Request) (op T) {
	_ = json.Unmarshal(r.Args, &op) // The engine has just encoded it.
	return op
}

// perform does what the bridge would.
func (c *Client) perform(r *protocol.Request, abandoned func() bool) any {
	manifest := c.stage.Mod.Manifest
	if r.Op != (protocol.Env{}).Op() && !slices.Contains(manifest.Ops, r.Op) {
		c.broken = fmt.Errorf("modctl has a bug: the engine asks to %s, which a plugin for this mod could not do", r.Op)
	}
	switch r.Op {
	case protocol.Toast{}.Op():
		c.stage.Log.AddToast(manifest.Name, args[protocol.Toast](r).Text, c.exited)
	case protocol.Record{}.Op():
		c.see(session.Row, args[protocol.Record](r).Row)
	case protocol.Sleep{}.Op():
		c.sleep(time.Duration(args[protocol.Sleep](r).Millis)*time.Millisecond, abandoned)
	case protocol.Hold{}.Op():
		c.until(abandoned)
	case protocol.Idle{}.Op():
		c.until(func() bool { return !c.working || abandoned() })
	case protocol.Submit{}.Op():
		c.submit(args[protocol.Submit](r))
	case protocol.Session{}.Op():
		return fields{
			"id": c.sessionID(), "cwd": c.stage.Dir, "root": c.stage.Dir, "configDir": c.configDir(),
			"home": c.stage.Env["HOME"], "repo": c.repo(), "model": modelName, "interactive": false,
		}
	case protocol.Env{}.Op():
		return c.stage.Env[args[protocol.Env](r).Name]
	case protocol.Start{}.Op():
		return c.start(args[protocol.Start](r))
	case protocol.Read{}.Op():
		return c.read(c.processes[args[protocol.Read](r).Process], abandoned)
	case protocol.Stop{}.Op():
		if stop := args[protocol.Stop](r); stop.Force {
			c.processes[stop.Process].Kill()
		} else {
			c.processes[stop.Process].Terminate()
		}
	}
	return nil
}

// repo finds the repository around the working folder, among the test's own files.
func (c *Client) repo() string {
	for dir := c.stage.Dir; c.stage.Owns(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return ""
}

func (c *Client) configDir() string { return filepath.Join(c.stage.Env["HOME"], ".claude") }

func (c *Client) start(op protocol.Start) protocol.Started {
	launch := session.Launch{Argv: op.Argv, Stdin: op.Stdin, Dir: op.Dir, Env: map[string]string{
		"CLAUDECODE": "1", "CLAUDE_PID": "4242", "CLAUDE_CODE_SESSION_ID": c.sessionID(), "CLAUDE_PROJECT_DIR": c.stage.Dir,
	}}
	maps.Copy(launch.Env, op.Env)
	if !filepath.IsAbs(launch.Dir) {
		launch.Dir = filepath.Join(c.stage.Dir, launch.Dir)
	}
	if _, err := os.Stat(launch.Dir); err != nil {
		return protocol.Started{Missing: "cwd"}
	}
	process := c.stage.Programs.Start(launch)
	if process == nil {
		c.see(session.Note, fmt.Sprintf("(%[1]s counts as not installed. To install it, write: program %[1]s answers)", launch.Name()))
		return protocol.Started{Missing: "program"}
	}
	id := c.newID("process")
	c.processes[id] = process
	return protocol.Started{Process: id}
}

func (c *Client) read(process *session.Process, abandoned func() bool) (piece protocol.Piece) {
	c.until(func() (ready bool) {
		if !abandoned() {
			piece, ready = process.Read()
		}
		return ready || abandoned()
	})
	return piece
}
