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

func translate(p *agent.Payload) []agent.Call {
	text := agent.TextIn(p.Input, "command")
	switch p.Text("tool_name") {
	case "apply_patch":
		return agent.PatchCalls(text)
	case "view_image":
		return []agent.Call{agent.Renamed("Read", p.Input, map[string]string{"file_path": "path"})}
	case "Bash":
		hasPatch := strings.Contains(text, "*** Begin Patch") && runsPatch().MatchString(text)
		if hasPatch && (!isOnlyPatch().MatchString(text) || strings.Contains(text, "\nEOF\n")) {
			return append(agent.SameCall(p), agent.PatchCalls(text)...)
		}
	}
	return agent.SameCall(p)
}

var patchFailure = lazy.Regexp(`\AExit code: [1-9]`)

// result cannot tell that a shell command has failed, as Codex gives only its output.
func result(p *agent.Payload) agent.Result {
	text := strings.TrimRight(lang.Payload(p.All["tool_response"]), "\n")
	response, _ := p.All["tool_response"].(agent.Fields)
	return agent.Result{Text: text, Failed: response["isError"] == true || p.Text("tool_name") == "apply_patch" && patchFailure().MatchString(text)}
}
