package live

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/protocol"
)

// A controlRequest is one that Claude Code makes of the test: for a permission, or to the screen.
type controlRequest struct {
	id      string
	Subtype string
	Tool    string `json:"tool_name"`
	Input   map[string]any
	Call    string `json:"tool_use_id"`
	// Text and Mode are those of a request to the screen.
	Text, Mode string
}

// An advice is the mod's ask or allow for a tool call.
type advice struct {
	Call, Reason string
	Decision     protocol.Decision
}

func (c *client) takeAdvice(_ http.ResponseWriter, r *http.Request) {
	var given advice
	if json.NewDecoder(r.Body).Decode(&given) == nil {
		c.update(func() { c.advice[given.Call] = given })
	}
}

// ask plays the person at a permission dialog.
func (c *client) ask(request controlRequest) {
	if isQuestion(request.Tool, request.Call) {
		c.askQuestion(request)
		return
	}
	var away bool
	c.update(func() {
		mod := c.advice[request.Call]
		if mod.Decision == protocol.Allow {
			return
		}
		c.stage.Log.AddDialog(request.Tool, request.Input, mod.Reason)
		away = c.away
		if away {
			c.dialogs = append(c.dialogs, request)
		}
	})
	if !away {
		// In a goroutine, since a client that waits to write reads nothing.
		go func() { _ = c.decide(request, true) }()
	}
}

func (c *client) decide(request controlRequest, approve bool) error {
	decision := map[string]any{"behavior": "deny", "message": session.Declined}
	if why := c.stage.Unsafe(request.Tool, request.Input); approve && why == "" {
		decision = map[string]any{"behavior": "allow", "updatedInput": request.Input}
	} else if approve {
		decision["message"] = why
	}
	return c.reply(request.id, decision)
}

func (c *client) reply(id string, response map[string]any) error {
	return c.write(map[string]any{"type": "control_response", "response": map[string]any{"subtype": "success", "request_id": id, "response": response}})
}

// isQuestion reports whether a tool call is a question of the mod's, which Claude Code asks through a tool.
func isQuestion(tool, call string) bool {
	return tool == "AskUserQuestion" && strings.HasPrefix(call, "toolu_plugin_")
}

func questionOf(request controlRequest) gjson.Result {
	return gjson.Get(plainjson.Compact(request.Input), "questions.0")
}

func (c *client) askQuestion(request controlRequest) {
	if !c.stage.IsInteractive {
		go func() { _ = c.decide(request, false) }() // As in ask.
		return
	}
	var options []string
	for _, label := range questionOf(request).Get("options.#.label").Array() {
		options = append(options, label.Str)
	}
	c.stage.Log.AddQuestion(questionOf(request).Get("question").Str, options)
	c.update(func() { c.questions = append(c.questions, request) })
}

func (c *client) Answer(text *string) error {
	var request controlRequest
	c.update(func() { request, c.questions = c.questions[0], c.questions[1:] })
	if text != nil {
		request.Input["answers"] = map[string]string{questionOf(request).Get("question").Str: *text}
	}
	return errors.Join(c.decide(request, text != nil), c.Settle())
}
