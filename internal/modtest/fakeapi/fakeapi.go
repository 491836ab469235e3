// Package fakeapi is a scripted stand-in for the Messages API, on loopback.
package fakeapi

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/text/plainjson"
)

// A Request is one that Claude Code made.
type Request struct {
	// Agent is empty for the main conversation.
	Agent string
	// Texts are those in the request's messages to the model, and News those that the same
	// conversation has not sent before.
	Texts, News   []string
	Model, System string
	// Aside means that it has no tools, and so is no part of a conversation.
	Aside bool
}

// A Script answers a request, and may wait until ctx ends.
type Script func(ctx context.Context, request Request) session.Response

// A Server plays the model.
type Server struct {
	// URL is for ANTHROPIC_BASE_URL.
	URL string
	// Mux takes more handlers.
	Mux    *http.ServeMux
	script Script
	http   *http.Server
	lastID atomic.Int64

	mu sync.Mutex
	// sent counts each text in each conversation's latest request.
	sent map[string]map[string]int
}

// Listen starts a server on a free port.
func Listen(script Script) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &Server{URL: "http://" + listener.Addr().String(), Mux: http.NewServeMux(), script: script, sent: map[string]map[string]int{}}
	s.Mux.HandleFunc("POST /v1/messages", s.messages)
	s.Mux.HandleFunc("POST /v1/messages/count_tokens", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"input_tokens": %d}`, session.InputTokens)
	})
	s.http = &http.Server{Handler: s.Mux, ReadHeaderTimeout: time.Minute}
	go func() { _ = s.http.Serve(listener) }() // It ends with Close.
	return s, nil
}

// Close stops the server, and ends the context of every waiting script.
func (s *Server) Close() { _ = s.http.Close() }

type object = map[string]any

func (s *Server) messages(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Model    string
		Stream   bool
		System   content
		Tools    []json.RawMessage
		Messages []struct {
			Role    string
			Content content
		}
	}
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	request := Request{Agent: r.Header.Get("X-Claude-Code-Agent-Id"), Model: body.Model, System: strings.Join(body.System, "\n"), Aside: len(body.Tools) == 0}
	for _, message := range body.Messages {
		if message.Role != "assistant" {
			request.Texts = append(request.Texts, message.Content...)
		}
	}
	request.News = request.Texts
	if !request.Aside {
		request.News = s.news(r.Header.Get("X-Claude-Code-Session-Id")+request.Agent, request.Texts)
	}
	response := s.script(r.Context(), request)
	switch {
	case response.Failure != "":
		http.Error(w, response.Failure, http.StatusBadRequest)
	case body.Stream:
		s.stream(w, cmp.Or(response.Model, body.Model), response)
	default:
		w.Header().Set("Content-Type", "application/json")
		message := s.message(body.Model, response)
		message["content"], message["stop_reason"] = []object{{"type": "text", "text": response.Text}}, "end_turn"
		_ = json.NewEncoder(w).Encode(message) // The client may have gone.
	}
}

func (s *Server) message(model string, response session.Response) object {
	return object{
		"id": fmt.Sprint("msg_", s.lastID.Add(1)), "type": "message", "role": "assistant", "model": model, "content": []object{},
		"usage": response.Usage(),
	}
}

func (s *Server) news(conversation string, texts []string) (news []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	counts := map[string]int{}
	for _, text := range texts {
		text = strings.TrimSpace(text)
		counts[text]++
		if counts[text] > s.sent[conversation][text] {
			news = append(news, text)
		}
	}
	s.sent[conversation] = counts
	// A compacted conversation starts afresh, so its standing context is told again.
	if slices.ContainsFunc(news, func(text string) bool { return strings.HasPrefix(text, "This session is being continued") }) {
		return texts
	}
	return news
}

// content is the texts in a message, which is a string or a list of blocks.
type content []string

func (c *content) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*c = content{text}
		return nil
	}
	var blocks []struct {
		Text    string
		Content content
	}
	err := json.Unmarshal(data, &blocks)
	for _, block := range blocks {
		if joined := block.Text + strings.Join(block.Content, "\n"); joined != "" {
			*c = append(*c, joined)
		}
	}
	return err
}

func (s *Server) stream(w http.ResponseWriter, model string, response session.Response) {
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(kind string, data object) {
		data["type"] = kind
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, plainjson.Compact(data))
	}
	block := func(index int, start object, deltas ...object) {
		send("content_block_start", object{"index": index, "content_block": start})
		for _, delta := range deltas {
			send("content_block_delta", object{"index": index, "delta": delta})
		}
		send("content_block_stop", object{"index": index})
	}

	send("message_start", object{"message": s.message(model, response)})
	stop := "tool_use"
	for i, call := range response.Calls {
		block(i,
			object{"type": "tool_use", "id": fmt.Sprint("toolu_", s.lastID.Add(1)), "name": call.Tool, "input": object{}},
			object{"type": "input_json_delta", "partial_json": plainjson.Compact(call.Input)})
	}
	if len(response.Calls) == 0 {
		stop = "end_turn"
		var deltas []object
		for _, piece := range session.Pieces(response.Text) {
			deltas = append(deltas, object{"type": "text_delta", "text": piece})
		}
		block(0, object{"type": "text", "text": ""}, deltas...)
	}
	send("message_delta", object{"delta": object{"stop_reason": stop}, "usage": object{"output_tokens": session.OutputTokens}})
	send("message_stop", object{})
}
