package engine

import (
	"maps"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// eventFields builds e from what the host sent.
func eventFields(event *lang.Event, raw map[string]any) map[string]any {
	fields := make(map[string]any, len(raw)+1)
	maps.Copy(fields, raw)
	if event == lang.ToolCheck {
		// The host keeps the arguments under input. None may pose as its own fields.
		delete(fields, "input")
		input, _ := raw["input"].(map[string]any)
		maps.Copy(fields, input)
		for _, own := range []string{"tool", "tool_use_id", "agentId", "isReadOnly", "ceiling", "isCeilingUnread"} {
			fields[own] = raw[own]
		}
	}
	if event == lang.OwnTool {
		fields["input"] = arguments(event, raw)
	}
	if event.Is(lang.AboutTool) {
		fields["path"] = firstText(fields, pathArguments...)
		fields["written"] = firstText(fields, writtenBy[lang.Format(fields["tool"])])
	}
	fields["raw"] = raw
	return fields
}

// arguments returns a tool's own, without the host's fields.
func arguments(event *lang.Event, raw map[string]any) map[string]any {
	if event == lang.ToolCheck {
		raw, _ = raw["input"].(map[string]any)
	}
	input := merged(raw, nil)
	for _, hosts := range lang.HostArguments() {
		delete(input, hosts)
	}
	return input
}

// pathArguments are those in which tools have their file.
var pathArguments = []string{"file_path", "notebook_path", "filePath", "path"}

// writtenBy names the argument in which each edit tool has its new text.
var writtenBy = map[string]string{"Write": "content", "Edit": "new_string", "NotebookEdit": "new_source"}

func firstText(fields map[string]any, names ...string) string {
	for _, name := range names {
		if text, _ := fields[name].(string); text != "" {
			return text
		}
	}
	return ""
}

var exitCodeLine = lazy.Regexp(`^Exit code \d+\n?`)

// resultFields builds result. An inner hook's refusal reads just as it would
// coming from another plugin.
func resultFields(r *run, out outcome) map[string]any {
	event, raw := r.event, out.beneath.Result
	switch verdict := r.verdict(out); {
	case event == lang.ToolCheck && verdict.Decision != protocol.Pass:
		raw = map[string]any{"decision": string(verdict.Decision), "reason": verdict.Reason}
	case verdict.Decision == protocol.Reply && event == lang.ToolCall:
		raw = map[string]any{"text": verdict.Reason, "result": map[string]any{"stdout": verdict.Reason}}
	case verdict.Decision.Answers():
		raw = map[string]any{event.Refusal.Field: verdict.Reason}
	case raw == nil:
		raw = map[string]any{}
	}
	fields := map[string]any{}
	maps.Copy(fields, raw)
	if event == lang.ToolCall {
		record, _ := raw["result"].(map[string]any)
		failed := raw["isError"] == true || out.beneath.Error != ""
		ran := raw["deny"] == nil && (out.beneath.Ran || !failed)
		fields["stdout"], fields["stderr"] = record["stdout"], record["stderr"]
		if file, ok := record["file"].(map[string]any); ok {
			fields["content"] = file["content"]
		} else if r.tool() == "Grep" {
			fields["content"] = record["content"]
		}
		if text, _ := raw["text"].(string); failed {
			// Of a failed command, the host keeps only what Claude reads.
			fields["stdout"] = exitCodeLine().ReplaceAllString(text, "")
		}
		fields["ran"], fields["ok"], fields["durationMs"] = ran, ran && !failed, out.beneath.RanMillis
	}
	fields["raw"], fields["error"] = raw, out.beneath.Error
	return fields
}

func traceFields(event *lang.Event, links []protocol.Link) []any {
	trace := make([]any, len(links))
	for i, link := range links {
		failed := link.Outcome != "returned" && link.Outcome != "passed"
		trace[i] = map[string]any{
			"plugin": link.Plugin, "event": event.Name, "outcome": link.Outcome, "reason": link.Reason,
			"ms": lang.Normalize(link.Millis), "faulted": failed && !strings.HasPrefix(link.Reason, "bypassed"),
		}
	}
	return trace
}
