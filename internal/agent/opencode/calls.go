package opencode

import (
	"errors"
	"strings"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
)

const patchTool = "apply_patch"

var file = map[string]string{"file_path": "filePath"}

var tools = agent.Tools{
	"bash":      {Name: "Bash"},
	"read":      {Name: "Read", Names: file},
	"write":     {Name: "Write", Names: file},
	"edit":      {Name: "Edit", Names: map[string]string{"file_path": "filePath", "old_string": "oldString", "new_string": "newString", "replace_all": "replaceAll"}},
	"glob":      {Name: "Glob"},
	"grep":      {Name: "Grep", Names: map[string]string{"glob": "include"}},
	"webfetch":  {Name: "WebFetch"},
	"websearch": {Name: "WebSearch"},
	"skill":     {Name: "Skill", Names: map[string]string{"skill": "name"}},
	"task":      {Name: "Agent"},
	"question":  {Name: "AskUserQuestion"},
	"todowrite": {Name: "TodoWrite"},
}

func toolsWithPatch() map[string][]string {
	all := tools.ByOwnName()
	all[patchTool] = []string{"Edit", "Write"}
	return all
}

var oddCharacter = lazy.Regexp(`[^a-zA-Z0-9_-]`)

func translate(p *agent.Payload) (calls []agent.Call, err error) {
	name := p.Text("tool_name")
	if name == patchTool {
		if calls = agent.PatchCalls(agent.TextIn(p.Input, "patchText")); calls == nil {
			err = errors.New("its patch names no file")
		}
		return calls, err
	}
	// An MCP tool is named SERVER_TOOL, and more than one server may fit.
	servers, _ := lang.Items(p.All["mcp_servers"])
	for _, item := range servers {
		server := oddCharacter().ReplaceAllString(lang.Format(item), "_")
		if tool, fits := strings.CutPrefix(name, server+"_"); fits {
			calls = append(calls, agent.Call{Tool: lang.ToolName(server, tool), Input: p.Input})
		}
	}
	if calls == nil {
		calls = []agent.Call{tools.Call(p)}
	}
	return calls, nil
}

var readFrame = lazy.Regexp(`\A<path>.*</path>\n<type>file</type>\n<content>\n|(?m:^\d+: )|(\n\(End of file - total \d+ lines\))?\n</content>`)

// result gives a file's text without the tags and line numbers around it, and a search's as grep would print it.
func result(p *agent.Payload) agent.Result {
	r := agent.AdapterResult(p)
	switch tool := p.Text("tool_name"); {
	case r.Failed:
	case tool == "read":
		r.Text = readFrame().ReplaceAllString(r.Text, "")
	case tool == "grep":
		r.Text = withFileOnEachLine(r.Text)
	}
	return r
}

// withFileOnEachLine takes matches that are listed under headings.
func withFileOnEachLine(matches string) string {
	var out strings.Builder
	file := ""
	for line := range strings.Lines(matches) {
		switch match, isMatch := strings.CutPrefix(line, "  Line "); {
		case isMatch:
			out.WriteString(file + strings.Replace(match, ": ", ":", 1))
		case strings.HasSuffix(line, ":\n"):
			file = strings.TrimSuffix(line, "\n")
		case line != "\n":
			out.WriteString(line)
		}
	}
	return out.String()
}
