package codex

import (
	"github.com/tidwall/gjson"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/text/plainjson"
)

const transcripts = "sessions/*/*/*/rollout-*.jsonl"

// readSession leaves out a subagent's session, which it knows by a source that is an object.
func readSession(row gjson.Result, s *agent.Session) bool {
	p := row.Get("payload")
	if row.Get("type").Str == "session_meta" && !p.Get("source").IsObject() {
		*s = agent.Session{ID: p.Get("id").Str, Dir: p.Get("cwd").Str, Began: p.Get("timestamp").Time()}
	}
	return p.Get("role").Str == "assistant" || p.Get("call_id").Exists()
}

func readCalls(row gjson.Result, visit agent.CallVisitor) {
	switch call := row.Get("payload"); call.Get("type").Str {
	case "function_call":
		visit(call.Get("call_id").Str, call.Get("arguments").Str)
	case "custom_tool_call":
		visit(call.Get("call_id").Str, plainjson.Compact(agent.Fields{"command": call.Get("input").Str}))
	}
}
