package cmdhook

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
)

// geminiTools gives Claude Code's name for each, and Gemini's for the arguments that differ.
var geminiTools = map[string]struct {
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

func geminiToolNames() (names []string) {
	for _, t := range geminiTools {
		names = append(names, t.tool)
	}
	return names
}

var webAddress = lazy.Regexp(`https?://[^\s"'<>]+`)

func geminiCalls(p *payload) (calls []call, err error) {
	name := p.text("tool_name")
	server, _ := p.all["mcp_context"].(fields)
	switch known, isKnown := geminiTools[name]; {
	case server != nil:
		return []call{{tool: lang.ToolName(textIn(server, "server_name"), textIn(server, "tool_name")), input: p.input}}, nil
	case name == "read_many_files":
		patterns, _ := lang.Items(p.input["include"])
		for _, pattern := range patterns {
			files, listErr := filesUnder(p.text("cwd"), lang.Format(pattern))
			err = cmp.Or(err, listErr)
			for _, file := range files {
				calls = append(calls, call{tool: "Read", input: fields{"file_path": file}, isPart: true})
			}
		}
	case name == "web_fetch" && p.input["url"] == nil:
		for _, address := range webAddress().FindAllString(textIn(p.input, "prompt"), -1) {
			calls = append(calls, call{tool: known.tool, input: fields{"url": address, "prompt": p.input["prompt"]}, isPart: true})
		}
	case isKnown:
		return withCorrectedPaths(renamed(known.tool, p.input, known.names), p.text("cwd"))
	}
	if calls == nil {
		return sameCall(p), nil
	}
	return calls, err
}

var shellOutput = lazy.Regexp(`(?s)\A(?:<untrusted_context>\n)?Output: (.*?)` +
	`((?:\n(?:Error|Exit Code|Signal|Background PIDs|Process Group PGID): [^\n]*)*)(?:\n</untrusted_context>)?\z`)

func geminiOutcome(p *payload) toolResult {
	response, _ := p.all["tool_response"].(fields)
	failure, _ := response["error"].(fields)
	result := toolResult{text: cmp.Or(lang.Payload(response["llmContent"]), textIn(failure, "message")), failed: response["error"] != nil}
	if match := shellOutput().FindStringSubmatch(result.text); match != nil && p.text("tool_name") == "run_shell_command" {
		if result.text = match[1]; result.text == "(empty)" {
			result.text = ""
		}
		result.failed = result.failed || strings.Contains(match[2], "\nExit Code: ") || strings.Contains(match[2], "\nSignal: ")
	}
	return result
}

var headlessFlag = lazy.Regexp(`\s(-p|--prompt|--acp|--experimental-acp)(\s|=|$)`)

// isGeminiInteractive looks at the process that has started the hook, as the payload does not tell.
// With nobody there, Gemini would wait for an answer for good.
func isGeminiInteractive(ctx context.Context) bool {
	out, err := exec.CommandContext(ctx, "ps", "-ww", "-o", "tty=", "-o", "args=", "-p", strconv.Itoa(os.Getppid())).Output()
	hasTerminal := err == nil && !strings.HasPrefix(strings.TrimSpace(string(out)), "?")
	return hasTerminal && strings.Contains(string(out), "gemini") && !headlessFlag().Match(out) && os.Getenv("CI") != "true" && isReadingTerminal()
}

// isReadingTerminal is false when the prompt was piped in, or the answer is piped out. Only Linux tells.
func isReadingTerminal() bool {
	for _, stream := range []string{"0", "1"} {
		if target, err := os.Readlink(fmt.Sprintf("/proc/%d/fd/%s", os.Getppid(), stream)); err == nil && !strings.HasPrefix(target, "/dev/pts/") && !strings.HasPrefix(target, "/dev/tty") {
			return false
		}
	}
	return true
}
