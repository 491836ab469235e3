package gemini

import (
	"cmp"
	"strings"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
)

var tools = agent.Tools{
	"run_shell_command":   {Name: "Bash", Names: map[string]string{"run_in_background": "is_background"}},
	"replace":             {Name: "Edit", Names: map[string]string{"replace_all": "allow_multiple"}},
	"write_file":          {Name: "Write"},
	"read_file":           {Name: "Read", Names: map[string]string{"offset": "start_line"}},
	"glob":                {Name: "Glob", Names: map[string]string{"path": "dir_path"}},
	"list_directory":      {Name: "Glob", Names: map[string]string{"path": "dir_path"}},
	"grep_search":         {Name: "Grep", Names: map[string]string{"path": "dir_path", "glob": "include_pattern"}},
	"search_file_content": {Name: "Grep", Names: map[string]string{"path": "dir_path", "glob": "include_pattern"}},
	"google_web_search":   {Name: "WebSearch"},
	"web_fetch":           {Name: "WebFetch"},
	"activate_skill":      {Name: "Skill", Names: map[string]string{"skill": "name"}},
	"invoke_agent":        {Name: "Agent", Names: map[string]string{"subagent_type": "agent_name"}},
	"ask_user":            {Name: "AskUserQuestion"},
	"write_todos":         {Name: "TodoWrite"},
	"enter_plan_mode":     {Name: "EnterPlanMode"},
	"exit_plan_mode":      {Name: "ExitPlanMode"},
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
			calls = append(calls, agent.Call{Tool: known.Name, Input: agent.Fields{"url": address, "prompt": p.Input["prompt"]}, IsPart: true})
		}
	case isKnown:
		return withCorrectedPaths(tools.Call(p), p.Text("cwd"))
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
