package copilot

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/text/jsonedit"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
)

// names has Copilot's names for the arguments of each tool, where they differ from Claude Code's.
var names = map[string]map[string]string{
	"Read":  {"file_path": "path"},
	"Write": {"file_path": "path", "content": "file_text"},
	"Edit":  {"file_path": "path", "old_string": "old_str", "new_string": "new_str"},
	"Grep":  {"path": "paths"},
	"Glob":  {"path": "paths"},
	"Agent": {"subagent_type": "agent_type"},
}

func translate(p *agent.Payload) (calls []agent.Call, err error) {
	tool := p.Text("tool_name")
	patch, isPatch := p.All["tool_input"].(string)
	paths, _ := p.Input["paths"].([]any)
	switch {
	case isPatch:
		if calls = agent.PatchCalls(patch); calls == nil {
			err = errors.New("its patch names no file")
		}
	case strings.Contains(tool, "-"):
		calls = serverCalls(tool, p.Input)
	case tool == "skill":
		calls = []agent.Call{{Tool: "Skill", Input: p.Input}}
	case len(paths) > 0:
		for _, path := range paths {
			call := agent.Renamed(tool, p.Input, names[tool])
			call.Input["path"] = path
			calls = append(calls, call)
		}
	default:
		calls = []agent.Call{agent.Renamed(tool, p.Input, names[tool])}
	}
	return calls, err
}

// serverCalls is for an MCP tool, named SERVER-TOOL. Both may have dashes, so for an unknown server each reading is a call.
func serverCalls(name string, input agent.Fields) (calls []agent.Call) {
	var known []agent.Call
	servers := knownServers()
	for i, char := range name {
		if char == '-' {
			calls = append(calls, agent.Call{Tool: lang.ToolName(name[:i], name[i+1:]), Input: input})
			if slices.Contains(servers, name[:i]) {
				known = append(known, calls[len(calls)-1])
			}
		}
	}
	if known != nil {
		return known
	}
	return calls
}

func knownServers() []string {
	var config struct{ MCPServers agent.Fields }
	if dir, err := (&agent.Client{HomeVariable: homeVariable, Folder: folder}).ConfigDir(); err == nil {
		jsonedit.ReadFile(filepath.Join(dir, "mcp-config.json"), &config)
	}
	return slices.AppendSeq([]string{"github-mcp-server"}, maps.Keys(config.MCPServers))
}

var shellEnd = lazy.Regexp(`\n?<shellId: [^\n]* completed with exit code (-?\d+)>\z`)

// savedTo matches only a file that Copilot has named, as a tool could print the same words.
var savedTo = lazy.Regexp(`\AOutput too large to read at once \(.*?\)\. Saved to: (.+[\\/]\d+-copilot-tool-output-[\w-]+\.txt)\n`)

func result(p *agent.Payload) agent.Result {
	if p.Event == failureEvent {
		return agent.Result{Text: p.Text("error"), Failed: true}
	}
	record, _ := p.All["tool_result"].(agent.Fields)
	text := agent.TextIn(record, "text_result_for_llm")
	r := agent.Result{Text: text}
	if saved := savedTo().FindStringSubmatch(text); saved != nil {
		r.SavedTo = saved[1]
	}
	if end := shellEnd().FindStringSubmatch(text); end != nil && p.Text("tool_name") == "Bash" {
		r.Text, r.Failed = strings.TrimSuffix(text, end[0]), end[1] != "0"
	}
	return r
}
