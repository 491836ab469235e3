package session

import (
	"cmp"
	"maps"
	"strings"

	"github.com/modctl/modctl/internal/text/plainjson"
)

// A ToolAnswer is what a test has a tool give.
type ToolAnswer struct {
	Text    string
	IsError bool
}

// Record gives the answer in the form of the tool's result. For a tool whose form is not known here, the test writes it as a JSON object.
func (a ToolAnswer) Record(tool string, input fields) any {
	if strings.HasPrefix(tool, "mcp__") {
		return []fields{{"type": "text", "text": a.Text}}
	}
	lines := strings.Count(a.Text, "\n") + 1
	switch tool {
	case "Bash", "PowerShell":
		return fields{"stdout": a.Text, "stderr": "", "interrupted": false}
	case "Read":
		return fields{"type": "text", "file": fields{"filePath": input["file_path"], "content": a.Text, "numLines": lines, "startLine": 1, "totalLines": lines}}
	case "Grep":
		return fields{"mode": "content", "content": a.Text, "numFiles": 0, "filenames": []string{}, "numLines": lines}
	case "WebFetch":
		return fields{"result": a.Text, "url": input["url"], "code": 200, "codeText": "OK", "bytes": len(a.Text), "durationMs": 0}
	case "WebSearch":
		return fields{"results": []string{a.Text}, "query": input["query"], "durationSeconds": 0}
	}
	if record, err := plainjson.ParseObject([]byte(a.Text)); err == nil {
		return record
	}
	return fields{}
}

// SetTool says what a tool gives from now on.
func (w *World) SetTool(name string, answer ToolAnswer) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.tools[name] = answer
}

// Tools returns the answers that have been set.
func (w *World) Tools() map[string]ToolAnswer {
	w.mu.Lock()
	defer w.mu.Unlock()
	return maps.Clone(w.tools)
}

var modelAliases = map[string]string{"haiku": "claude-haiku-5-5", "sonnet": "claude-sonnet-5-6", "opus": Model}

// ModelID resolves an alias as Claude Code does.
func ModelID(name string) string { return cmp.Or(modelAliases[name], name) }

// Pieces splits a text as the scripted model streams it.
func Pieces(text string) []string { return strings.SplitAfter(text, " ") }
