package codex

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/sys/jsonl"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/protocol"
)

const transcripts = "sessions/*/*/*/rollout-*.jsonl"

// readSession gives no ID to a subagent's, whose source is a group.
func readSession(row gjson.Result, s *agent.Session) bool {
	p := row.Get("payload")
	if row.Get("type").Str == "session_meta" && !p.Get("source").IsObject() {
		*s = agent.Session{ID: p.Get("id").Str, Dir: p.Get("cwd").Str, Began: p.Get("timestamp").Time()}
	}
	return p.Get("role").Str == "assistant" || p.Get("call_id").Exists()
}

func pastCalls(configDir, session string, wanted map[string]bool) map[string]string {
	found := map[string]string{}
	names, _ := fs.Glob(os.DirFS(configDir), transcripts) // The pattern is valid.
	for _, name := range names {
		if !strings.HasSuffix(name, "-"+session+".jsonl") {
			continue
		}
		for line, err := range jsonl.Lines(filepath.Join(configDir, name), protocol.MaxEventBytes) {
			switch call := gjson.GetBytes(line, "payload"); {
			case err != nil || !wanted[call.Get("call_id").Str]:
			case call.Get("type").Str == "function_call":
				found[call.Get("call_id").Str] = call.Get("arguments").Str
			case call.Get("type").Str == "custom_tool_call":
				found[call.Get("call_id").Str] = plainjson.Compact(agent.Fields{"command": call.Get("input").Str})
			}
		}
	}
	return found
}
