package gemini

import (
	"cmp"
	"strings"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
)

// tools gives Claude Code's name for each, and Gemini's for the arguments that differ.
var tools = map[string]struct {
	tool  string
	names map[string]string
}{
	"run_shell_command":   {"Bash", map[string]string{"run_in_background": "is_background"}},
	"replace":             {"Edit", map[string]string{"replace_all": "allow_multiple"}},
	"write_file":          {"Write", nil},
	"read_file":           {"Read", map[string]string{"offset": "start_line"}},
	"glob":                {"Glob", map[string]string{"path": "dir_path"}},
	"list_directory":      {"Glob", map[string]string{"path": "dir_path"}},
	"grep_search":         {"Grep", map[string]string{"path": "dir_path", "glob": "include_pattern"}},
	"search_file_content": {"Grep", map[string]string{"path": "dir_path", "glob": "include_pattern"}},
	"google_web_search":   {"WebSearch", nil},
	"web_fetch":           {"WebFetch", nil},
	"activate_skill":      {"Skill", map[string]string{"skill": "name"}},
	"invoke_agent":        {"Agent", map[string]string{"subagent_type": "agent_name"}},
	"ask_user":            {"AskUserQuestion", nil},
	"write_todos":         {"TodoWrite", nil},
	"enter_plan_mode":     {"EnterPlanMode", nil},
	"exit_plan_mode":      {"ExitPlanMode", nil},
}

func toolNames() (names []string) {
	for _, t := range tools {
		names = append(names, t.tool)
	}
	return names
}

var webAddress = lazy.Regexp(`https?://[^\s"'<>]+`)

func translate(p *agent.Payload) (calls []agent.Call, err error) {
	name := p.Text("tool_name")
	server, _ := p.All["mcp_context"].(agent.Fields)
	switch known, isKnown := tools[name]; {
	case server != nil:
		return []agent.Call{{Tool: lang.ToolName(agent.TextIn(server, "server_name"), agent.TextIn(server, "tool_name")), Input: p.Input}}, nil
	case name == "read_many_files":
		patterns, _ := lang.Items(p.Input["include"])
		for _, pattern := range patterns {
			files, listErr := filesUnder(p.Text("cwd"), lang.Format(pattern))
			err = cmp.Or(err, listErr)
			for _, file := range files {
				calls = append(calls, agent.Call{Tool: "Read", Input: agent.Fields{"file_path": file}, IsPart: true})
			}
		}
	case name == "web_fetch" && p.Input["url"] == nil:
		for _, address := range webAddress().FindAllString(agent.TextIn(p.Input, "prompt"), -1) {
			calls = append(calls, agent.Call{Tool: known.tool, Input: agent.Fields{"url": address, "prompt": p.Input["prompt"]}, IsPart: true})
		}
	case isKnown:
		return withCorrectedPaths(agent.Renamed(known.tool, p.Input, known.names), p.Text("cwd"))
	}
	if calls == nil {
		return agent.SameCall(p), nil
	}
	return calls, err
}

var shellOutput = lazy.Regexp(`(?s)\A(?:<untrusted_context>\n)?Output: (.*?)` +
	`((?:\n(?:Error|Exit Code|Signal|Background PIDs|Process Group PGID): [^\n]*)*)(?:\n</untrusted_context>)?\z`)

func result(p *agent.Payload) agent.Result {
	response, _ := p.All["tool_response"].(agent.Fields)
	failure, _ := response["error"].(agent.Fields)
	r := agent.Result{Text: cmp.Or(lang.Payload(response["llmContent"]), agent.TextIn(failure, "message")), Failed: response["error"] != nil}
	if match := shellOutput().FindStringSubmatch(r.Text); match != nil && p.Text("tool_name") == "run_shell_command" {
		r.Text = match[1]
		if r.Text == "(empty)" {
			r.Text = ""
		}
		r.Failed = r.Failed || strings.Contains(match[2], "\nExit Code: ") || strings.Contains(match[2], "\nSignal: ")
	}
	return r
}
