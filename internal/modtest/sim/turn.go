package sim

import (
	"cmp"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// maxSendBacks is where Claude Code stops listening to stop hooks.
const maxSendBacks = 8

// An agent is the main conversation, or a subagent's.
type agent struct {
	// id, kind and description are empty for the main one.
	id, kind, description string
	model                 string
	// tokens and usage are from its latest response.
	tokens     int
	usage      fields
	transcript []fields
	finished   bool
	// unsent is what its next model request will carry.
	unsent      []string
	messages    int
	response    *session.Response
	interrupted bool
}

func (a *agent) isInterrupted() bool { return a != nil && a.interrupted }

// mark adds the agent's id to an event.
func (a *agent) mark(e fields) fields {
	if a.id != "" {
		e["agentId"] = a.id
	}
	return e
}

func (c *client) turn(a *agent, text string) {
	id, began := c.newID("turn"), c.now
	a.unsent, a.transcript, a.usage = append(a.unsent, text), append(a.transcript, fields{"role": "user", "text": text}), nil
	c.notify(lang.TurnStart.Name, a.mark(fields{"text": text, "turnId": id}))

	answer := ""
	for index, sentBack := 0, 0; !a.interrupted; index++ {
		response := c.step(a, id, index)
		answer = response.Text
		if a.interrupted {
			break
		}
		if len(response.Calls) > 0 {
			c.callAll(a, response.Calls)
			continue
		}
		a.transcript = append(a.transcript, fields{"role": "assistant", "text": answer})
		stop := c.stop(a, answer, sentBack > 0)
		if !stop.denied() || sentBack == maxSendBacks {
			break
		}
		sentBack++
		a.unsent = append(a.unsent, session.StopFeedback+stop.Reason)
	}
	if c.exited {
		return
	}

	reason := "answer"
	if a.interrupted {
		reason = "aborted"
	}
	c.raise(lang.TurnComplete.Name, a.mark(fields{
		"answer": answer, "durationMs": c.now.Sub(began).Milliseconds(), "isAborted": a.interrupted,
		"reason": reason, "turnId": id, "usage": a.usage,
	}), nil, giving(fields{"text": answer}))
	if a.id == "" {
		c.notify(lang.SessionMeasure.Name, merged(c.usage(), fields{"changed": []string{"context", "cost"}}))
	}
}

// step makes one model request.
func (c *client) step(a *agent, turn string, index int) (response session.Response) {
	a.messages += len(a.unsent)
	e := a.mark(fields{"turnId": turn, "index": index, "model": a.model, "effort": c.stage.Effort, "messageCount": a.messages})
	o := c.raise(lang.TurnStep.Name, e, a, func(e fields) protocol.Outcome {
		model := session.ModelID(lang.Format(e["model"]))
		if a == &c.main {
			c.effort = lang.Format(e["effort"])
		}
		response = c.askModel(a, model)
		if a.interrupted {
			return protocol.Outcome{}
		}
		a.tokens = cmp.Or(response.Tokens, session.InputTokens)
		a.usage = merged(response.Usage(), fields{"model": cmp.Or(response.Model, model)})
		c.stream(a, turn, response.Text)
		result := fields{"turnId": turn, "index": index, "answer": response.Text, "stopReason": "end_turn", "usage": a.usage}
		uses := []fields{}
		for _, call := range response.Calls {
			uses, result["stopReason"] = append(uses, fields{"name": call.Tool, "input": call.Input}), "tool_use"
		}
		result["toolUses"] = uses
		return protocol.Outcome{Result: result}
	})
	a.messages++
	if o.denied() {
		return session.Response{Text: o.Reason}
	}
	if answer, isRewritten := o.Result["answer"]; isRewritten && response.Text != "" {
		response.Text = lang.Format(answer)
	}
	if a == &c.main && response.Text != "" {
		c.classic("MessageDisplay", fields{"delta": response.Text, "index": 0, "final": true})
	}
	return response
}

func (c *client) stream(a *agent, turn, text string) {
	var answer strings.Builder
	for _, piece := range session.Pieces(text) {
		answer.WriteString(piece)
		if piece != "" {
			c.notify(lang.TurnStream.Name, a.mark(fields{"text": piece, "answer": answer.String(), "turnId": turn}))
		}
	}
}

// askModel waits for the script to play the model.
func (c *client) askModel(a *agent, model string) (response session.Response) {
	who := session.Subagent
	if a == &c.main {
		who = session.Claude
	}
	c.stage.Log.AddRequest(who, model, c.systemPrompt, a.unsent)
	a.unsent, c.asking = nil, append(c.asking, a)
	c.until(func() bool { return a.response != nil || a.interrupted })
	if a.response != nil {
		response, a.response = *a.response, nil
	}
	c.asking = slices.DeleteFunc(c.asking, func(other *agent) bool { return other == a })
	return response
}

func (c *client) stop(a *agent, answer string, sentBack bool) outcome {
	e := fields{"last_assistant_message": answer, "stop_hook_active": sentBack}
	if a.id == "" {
		return c.classic("Stop", e)
	}
	e["agent_id"], e["agent_type"] = a.id, a.kind
	return c.classic("SubagentStop", e)
}
