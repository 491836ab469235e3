package cmdhook

import (
	"strings"

	"github.com/modctl/modctl/interp/lang"
)

func claudeOutcome(p *payload) toolResult {
	if failure, failed := p.all["error"].(string); failed {
		return toolResult{text: failure, failed: true}
	}
	record, _ := p.all["tool_response"].(fields)
	file, _ := record["file"].(fields)
	text := strings.TrimSpace(textIn(record, "stdout") + "\n" + textIn(record, "stderr") + textIn(file, "content"))
	if lines, ok := record["content"].(string); ok && p.text("tool_name") == "Grep" {
		text = lines
	} else if record["stdout"] == nil && file["content"] == nil {
		text = lang.Payload(p.all["tool_response"])
	}
	return toolResult{text: text, record: p.all["tool_response"]}
}

// replaceRecord is for Claude Code, which takes only a record of the tool's own shape. Without one, the result is withheld.
func replaceRecord(a *answer, p *payload, text string, record any) {
	if record == nil {
		a.refuse(text)
		record = blanked("", p.all["tool_response"])
	}
	if p.event == "PostToolUse" {
		a.Specific.UpdatedToolOutput = record
	}
}

// blanked takes the text out of a record, except what tells its shape.
func blanked(name string, value any) any {
	switch v := value.(type) {
	case string:
		if name != "type" && name != "status" {
			return ""
		}
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = blanked(name, item)
		}
		return list
	case fields:
		group := fields{}
		for key, field := range v {
			group[key] = blanked(key, field)
		}
		return group
	}
	return value
}
