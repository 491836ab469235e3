package codex

import (
	"strings"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
)

var (
	runsPatch = lazy.Regexp(`\bapply_?patch\b`)
	// Only a patch in this form gets a call of its own from Codex, and any other goes to the shell unseen.
	isOnlyPatch = lazy.Regexp(`(?s)\Aapply_patch <<'EOF'\n\*\*\* Begin Patch\n.*\n\*\*\* End Patch\nEOF\n?\z`)
)

func calls(p *agent.Payload) []agent.Call {
	text := agent.TextIn(p.Input, "command")
	switch p.Text("tool_name") {
	case "apply_patch":
		return patchCalls(text)
	case "view_image":
		return []agent.Call{agent.Renamed("Read", p.Input, map[string]string{"file_path": "path"})}
	case "Bash":
		hasPatch := strings.Contains(text, "*** Begin Patch") && runsPatch().MatchString(text)
		if hasPatch && (!isOnlyPatch().MatchString(text) || strings.Contains(text, "\nEOF\n")) {
			return append(agent.SameCall(p), patchCalls(text)...)
		}
	}
	return agent.SameCall(p)
}

// A change is what a patch does to one file.
type change struct {
	kind, path, movedTo string
	removed, added      strings.Builder
}

// patchCalls gives a call for each file that a patch adds, changes, moves or deletes.
func patchCalls(patch string) (calls []agent.Call) {
	var changes []*change
	for line := range strings.Lines(patch) {
		// Codex takes a header with spaces around it, too.
		header, path, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch header {
		case "*** Add File", "*** Update File", "*** Delete File":
			changes = append(changes, &change{kind: strings.ToLower(strings.Fields(header)[1]), path: path})
			continue
		}
		if len(changes) == 0 {
			continue
		}
		switch current := changes[len(changes)-1]; {
		case header == "*** Move to":
			current.movedTo = path
		case line[0] == '+':
			current.added.WriteString(line[1:])
		case line[0] == '-':
			current.removed.WriteString(line[1:])
		}
	}
	for _, c := range changes {
		add := func(tool, path string, input agent.Fields) {
			input["file_path"], input["change"] = strings.TrimSpace(path), c.kind
			calls = append(calls, agent.Call{Tool: tool, Input: input, IsPart: true})
		}
		if c.kind != "update" {
			add("Write", c.path, agent.Fields{"content": c.added.String()})
			continue
		}
		if c.movedTo != "" {
			c.kind = "move"
			add("Write", c.path, agent.Fields{"content": ""})
			c.path = c.movedTo
		}
		add("Edit", c.path, agent.Fields{"old_string": strings.TrimSuffix(c.removed.String(), "\n"), "new_string": strings.TrimSuffix(c.added.String(), "\n")})
	}
	return calls
}

var patchFailure = lazy.Regexp(`\AExit code: [1-9]`)

// result cannot tell that a shell command has failed, as Codex gives only its output.
func result(p *agent.Payload) agent.Result {
	text := strings.TrimRight(lang.Payload(p.All["tool_response"]), "\n")
	response, _ := p.All["tool_response"].(agent.Fields)
	return agent.Result{Text: text, Failed: response["isError"] == true || p.Text("tool_name") == "apply_patch" && patchFailure().MatchString(text)}
}
