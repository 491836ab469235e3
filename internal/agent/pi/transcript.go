package pi

import (
	"github.com/tidwall/gjson"

	"github.com/modctl/modctl/internal/agent"
)

const transcripts = "sessions/*/*.jsonl"

func readSession(row gjson.Result, s *agent.Session) bool {
	if row.Get("type").Str == "session" {
		*s = agent.Session{ID: row.Get("id").Str, Dir: row.Get("cwd").Str, Began: row.Get("timestamp").Time()}
	}
	return row.Get("message.role").Str == "assistant"
}

func readCalls(row gjson.Result, visit agent.CallVisitor) {
	for _, call := range row.Get(`message.content.#(type=="toolCall")#`).Array() {
		visit(call.Get("id").Str, call.Get("arguments").Raw)
	}
}
