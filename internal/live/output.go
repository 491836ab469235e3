package live

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/modctl/modctl/internal/session"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A row is one line of Claude Code's stream-json output.
type row struct {
	Type, Subtype string
	Plugin, Text  string
	RequestID     string `json:"request_id"`
	Request       permissionRequest
	ToolUseResult json.RawMessage `json:"tool_use_result"`
}

type permissionRequest struct {
	id      string
	Subtype string
	Tool    string `json:"tool_name"`
	Input   map[string]any
	Call    string `json:"tool_use_id"`
}

// A report is one from the witness plugin.
type report struct {
	Event             string
	Entering, Relayed bool
	Denied            *string
	E                 map[string]any
	Advice            *advice
}

// An advice is the mod's ask or allow for a tool call.
type advice struct {
	Call, Reason string
	Decision     protocol.Decision
}

var unplayable = regexp.MustCompile(`No such tool available: [\w-]+|InputValidationError`)

// listen follows the client's output until it ends.
func (c *Client) listen(stdout io.Reader) {
	for rows := json.NewDecoder(stdout); ; {
		var r row
		// A row of another shape is one that does not matter here.
		if err := rows.Decode(&r); err != nil && !errors.As(err, new(*json.UnmarshalTypeError)) {
			_, _ = io.Copy(io.Discard, stdout)
			return
		}
		if r.Type == "control_request" && r.Request.Subtype == "can_use_tool" {
			r.Request.id = r.RequestID
			c.ask(r.Request)
		}
		c.update(func() { c.take(r) })
	}
}

func (c *Client) take(r row) {
	var seen report
	switch {
	case r.Subtype == "ui_toast" && r.Plugin == c.stage.Mod.Manifest.Name:
		c.stage.Log.AddToast(r.Plugin, r.Text, c.exited)
	case r.Subtype == "ui_log" && r.Plugin == witnessName && json.Unmarshal([]byte(r.Text), &seen) == nil:
		c.witness(seen)
	case r.Type == "result" && c.mover == session.Claude:
		c.pending = false
	case bytes.HasPrefix(r.ToolUseResult, []byte(`"`)) && unplayable.Match(r.ToolUseResult):
		var why string
		_ = json.Unmarshal(r.ToolUseResult, &why) // It is a string.
		c.problem = fmt.Errorf("the real client cannot make this call (%s): %w", strings.Join(strings.Fields(why), " "), session.ErrOnlySim)
	}
}

func (c *Client) witness(r report) {
	see := func(kind session.Kind, text string) { c.stage.Log.Add(session.Happening{Kind: kind, Text: text}) }
	switch {
	case r.Advice != nil:
		c.advice[r.Advice.Call] = *r.Advice
	case r.Event == "turn.step":
	case r.Entering:
		c.raising++
	default:
		c.raising--
	}
	switch {
	case r.Event == "session.compact":
		c.compacting = r.Entering
	case r.Relayed:
		see(session.Relayed, lang.Format(r.E["text"]))
	case r.Event == "tool.run" && r.Entering:
		see(session.ToolRan, session.DescribeCall(lang.Format(r.E["tool"]), r.E))
	case r.Event == "session.start" && c.mover == "",
		r.Event == "turn.complete" && r.E["agentId"] != nil && c.mover == session.Subagent:
		c.pending = false
	}
	switch {
	case r.Denied == nil:
	case r.Event == "agent.offer":
		see(session.Hidden, lang.Format(r.E["agent"]))
	case lang.FindEvent(r.Event) != nil:
		c.stage.Log.Add(session.Happening{Kind: session.Denied, Event: lang.FindEvent(r.Event).Title(), Text: *r.Denied})
	}
}

// ask plays the person at a permission dialog.
func (c *Client) ask(request permissionRequest) {
	mod := c.advice[request.Call]
	if mod.Decision != protocol.Allow {
		c.stage.Log.Add(session.Happening{Kind: session.Asked, Text: session.DescribeQuestion(request.Tool, request.Input, mod.Reason)})
	}
	away := false
	c.update(func() {
		if away = c.away && mod.Decision != protocol.Allow; away {
			c.dialogs = append(c.dialogs, request)
		}
	})
	if !away {
		// In a goroutine, since a client that waits to write reads nothing.
		go func() { _ = c.decide(request, true) }()
	}
}

func (c *Client) decide(request permissionRequest, approve bool) error {
	decision := map[string]any{"behavior": "deny", "message": session.Declined}
	if why := c.stage.Unsafe(request.Tool, request.Input); approve && why == "" {
		decision = map[string]any{"behavior": "allow", "updatedInput": request.Input}
	} else if approve {
		decision["message"] = why
	}
	return c.write(map[string]any{"type": "control_response", "response": map[string]any{
		"subtype": "success", "request_id": request.id, "response": decision,
	}})
}

// readRows picks up the rows that have reached the disk since it last looked.
func (c *Client) readRows() {
	dir := filepath.Join(c.stage.Env["HOME"], ".claude", "mods", "metrics")
	files, _ := os.ReadDir(dir) // There is no folder before the first row.
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(dir, file.Name()))
		if err != nil || filepath.Ext(file.Name()) != ".jsonl" {
			continue
		}
		for line := range strings.Lines(string(data[c.rowsRead[file.Name()]:])) {
			c.stage.Log.Add(session.Happening{Kind: session.Row, Text: strings.TrimSpace(line)})
		}
		c.rowsRead[file.Name()] = len(data)
	}
}
