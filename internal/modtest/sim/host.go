package sim

import (
	"encoding/json"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/host/wire"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// An exchange is one event's conversation with the engine.
type exchange struct {
	next *protocol.Request
	done *protocol.Done
}

// An outcome is how an event ended.
type outcome struct {
	protocol.Done
	// result is that from beneath, with the mod's changes. It is nil when the mod has answered.
	result fields
}

func (o outcome) denied() bool { return o.Decision == protocol.Deny }

// advice is the ask or allow that stands, or nil.
func (o outcome) advice() *protocol.Verdict {
	if o.Decision == protocol.Ask || o.Decision == protocol.Allow {
		return &o.Verdict
	}
	return nil
}

// A core is what Claude Code itself does about an event, given with the mod's changes.
type core func(e fields) protocol.Outcome

// raise sends an event down the chain. An interrupt of the agent, if one is given, abandons it.
func (c *Client) raise(name string, e fields, a *agent, bottom core) (o outcome) {
	if !c.reaches(name) {
		return outcome{result: bottom(e).Result}
	}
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
	goOn := func(advice *protocol.Verdict, changes protocol.Changes) protocol.Outcome {
		if name == lang.ToolCall.Name {
			c.advice[lang.ToolCheck.Name+lang.Format(e["tool_use_id"])] = advice
		}
		beneath := bottom(merged(e, changes.Fields))
		o.result, beneath.Trace = beneath.Result, c.trace(name)
		return beneath
	}

	c.send(protocol.Input{Event: &protocol.Event{ID: id, Name: name, Fields: json.RawMessage(lang.JSON(e)), Carried: c.advice[name+lang.Format(e["tool_use_id"])]}})
	if !await(func() bool { return x.next != nil || x.done != nil }) {
		return outcome{}
	}
	if x.next != nil {
		next := wire.Args[protocol.Next](x.next)
		if beneath := goOn(next.Carry, next.Changes); !a.isInterrupted() {
			c.answer(x.next, beneath, nil)
		}
		if !await(func() bool { return x.done != nil }) {
			return outcome{}
		}
	}
	if o.Done = *x.done; o.Result != nil && o.result["isError"] == true && !o.denied() {
		// Claude Code takes no other text for a failed call than a refusal's.
		o.Verdict = protocol.Verdict{Decision: protocol.Deny, Reason: lang.Format(o.Result["text"])}
	}
	if o.Decision.Answers() {
		c.seeAnswer(name, e, o)
		return outcome{Done: o.Done}
	}
	if x.next == nil {
		goOn(o.advice(), o.Changes)
	}
	o.result = merged(o.result, o.Result)
	return o
}

// reaches reports whether a plugin would hear of the event, so that a missing trigger shows here too.
func (c *Client) reaches(name string) bool {
	return strings.HasPrefix(name, "ui.") || name == lang.SessionEnd.Name || c.stage.Pack.Has(func(m *lang.Manifest) bool {
		return name == lang.ToolCheck.Name && m.Advises || slices.ContainsFunc(m.Triggers, func(t lang.Trigger) bool { return t.Event == name })
	})
}

func merged(base, changes fields) fields {
	all := fields{}
	maps.Copy(all, base)
	maps.Copy(all, changes)
	return all
}

func (c *Client) trace(event string) (links []protocol.Link) {
	for _, plugin := range c.stage.Neighbours {
		switch {
		case plugin.Above:
		case plugin.FailsOn == event:
			links = append(links, protocol.Link{Plugin: plugin.Name, Outcome: "skipped"})
		case event == lang.SessionStart.Name:
			links = append(links, protocol.Link{Plugin: plugin.Name, Outcome: "returned"})
		}
	}
	return links
}

func (c *Client) seeAnswer(event string, e fields, o outcome) {
	switch {
	case event == lang.AgentOffer.Name:
		c.see(session.Hidden, lang.Format(e["agent"]))
	// From outside, a command's reply looks just like its refusal.
	case event == lang.CommandRun.Name && c.stage.OwnCommand(lang.Format(e["command"])), event != lang.CommandRun.Name && !o.denied():
	default:
		c.stage.Log.AddDenial(event, o.Reason)
	}
}

// notify raises an event that has nothing beneath it.
func (c *Client) notify(name string, e fields) outcome { return c.raise(name, e, nil, giving(e)) }

func giving(result fields) core {
	return func(fields) protocol.Outcome { return protocol.Outcome{Result: result} }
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
	wanted := c.wanted // A reload brings a new one.
	for _, out := range c.engine.Receive(in) {
		switch r := out.Request; {
		case out.Fatal != "":
			c.broken = errors.Join(c.broken, errors.New(out.Fatal))
		case out.Done != nil:
			c.exchanges[out.Done.Event].done = out.Done
		case out.Keep != nil:
			c.kept[out.Keep.Key] = out.Keep.Value
		case out.Note != nil:
			c.stage.Explain(*out.Note)
		case r == nil:
			delete(wanted, out.Abandon)
		case r.Op == protocol.Next{}.Op():
			c.exchanges[r.Event].next = r
		default:
			wanted[r.ID] = true
			c.spawn(func() {
				value, err := c.perform(r, func() bool { return !wanted[r.ID] })
				if r.ID != 0 && wanted[r.ID] {
					delete(wanted, r.ID)
					c.answer(r, value, err)
				}
			})
		}
	}
}

func (c *Client) answer(r *protocol.Request, value any, failure error) {
	data, err := json.Marshal(value)
	c.broken = errors.Join(c.broken, err)
	answer := &protocol.Answer{ID: r.ID, Value: data}
	if failure != nil {
		answer.Error = failure.Error()
	}
	c.send(protocol.Input{Answer: answer})
}
