package sim

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// An outcome is how an event ended.
type outcome struct {
	protocol.Done
	// result is Claude Code's own result with the mod's changes, or nil when the mod has answered in its place.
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

// A core is what Claude Code itself does about an event. It gets the event's fields with the mod's changes.
type core func(e fields) protocol.Outcome

// raise plays an event: through the mod if its plugin would hear of it, and otherwise straight to the bottom.
func (c *client) raise(name string, e fields, a *agent, bottom core) (o outcome) {
	c.stage.Screen.Follow(name, e, nil)
	defer func() {
		refusal := fields{"deny": nil}
		if o.denied() {
			refusal["deny"] = o.Reason
		}
		c.stage.Screen.Follow(name, e, merged(o.result, refusal))
	}()
	if !c.reaches(name) || c.withholds(name) {
		return outcome{result: bottom(e).Result}
	}
	return c.send(name, e, a, bottom)
}

// send takes an event through the mod to the bottom. It abandons the event if the agent is interrupted. The agent may be nil.
func (c *client) send(name string, e fields, a *agent, bottom core) (o outcome) {
	x := c.driver.Raise(protocol.Event{Name: name, Carried: c.advice[name+lang.Format(e["tool_use_id"])]}, e)
	c.causes[x.ID] = name
	defer delete(c.causes, x.ID)
	await := func(ready func() bool) bool {
		c.raising++
		c.until(func() bool { return ready() || a.isInterrupted() })
		c.raising--
		if !ready() {
			c.driver.Send(protocol.Input{Cancel: x.ID})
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

	if !await(func() bool { return x.Next != nil || x.Done != nil }) {
		return outcome{}
	}
	if x.Next != nil {
		next := host.Args[protocol.Next](x.Next.Request)
		beneath := goOn(next.Carry, next.Changes)
		if !a.isInterrupted() {
			x.Next.Answer(beneath, nil)
		}
		if !await(func() bool { return x.Done != nil }) {
			return outcome{}
		}
	}
	o.Done = *x.Done
	if o.Result != nil && o.result["isError"] == true && !o.denied() {
		// Claude Code takes no other text for a failed call than a refusal's.
		o.Verdict = protocol.Verdict{Decision: protocol.Deny, Reason: lang.Format(o.Result["text"])}
		o.Reason, o.Context = strings.Join(append([]string{o.Reason}, o.Context...), "\n\n"), nil
	}
	if o.Decision.Answers() {
		c.seeAnswer(name, e, o)
		return outcome{Done: o.Done}
	}
	if x.Next == nil {
		goOn(o.advice(), o.Changes)
	}
	o.result = merged(o.result, o.Result)
	return o
}

// reaches reports whether a plugin would hear of the event, so that a missing trigger shows here too.
func (c *client) reaches(name string) bool {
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

func (c *client) trace(event string) (links []protocol.Link) {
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

func (c *client) seeAnswer(event string, e fields, o outcome) {
	switch {
	case event == lang.PromptAttachment.Name:
		c.stage.Log.AddDenial(event, "") // Claude Code takes no reason.
	case event == lang.AgentOffer.Name:
		c.see(session.Hidden, lang.Format(e["agent"]))
	// From outside, a command's reply looks just like its refusal.
	case event == lang.CommandRun.Name && c.stage.OwnCommand(lang.Format(e["command"])), event != lang.CommandRun.Name && !o.denied():
	default:
		c.stage.Log.AddDenial(event, o.Reason)
	}
}

// notify raises an event that has nothing beneath it.
func (c *client) notify(name string, e fields) outcome { return c.raise(name, e, nil, giving(e)) }

func echo(e fields) protocol.Outcome { return protocol.Outcome{Result: e} }

func giving(result fields) core {
	return func(fields) protocol.Outcome { return protocol.Outcome{Result: result} }
}

func (c *client) classic(name string, e fields) outcome {
	maps.Copy(e, fields{
		"hook_event_name": name, "session_id": c.sessionID(), "cwd": c.stage.Dir, "permission_mode": "default",
		"transcript_path": filepath.Join(c.stage.ConfigDir(), "projects", c.sessionID()+".jsonl"),
	})
	if c.stage.IsAtCompany {
		delete(e, "permission_mode")
	}
	return c.raise("classic."+name, e, nil, giving(fields{}))
}
