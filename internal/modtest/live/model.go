package live

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/modtest/fakeapi"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/protocol"
)

// boilerplate opens every conversation. It is left out of what Claude is told,
// so that "not told 'commit'" can hold.
var boilerplate = lazy.Regexp(`^(<system-reminder>\nAttribution for git commits|# Environment\n)`)

// These are also named in the witness.
const (
	smallModel = "modctl-small"
	forkMark   = "[modctl-fork]"
)

// A modelRequest waits for the script's next move.
type modelRequest struct {
	who    session.Agent
	answer chan session.Response
}

func (c *client) playModel(ctx context.Context, request fakeapi.Request) session.Response {
	// The witness sends the mod's questions to smallModel. Any other request without tools is Claude Code's own.
	if request.Aside && strings.Contains(request.Model, smallModel) {
		return c.playSmallModel(strings.Join(request.News, "\n"))
	}
	if request.Aside {
		return session.Response{Text: session.Summary}
	}
	for _, text := range request.News {
		if prompt, isFork := strings.CutSuffix(text, forkMark); isFork {
			return c.playSmallModel(prompt)
		}
	}
	r := &modelRequest{who: session.Claude, answer: make(chan session.Response, 1)}
	if request.Agent != "" {
		r.who = session.Subagent
	}
	c.update(func() {
		if c.compacting {
			r.answer <- session.Response{Text: session.Summary}
			return
		}
		c.stage.Log.AddRequest(r.who, request.Model, request.System, slices.DeleteFunc(request.News, boilerplate().MatchString))
		c.asking = append(c.asking, r)
		c.pending = c.pending && c.awaited != r.who && c.awaited != ""
	})
	select {
	case response := <-r.answer:
		return response
	case <-ctx.Done():
		c.update(func() { c.asking = slices.DeleteFunc(c.asking, func(other *modelRequest) bool { return other == r }) })
		return session.Response{}
	}
}

func (c *client) playSmallModel(prompt string) session.Response {
	text, _ := c.stage.World.AskSmallModel(prompt) // An empty answer is a failure.
	return session.Response{Text: text}
}

// playWeb plays every address: the witness sends the mod's requests here.
func (c *client) playWeb(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // A short body shows in the test.
	request := protocol.Fetch{URL: r.URL.Query().Get("url"), Method: r.Method, Body: string(body), Headers: map[string]string{}}
	for name := range r.Header {
		request.Headers[strings.ToLower(name)] = r.Header.Get(name)
	}
	response := c.stage.World.Fetch(request)
	if response == nil {
		panic(http.ErrAbortHandler)
	}
	// Without this, a request to a server that is down would be sent again on a new connection.
	w.Header().Set("Connection", "close")
	for name, value := range response.Headers {
		w.Header().Set(name, value)
	}
	w.WriteHeader(response.Status)
	_, _ = io.WriteString(w, response.Text) // The client may have gone.
}

// asker finds an agent's latest request, or returns -1. The caller holds c.mu.
func (c *client) asker(who session.Agent) int {
	for i, r := range slices.Backward(c.asking) {
		if r.who == who {
			return i
		}
	}
	return -1
}

func (c *client) answerModel(who session.Agent, response session.Response) (found bool) {
	c.update(func() {
		i := c.asker(who)
		found = i >= 0
		if !found {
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
func (c *client) shellCall() (call session.Call) {
	c.update(func() { call = c.shell })
	return call
}
