package sim

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/session"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// noticeDelay is how long a dialog is open before Claude Code calls for attention.
const noticeDelay = 6 * time.Second

type dialog struct{ approved *bool }

// callAll makes an agent's tool calls side by side.
func (c *Client) callAll(a *agent, calls []session.Call) {
	told := make([]string, len(calls))
	c.together(len(calls), func(i int) { told[i] = c.call(a, calls[i]) })
	a.unsent = append(a.unsent, told...)
}

// call returns what the model is told of a tool call.
func (c *Client) call(a *agent, call session.Call) (told string) {
	id := c.newID("toolu")
	e := a.mark(fields{"tool": call.Tool, "tool_use_id": id})
	maps.Copy(e, call.Input)
	o := c.raise("tool.call", e, a, func() protocol.Outcome {
		var beneath protocol.Outcome
		if refusal := c.permit(a, call, id); refusal != "" {
			beneath.Result = failed(refusal)
		} else {
			c.see(session.ToolRan, session.DescribeCall(call.Tool, call.Input))
			beneath = protocol.Outcome{Result: c.runTool(a, call, id), Ran: true}
		}
		told = lang.Format(beneath.Result["text"])
		return beneath
	})
	return cmp.Or(o.reason, told)
}

// permit is the permission check. It returns why the call may not run, or "".
func (c *Client) permit(a *agent, call session.Call, id string) string {
	e, decision := a.mark(fields{"tool": call.Tool, "input": call.Input, "tool_use_id": id}), "ask"
	if call.Tool == "Agent" || call.Tool == "Read" && c.stage.Owns(lang.Format(call.Input["file_path"])) {
		e["isReadOnly"], decision = true, "allow"
	}
	o := c.raise("tool.check", e, a, giving(fields{"decision": decision}))
	reason := ""
	if o.advice != nil {
		decision, reason = string(o.advice.Decision), o.advice.Reason
	}
	switch {
	case o.denied:
		return fmt.Sprintf("Permission to use %s denied by plugins: %s", call.Tool, o.reason)
	case a.interrupted:
		return session.Declined
	case decision == "allow":
		return c.stage.Unsafe(call.Tool, call.Input)
	}
	c.classic("PermissionRequest", fields{"tool_name": call.Tool, "tool_input": call.Input})
	c.see(session.Asked, session.DescribeQuestion(call.Tool, call.Input, reason))
	if c.away && !c.awaitDecision(a, call.Tool) {
		return session.Declined
	}
	return c.stage.Unsafe(call.Tool, call.Input)
}

func (c *Client) awaitDecision(a *agent, tool string) bool {
	d := new(dialog)
	c.dialogs = append(c.dialogs, d)
	closed := func() bool { return d.approved != nil || a.interrupted }
	if c.sleep(noticeDelay, closed); !closed() {
		c.classic("Notification", fields{"message": "Claude needs your permission to use " + tool, "notification_type": "permission_prompt"})
		c.until(closed)
	}
	c.dialogs = slices.DeleteFunc(c.dialogs, func(other *dialog) bool { return other == d })
	return d.approved != nil && *d.approved
}

func failed(text string) fields {
	return fields{"isError": true, "text": text, "result": "Error: " + text}
}

func (c *Client) runTool(a *agent, call session.Call, id string) fields {
	printed := strings.TrimRight(call.Prints, "\n")
	switch {
	case call.Code != 0:
		return failed(strings.TrimSpace(fmt.Sprintf("Exit code %d\n%s", call.Code, printed)))
	case call.Tool == "Agent":
		return c.startSubagent(a, call.Input, id)
	case call.Tool == "Read" || call.Tool == "Write" || call.Tool == "Edit":
		text, err := c.useFile(call)
		if err != nil {
			return failed(err.Error())
		}
		return fields{"text": text, "result": fields{"filePath": call.Input["file_path"]}}
	}
	return fields{"text": printed, "result": fields{"stdout": printed, "stderr": "", "interrupted": false}}
}

// useFile plays a file tool. The permission check has kept it to the test's own files.
func (c *Client) useFile(call session.Call) (string, error) {
	arg := func(name string) string { return lang.Format(call.Input[name]) }
	path, content := arg("file_path"), arg("content")
	if call.Tool != "Write" {
		old, err := c.readFile(path)
		switch {
		case err != nil || call.Tool == "Read":
			return old, err
		case !strings.Contains(old, arg("old_string")):
			return "", fmt.Errorf("the text to replace is not in %s", path)
		case call.Input["replace_all"] == true:
			content = strings.ReplaceAll(old, arg("old_string"), arg("new_string"))
		default:
			content = strings.Replace(old, arg("old_string"), arg("new_string"), 1)
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	return "The file " + path + " has been updated.", os.WriteFile(path, []byte(content), 0o666)
}

func (c *Client) startSubagent(parent *agent, input fields, id string) fields {
	sub := &agent{id: c.newID("agent"), kind: cmp.Or(lang.Format(input["subagent_type"]), "general-purpose")}
	if !c.offer(sub.kind) {
		return failed(fmt.Sprintf("Agent type '%s' not found.", sub.kind))
	}
	e := fields{
		"tool_use_id": id, "prompt": input["prompt"], "description": input["description"], "subagentType": sub.kind,
		"provider": builtIn, "model": input["model"], "parentModel": modelName, "parentAgentId": parent.id,
		"permissionMode": "default", "background": true, "fork": false,
	}
	if o := c.raise("agent.spawn", e, parent, giving(fields{"agentId": sub.id, "model": modelName})); o.denied {
		return failed("Subagent spawn denied by a plugin: " + o.reason)
	}
	c.spawn(func() {
		c.classic("SubagentStart", fields{"agent_id": sub.id, "agent_type": sub.kind})
		c.turn(sub, lang.Format(input["prompt"]))
		c.exclusively(func() {
			c.prompt("<task-notification>The subagent has finished.</task-notification>", fields{"kind": "task-notification"})
		})
	})
	return fields{"text": "Async agent launched successfully.", "result": fields{"agentId": sub.id}}
}
