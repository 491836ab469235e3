package sim

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/spec/slash"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

var (
	slashCommand = lazy.Regexp(`(?s)^/([\w:-]+)(?:\s+(.*))?$`)
	mention      = lazy.Regexp(`(?:^|\s)@(?:"([^"]+)"|([^\s#]*[^\s#.,;:!?)]))`)

	agentTypes = []string{"claude", "Explore", "general-purpose", "Plan", "statusline-setup"}
	builtIn    = fields{"plugin": "engine", "tier": "core"}
)

// exclusively waits until the main conversation is free, and keeps it for work.
func (c *Client) exclusively(work func()) {
	c.until(func() bool { return !c.working && !c.exited })
	c.working, c.main.interrupted = true, false
	c.notify(lang.SessionState.Name, fields{"status": "busy"})
	work()
	if !c.exited {
		c.notify(lang.SessionState.Name, fields{"status": "idle"})
	}
	c.working = false
}

// command runs text if it is a slash command, and reports whether it is.
func (c *Client) command(text string) bool {
	match := slashCommand().FindStringSubmatch(text)
	if match == nil {
		return false
	}
	name := slash.MainName(match[1])
	if c.stage.OwnCommand(name) && c.offered["/"+name] == nil {
		c.see(session.Note, "(There is no such command.)")
		return true
	}
	o := c.raise(lang.CommandRun.Name, fields{"command": name, "args": match[2], "origin": fields{"kind": "sdk"}}, nil, func(e fields) protocol.Outcome {
		switch name {
		case "clear", "resume":
			c.notify(lang.SessionEnd.Name, c.ending(name))
			c.conversation++
			c.contextSent, c.main = false, agent{model: c.stage.Model}
			c.classic("SessionStart", fields{"source": name})
		case "compact":
			c.compact(lang.Format(e["args"]))
		default:
			if disk.Exists(filepath.Join(c.stage.Dir, ".claude", "skills", name, "SKILL.md")) {
				c.prompt(strings.TrimSpace("/"+name+" "+lang.Format(e["args"])), fields{"kind": "sdk"})
			}
		}
		return protocol.Outcome{Result: fields{"text": ""}}
	})
	if output := cmp.Or(o.Reason, lang.Format(o.result["text"])); output != "" {
		c.see(session.Output, output)
	}
	c.main.unsent = append(c.main.unsent, o.Context...)
	return true
}

func (c *Client) ending(reason string) fields {
	return fields{"reason": reason, "sessionId": c.sessionID()}
}

func (c *Client) compact(instructions string) {
	e := fields{"trigger": "manual", "instructions": instructions, "messages": []any{}}
	c.raise(lang.SessionCompact.Name, e, nil, func(fields) protocol.Outcome {
		c.contextSent, c.main.tokens, c.main.transcript = false, 0, nil
		c.classic("PreCompact", fields{"trigger": "manual"})
		c.classic("SessionStart", fields{"source": "compact"})
		c.classic("PostCompact", fields{"trigger": "manual", "compact_summary": session.Summary})
		return protocol.Outcome{Result: fields{"tokensBefore": session.InputTokens + session.OutputTokens}}
	})
}

// gather raises the events that lead up to a turn.
func (c *Client) gather() {
	if !c.contextSent {
		c.contextSent = true
		o := c.notify(lang.PromptContext.Name, fields{"blocks": []fields{{"name": "currentDate", "text": c.now.Format("Today's date is 2006-01-02.")}}})
		c.main.unsent = append(c.main.unsent, o.Context...)
	}
	const intro = "You are an agent."
	o := c.raise(lang.PromptCompose.Name, fields{"model": c.stage.Model, "tools": []string{"Agent", "Bash", "Edit", "Read", "Write"}}, nil,
		giving(fields{"sections": []fields{{"id": "lean_body", "text": intro}}}))
	c.systemPrompt = strings.Join(append([]string{intro}, o.Context...), "\n\n")
	for _, agentType := range agentTypes {
		c.offerAgent(agentType)
	}
}

func (c *Client) prompt(text string, origin fields) {
	c.gather()
	attached := c.mentions(text)
	o := c.raise(lang.PromptSubmit.Name, fields{"text": text, "wait": false, "origin": origin}, nil, func(e fields) protocol.Outcome {
		return protocol.Outcome{Result: fields{"text": e["text"]}}
	})
	if !o.denied() {
		c.main.unsent = slices.Concat(c.main.unsent, attached, o.Context)
		c.turn(&c.main, lang.Format(o.result["text"]))
	}
}

func (c *Client) offerAgent(agentType string) bool {
	e := fields{"agent": agentType, "description": "A subagent.", "source": "built-in", "provider": builtIn}
	return !c.raise(lang.AgentOffer.Name, e, nil, giving(fields{"isOffered": true})).denied()
}

// mentions returns what Claude is told of the files that a prompt names.
func (c *Client) mentions(text string) (attached []string) {
	for _, match := range mention().FindAllStringSubmatch(text, -1) {
		name := match[1] + match[2]
		path := name
		if !filepath.IsAbs(path) {
			path = filepath.Join(c.stage.Dir, name)
		}
		o := c.raise(lang.PromptMention.Name, fields{"mention": name, "path": path}, nil, func(e fields) protocol.Outcome {
			content, err := c.readFile(lang.Format(e["path"]))
			if err != nil {
				return protocol.Outcome{Result: fields{}}
			}
			attached = append(attached, content)
			return protocol.Outcome{Result: fields{"type": "file"}}
		})
		attached = append(attached, o.Context...)
		if o.denied() {
			attached = append(attached, o.Reason)
		}
	}
	return attached
}

// readFile reads only the test's own files.
func (c *Client) readFile(path string) (string, error) {
	if !c.stage.Owns(path) {
		return "", os.ErrNotExist
	}
	content, err := os.ReadFile(path)
	return string(content), err
}

// submit returns once a relayed message has been taken up, which Claude Code does without the sender's prompt.submit hooks.
func (c *Client) submit(op protocol.Submit) {
	text := op.Text
	if !op.AsUser {
		text = "The " + c.stage.Pack.Name + " plugin sent a message:\n" + text
	}
	taken := false
	c.spawn(func() {
		c.exclusively(func() {
			taken = true
			c.see(session.Relayed, op.Text)
			c.gather()
			c.turn(&c.main, text)
		})
	})
	c.until(func() bool { return taken })
}
