package engine

import (
	"encoding/json"
	"maps"
	"regexp"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

func decodeFields(data json.RawMessage) (map[string]any, error) {
	var fields map[string]any
	err := json.Unmarshal(data, &fields)
	lang.Normalize(fields)
	return fields, err
}

// eventFields builds e from what the host sent.
func eventFields(event *lang.Event, raw map[string]any) map[string]any {
	fields := make(map[string]any, len(raw)+1)
	maps.Copy(fields, raw)
	if event.Name == "tool.check" {
		// The host keeps the arguments under input. None may pose as its own fields.
		delete(fields, "input")
		input, _ := raw["input"].(map[string]any)
		maps.Copy(fields, input)
		for _, own := range event.Fields {
			fields[own.Name] = raw[own.Name]
		}
	}
	fields["raw"] = raw
	return fields
}

var exitCodeLine = regexp.MustCompile(`^Exit code \d+\n?`)

// refusalFields names the field of the host's result that holds a refusal.
var refusalFields = map[string]string{
	"tool.call": "deny", "tool.check": "reason", "prompt.submit": "drop", "prompt.mention": "deny",
	"agent.spawn": "deny", "session.compact": "skip", "command.run": "text", "turn.step": "answer",
	"classic.Stop": "block", "classic.SubagentStop": "block",
}

// resultFields builds result. An inner hook's refusal reads just as it would
// coming from another plugin.
func resultFields(event *lang.Event, out outcome) map[string]any {
	raw := out.beneath.Result
	lang.Normalize(raw)
	if out.verdict.Decision == protocol.Deny {
		raw = map[string]any{refusalFields[event.Name]: out.verdict.Reason}
		if event.Name == "tool.check" {
			raw["decision"] = "deny"
		}
	}
	fields := map[string]any{}
	maps.Copy(fields, raw)
	if event.Name == "tool.call" {
		record, _ := raw["result"].(map[string]any)
		failed := raw["isError"] == true || out.beneath.Error != ""
		ran := raw["deny"] == nil && (out.beneath.Ran || !failed)
		fields["stdout"], fields["stderr"] = record["stdout"], record["stderr"]
		if text, _ := raw["text"].(string); failed {
			// Of a failed command, the host keeps only what Claude reads.
			fields["stdout"] = exitCodeLine.ReplaceAllString(text, "")
		}
		fields["ran"], fields["ok"] = ran, ran && !failed
	}
	fields["raw"], fields["error"] = raw, out.beneath.Error
	return fields
}
