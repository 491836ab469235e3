package pi

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/sys/jsonl"
	"github.com/modctl/modctl/interp/protocol"
)

const transcripts = "sessions/*/*.jsonl"

func readSession(row gjson.Result, s *agent.Session) bool {
	if row.Get("type").Str == "session" {
		*s = agent.Session{ID: row.Get("id").Str, Dir: row.Get("cwd").Str, Began: row.Get("timestamp").Time()}
	}
	return row.Get("message.role").Str == "assistant"
}

func pastCalls(configDir, session string, wanted map[string]bool) map[string]string {
	found := map[string]string{}
	names, _ := fs.Glob(os.DirFS(configDir), transcripts) // The pattern is valid.
	for _, name := range names {
		if !strings.HasSuffix(name, "_"+session+".jsonl") {
			continue
		}
		for line, err := range jsonl.Lines(filepath.Join(configDir, name), protocol.MaxEventBytes) {
			for _, call := range gjson.GetBytes(line, `message.content.#(type=="toolCall")#`).Array() {
				if err == nil && wanted[call.Get("id").Str] {
					found[call.Get("id").Str] = call.Get("arguments").Raw
				}
			}
		}
	}
	return found
}
