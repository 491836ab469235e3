package sim

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/modctl/modctl/internal/session"
	"github.com/modctl/modctl/interp/protocol"
)

var (
	slashCommand = regexp.MustCompile(`(?s)^/([\w:-]+)(?:\s+(.*))?$`)
	mention      = regexp.MustCompile(`(?:^|\s)@(?:"([^"]+)"|([^\s#]*[^\s#.,;:!?)]))`)

	commandAliases = map[string]string{"cost": "usage", "reset": "clear", "new": "clear"}
	agentTypes     = []string{"claude", "Explore", "general-purpose", "Plan", "statusline-setup"}
	builtIn        = fields{"plugin": "engine", "tier": "core"}
)

// exclusively waits until the main conversation is free, and keeps it for work.
func (c *Client) exclusively(work func()) {
	c.until(func() bool { return !c.working && !c.exited })
	c.working, c.main.interrupted = true, false
	c.notify("session.state", fields{"status": "busy"})
	work()
	if !c.exited {
		c.notify("session.state", fields{"status": "idle"})
	}
	c.working = false
}

// command runs text if it is a slash command, and reports whether it is.
func (c *Client) command(text string) bool {
	match := slashCommand.FindStringSubmatch(text)
	if match == nil {
		return false
	}
	name := cmp.Or(commandAliases[match[1]], match[1])
	c.raise("command.run", fields{"command": name, "args": match[2], "origin": fields{"kind": "sdk"}}, nil, func() protocol.Outcome {
		switch name {
		case "clear", "resume":
			c.notify("session.end", c.ending(name))
			c.conversation++
			c.contextSent, c.main.unsent, c.main.messages = false, nil, 0
			c.classic("SessionStart", fields{"source": name})
		case "compact":
			c.compact(match[2])
		}
		return protocol.Outcome{Result: fields{"text": ""}}
	})
	return true
}

func (c *Client) ending(reason string) fields {
	return fields{"reason": reason, "sessionId": c.sessionID()}
}

func (c *Client) compact(instructions string) {
	e := fields{"trigger": "manual", "instructions": instructions, "messages": []any{}}
	c.raise("session.compact", e, nil, func() protocol.Outcome {
		c.classic("PreCompact", fields{"trigger": "manual"})
		c.classic("SessionStart", fields{"source": "compact"})
		c.classic("PostCompact", fields{"trigger": "manual", "compact_summary": session.Summary})
		return protocol.Outcome{Result: fields{"tokensBefore": session.InputTokens + session.OutputTokens}}
	})
}

func (c *Client) prompt(text string, origin fields) {
	if !c.contextSent {
		c.contextSent = true
		c.notify("prompt.context", fields{"blocks": []fields{{"name": "currentDate", "text": c.now.Format("Today's date is 2006-01-02.")}}})
	}
	c.raise("prompt.compose", fields{"model": modelName, "tools": []string{"Agent", "Bash", "Edit", "Read", "Write"}}, nil,
		giving(fields{"sections": []fields{{"id": "lean_body", "text": "You are an agent."}}}))
	for _, agentType := range agentTypes {
		c.offer(agentType)
	}
	attached := c.mentions(text)
	submitted := c.raise("prompt.submit", fields{"text": text, "wait": false, "origin": origin}, nil, giving(fields{"text": text}))
	if !submitted.denied {
		c.main.unsent = append(c.main.unsent, attached...)
		c.turn(&c.main, text)
	}
}

func (c *Client) offer(agentType string) bool {
	e := fields{"agent": agentType, "description": "A subagent.", "source": "built-in", "provider": builtIn}
	return !c.raise("agent.offer", e, nil, giving(fields{"isOffered": true})).denied
}

// mentions returns what Claude is told of the files that a prompt names.
func (c *Client) mentions(text string) (attached []string) {
	for _, match := range mention.FindAllStringSubmatch(text, -1) {
		name := match[1] + match[2]
		path := name
		if !filepath.IsAbs(path) {
			path = filepath.Join(c.stage.Dir, name)
		}
		result := fields{}
		content, err := c.readFile(path)
		if err == nil {
			result["type"] = "file"
		}
		if o := c.raise("prompt.mention", fields{"mention": name, "path": path}, nil, giving(result)); o.denied {
			attached = append(attached, o.reason)
		} else if err == nil {
			attached = append(attached, content)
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

// submit returns once a relayed message has been taken up. Claude Code shows
// it to no prompt.submit hook of the mod that sent it.
func (c *Client) submit(op protocol.Submit) {
	text := op.Text
	if !op.AsUser {
		text = strings.Join([]string{"The " + c.stage.Mod.Manifest.Name + " plugin sent a message:", text}, "\n")
	}
	taken := false
	c.spawn(func() {
		c.exclusively(func() {
			taken = true
			c.see(session.Relayed, op.Text)
			c.turn(&c.main, text)
		})
	})
	c.until(func() bool { return taken })
}
