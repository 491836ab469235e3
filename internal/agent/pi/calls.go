package pi

import (
	"encoding/json"
	"net/url"
	"os"
	"strings"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/lazy"
)

var file = map[string]string{"file_path": "path"}

var tools = agent.Tools{
	"bash":       {Name: "Bash"},
	"powershell": {Name: "PowerShell"},
	"read":       {Name: "Read", Names: file},
	"write":      {Name: "Write", Names: file},
	"edit":       {Name: "Edit", Names: file},
	"grep":       {Name: "Grep"},
	"find":       {Name: "Glob"},
	"ls":         {Name: "Glob"},
}

func translate(p *agent.Payload) ([]agent.Call, error) {
	call := tools.Call(p)
	if _, isOwn := tools[p.Text("tool_name")]; !isOwn {
		return []agent.Call{call}, nil
	}
	for _, key := range []string{"path", "file_path"} {
		if path := agent.TextIn(call.Input, key); path != "" {
			call.Input[key] = corrected(p.Text("cwd"), path)
		}
	}
	// The edits of one call are one change to the file.
	if edits, ok := p.Input["edits"].([]any); ok {
		var removed, added []string
		for _, item := range edits {
			edit, _ := item.(agent.Fields)
			removed, added = append(removed, agent.TextIn(edit, "oldText")), append(added, agent.TextIn(edit, "newText"))
		}
		call.Input["old_string"], call.Input["new_string"], call.IsPart = strings.Join(removed, "\n"), strings.Join(added, "\n"), len(edits) != 1
	}
	return []agent.Call{call}, nil
}

var oddSpace = lazy.Regexp(`[\x{A0}\x{2000}-\x{200A}\x{202F}\x{205F}\x{3000}]`)

// corrected is the path that Pi will use, as it corrects one only after its extensions have seen it.
func corrected(cwd, path string) string {
	path = strings.TrimPrefix(oddSpace().ReplaceAllString(path, " "), "@")
	if address, err := url.Parse(path); err == nil && strings.HasPrefix(path, "file://") {
		path = address.Path
	} else if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		path = home + path[1:]
	}
	return disk.Absolute(cwd, path)
}

// rewrite puts new texts into the call's only edit.
func rewrite(a *agent.Answer, input agent.Fields) {
	var edits []agent.Fields
	if sent, _ := input["edits"].(json.RawMessage); json.Unmarshal(sent, &edits) == nil && len(edits) == 1 && edits[0] != nil {
		for ours, theirs := range map[string]string{"old_string": "oldText", "new_string": "newText"} {
			if text, isChanged := input[ours]; isChanged {
				edits[0][theirs] = text
				delete(input, ours)
			}
		}
		input["edits"] = edits
	}
	agent.RewriteAsUsual(a, input)
}

var exitLine = lazy.Regexp(`\n*Command exited with code -?\d+\z`)

func result(p *agent.Payload) agent.Result {
	r := agent.AdapterResult(p)
	if r.Failed {
		r.Text = exitLine().ReplaceAllString(r.Text, "")
	}
	return r
}
