package live

import (
	"context"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/model"
	"github.com/modctl/modctl/internal/session"
)

// boilerplate opens every conversation. It is left out of what Claude is told,
// so that "not told 'commit'" can hold.
const boilerplate = "<system-reminder>\nAttribution for git commits"

// A modelRequest waits for the script's next move.
type modelRequest struct {
	who    session.Agent
	answer chan session.Response
}

func (c *Client) playModel(ctx context.Context, request model.Request) session.Response {
	r := &modelRequest{who: session.Claude, answer: make(chan session.Response, 1)}
	if request.Agent != "" {
		r.who = session.Subagent
	}
	c.update(func() {
		if c.compacting {
			r.answer <- session.Response{Text: session.Summary}
			return
		}
		for _, text := range request.News {
			if !strings.HasPrefix(text, boilerplate) {
				c.stage.Log.Add(session.Happening{Kind: session.Told, Text: text})
			}
		}
		c.asking = append(c.asking, r)
		c.pending = c.pending && c.mover != r.who && c.mover != ""
	})
	select {
	case response := <-r.answer:
		return response
	case <-ctx.Done():
		c.update(func() { c.asking = slices.DeleteFunc(c.asking, func(other *modelRequest) bool { return other == r }) })
		return session.Response{}
	}
}

// asker finds an agent's latest request, or returns -1. The caller holds c.mu.
func (c *Client) asker(who session.Agent) int {
	for i, r := range slices.Backward(c.asking) {
		if r.who == who {
			return i
		}
	}
	return -1
}

func (c *Client) answerModel(who session.Agent, response session.Response) (found bool) {
	c.update(func() {
		i := c.asker(who)
		if found = i >= 0; !found {
			return
		}
		if len(response.Calls) > 0 {
			c.shell = response.Calls[0]
		}
		c.asking[i].answer <- response
		c.asking = slices.Delete(c.asking, i, i+1)
	})
	return found
}

// shellCall is the call whose output a shell command gives.
func (c *Client) shellCall() (call session.Call) {
	c.update(func() { call = c.shell })
	return call
}
