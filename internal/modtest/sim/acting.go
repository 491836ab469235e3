package sim

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/slash"
)

type question struct {
	isClosed bool
	answer   *string
}

func (c *client) actingHandlers() host.Handlers {
	return host.Handlers{
		host.Defer(func(op protocol.Choose, r *host.Request) { r.Answer(c.choose(op, r)) }),
		host.Give(c.callForMod),
		host.Handle(c.slash),
		host.Do(func(op protocol.Copy) {
			if c.stage.IsInteractive {
				c.see(session.Copied, op.Text)
			} else {
				c.seeNobody("Nothing is copied")
			}
		}),
		host.Handle(func(op protocol.Sound) (any, error) {
			if op.Path != "" && host.Stat(c.readable(op.Path)) == nil {
				return nil, errors.New("there is no such file")
			}
			c.see(session.Sound, "")
			return nil, nil
		}),
	}
}

func (c *client) seeNobody(what string) {
	c.see(session.Note, "("+what+", as nobody is there. To have a person, start the test with: the session is interactive)")
}

func (c *client) choose(op protocol.Choose, r *host.Request) (any, error) {
	if !c.stage.IsInteractive {
		c.seeNobody("The question is not asked")
		return nil, errors.New("nobody is there")
	}
	q := new(question)
	c.stage.Log.AddQuestion(op.Question, op.Options)
	c.questions = append(c.questions, q)
	c.until(func() bool { return q.isClosed || r.IsAbandoned() })
	c.questions = slices.DeleteFunc(c.questions, func(other *question) bool { return other == q })
	if q.answer == nil {
		return nil, errors.New("it was dismissed")
	}
	return *q.answer, nil
}

func (c *client) Answer(text *string) error {
	*c.questions[0] = question{true, text}
	return c.Settle()
}

func (c *client) callForMod(op protocol.CallTool) protocol.Called {
	_, isBuiltIn := lang.FindTool(op.Tool)
	if _, isMadeUp := c.stage.World.Tools()[op.Tool]; !isBuiltIn && !isMadeUp && c.stage.OwnTool(op.Tool) != op.Tool {
		advice := fmt.Sprintf("(There is no such tool. To make it up, write: tool %s answers)", op.Tool)
		c.stage.Log.Add(session.Happening{Kind: session.Note, Text: advice, Details: map[string]string{"tool": op.Tool}})
		return protocol.Called{Deny: new(fmt.Sprintf("Claude has no tool named %q", op.Tool))}
	}
	if path, ok := op.Input["file_path"].(string); ok && !filepath.IsAbs(path) {
		op.Input["file_path"] = filepath.Join(c.stage.Dir, path)
	}
	o, _ := c.raiseCall(new(agent), session.Call{Tool: op.Tool, Input: op.Input}, c.newID(protocol.OwnCallPrefix))
	switch text := lang.Format(o.result["text"]); {
	case o.denied():
		return protocol.Called{Deny: &o.Reason}
	case o.result["isRefused"] == true:
		return protocol.Called{Deny: &text}
	default:
		return protocol.Called{Text: cmp.Or(o.Reason, text), IsError: o.result["isError"] == true}
	}
}

func (c *client) slash(op protocol.Slash) (any, error) {
	if !slices.Contains(slash.BuiltIn(), op.Command) && c.offered["/"+op.Command] == nil && !c.hasSkill(op.Command) {
		return nil, fmt.Errorf("no command named /%s in this session", op.Command)
	}
	line := strings.TrimSpace("/" + op.Command + " " + op.Args)
	c.exclusively(func() {
		c.see(session.Slashed, line)
		c.command(line, fields{"kind": "plugin", "name": c.stage.Pack.Name})
	})
	return nil, nil
}
