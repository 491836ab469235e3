package live

import (
	"encoding/json"
	"net/http"

	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/interp/protocol"
)

type permissionRequest struct {
	id      string
	Subtype string
	Tool    string `json:"tool_name"`
	Input   map[string]any
	Call    string `json:"tool_use_id"`
}

// An advice is the mod's ask or allow for a tool call.
type advice struct {
	Call, Reason string
	Decision     protocol.Decision
}

func (c *Client) takeAdvice(_ http.ResponseWriter, r *http.Request) {
	var given advice
	if json.NewDecoder(r.Body).Decode(&given) == nil {
		c.update(func() { c.advice[given.Call] = given })
	}
}

// ask plays the person at a permission dialog.
func (c *Client) ask(request permissionRequest) {
	var mod advice
	c.update(func() { mod = c.advice[request.Call] })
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
