//go:build unix

package testscripts

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/modtest/fakeapi"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/text/plainjson"
)

type object = map[string]any

// An agent is a real client that runs mods as a command hook, with a scratch home and a scripted model.
type agent struct {
	*plugin
	host, program string
	// output is all that it printed in its last run.
	output string
}

func inEveryAgent(t *testing.T, test func(t *testing.T, a *agent)) {
	t.Helper()
	t.Parallel()
	for _, host := range registry.Names() {
		t.Run(host, func(t *testing.T) { test(t, newAgent(t, host)) })
	}
}

func newAgent(t *testing.T, host string) *agent {
	t.Helper()
	a := &agent{plugin: newPlugin(t), host: host, program: pinnedClaude(t)}
	runIn(t, a.project, claude.Environ(a.env), "git", "init", "-q", "-b", "work")
	if host == "claude" {
		return a
	}
	var err error
	a.program, err = registry.Find(host).Package.Install(t.Context(), os.Getenv("MODCTL_CACHE_DIR"), func() {})
	node, nodeErr := exec.LookPath("node")
	// Only these two are on its PATH, besides the system's.
	bin := filepath.Join(a.home, "bin")
	if err := errors.Join(err, nodeErr, os.Mkdir(bin, 0o777), os.Symlink(node, filepath.Join(bin, "node")), os.Symlink(a.program, filepath.Join(bin, host))); err != nil {
		t.Fatal(err)
	}
	a.env["PATH"] = bin + ":" + a.env["PATH"]

	server := httptest.NewServer(map[string]http.Handler{
		"codex": a.model(codexRequest, codexResponse), "gemini": a.model(geminiRequest, geminiResponse), "copilot": a.model(chatRequest, chatResponse),
	}[host])
	t.Cleanup(server.Close)
	switch host {
	case "codex":
		a.env["TEST_KEY"] = "made-up"
		a.write(filepath.Join(a.home, ".codex", "config.toml"), fmt.Sprintf(codexConfig, server.URL, a.project))
	case "gemini":
		a.env["GEMINI_API_KEY"], a.env["GOOGLE_GEMINI_BASE_URL"], a.env["GEMINI_CLI_TRUST_WORKSPACE"] = "made-up", server.URL, "true"
		a.write(filepath.Join(a.home, ".gemini", "settings.json"), geminiSettings)
	case "copilot":
		a.env["COPILOT_OFFLINE"], a.env["COPILOT_AUTO_UPDATE"] = "true", "false"
		a.env["COPILOT_PROVIDER_BASE_URL"], a.env["COPILOT_MODEL"] = server.URL+"/v1", "scripted"
	}
	return a
}

const codexConfig = `model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false

[analytics]
enabled = false

[features]
plugins = false

[model_providers.scripted]
name = "scripted"
base_url = "%s/v1"
wire_api = "responses"
env_key = "TEST_KEY"

[projects.%q]
trust_level = "trusted"
`

const geminiSettings = `{
  // A comment, as Gemini CLI allows.
  "security": { "auth": { "selectedType": "gemini-api-key" } },
  "general": { "enableAutoUpdate": false, "enableAutoUpdateNotification": false },
  "privacy": { "usageStatisticsEnabled": false }
}
`

// model plays the script. read gives the texts in a request that are not the model's own.
func (a *agent) model(read func(gjson.Result) []string, write func(io.Writer, session.Response)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		// One without tools is a side request, as for a title.
		if !gjson.GetBytes(body, "tools.0").Exists() {
			http.NotFound(w, r)
			return
		}
		// Each request repeats the conversation, so the last one has all that was told.
		a.mu.Lock()
		a.told = nil
		a.mu.Unlock()
		w.Header().Set("Content-Type", "text/event-stream")
		write(w, a.respond(r.Context(), fakeapi.Request{News: read(gjson.ParseBytes(body))}))
	}
}

func textsAt(request gjson.Result, paths ...string) (texts []string) {
	for _, path := range paths {
		for _, text := range request.Get(path + "|@flatten:{\"deep\":true}").Array() {
			texts = append(texts, text.String())
		}
	}
	return texts
}

func codexRequest(request gjson.Result) []string {
	return textsAt(request, `input.#(role!="assistant")#.content.#.text`, "input.#.output")
}

func codexResponse(w io.Writer, response session.Response) {
	send := func(event object) { fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], plainjson.Compact(event)) }
	items := []object{{"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": response.Text}}}}
	for i, call := range response.Calls {
		item := object{"type": "function_call", "name": call.Tool, "arguments": plainjson.Compact(call.Input), "call_id": fmt.Sprint("call_", time.Now().UnixNano(), i)}
		if call.Tool == "apply_patch" {
			item = object{"type": "custom_tool_call", "name": call.Tool, "input": call.Input["patch"], "call_id": item["call_id"]}
		}
		items = append(items[:i], item)
	}
	for _, item := range items {
		send(object{"type": "response.output_item.done", "item": item})
	}
	send(object{"type": "response.completed", "response": object{"id": "response"}})
}

func geminiRequest(request gjson.Result) []string {
	const parts = `contents.#(role=="user")#.parts.#.`
	return textsAt(request, parts+"text", parts+"functionResponse.response.output", parts+"functionResponse.response.error")
}

func geminiResponse(w io.Writer, response session.Response) {
	parts := []object{{"text": response.Text}}
	for i, call := range response.Calls {
		parts = append(parts[:i], object{"functionCall": object{"name": call.Tool, "args": call.Input}})
	}
	data, _ := json.Marshal(object{"candidates": []object{{"content": object{"role": "model", "parts": parts}, "finishReason": "STOP"}}})
	fmt.Fprintf(w, "data: %s\n\n", data)
}

// chatRequest and chatResponse are for OpenAI's chat completions.
func chatRequest(request gjson.Result) []string {
	return textsAt(request, `messages.#(role!="assistant")#.content`)
}

func chatResponse(w io.Writer, response session.Response) {
	choice := object{"index": 0, "delta": object{"role": "assistant", "content": response.Text}, "finish_reason": "stop"}
	var calls []object
	for i, call := range response.Calls {
		function := object{"name": call.Tool, "arguments": plainjson.Compact(call.Input)}
		if call.Tool == "apply_patch" {
			function["arguments"] = call.Input["patch"]
		}
		calls = append(calls, object{"index": i, "id": fmt.Sprint("call_", time.Now().UnixNano(), i), "type": "function", "function": function})
		choice["delta"], choice["finish_reason"] = object{"role": "assistant", "tool_calls": calls}, "tool_calls"
	}
	fmt.Fprintf(w, "data: %s\n\ndata: [DONE]\n\n", plainjson.Compact(object{"id": "response", "object": "chat.completion.chunk", "choices": []object{choice}}))
}

// install installs shipped mods by name, and others by their text.
func (a *agent) install(mods ...string) {
	a.t.Helper()
	args := []string{"install", "--host", a.host}
	for _, mod := range mods {
		path, _ := filepath.Abs(filepath.Join("..", "manifests", mod))
		if strings.Contains(mod, "\n") {
			path = filepath.Join(a.home, "probe.yaml")
			a.write(path, mod)
		}
		args = append(args, path)
	}
	a.modctl(args...)
}

// turn has the agent work on a prompt, with every tool approved.
func (a *agent) turn(prompt string, moves ...func() session.Response) {
	a.t.Helper()
	a.run(map[string][]string{
		"codex":   {"exec", "--dangerously-bypass-hook-trust", "-s", "danger-full-access", prompt},
		"gemini":  {"-m", "gemini-2.5-flash", "--yolo", "-p", prompt},
		"copilot": {"-p", prompt, "--allow-all-tools"},
		"claude":  {"-p", prompt, "--permission-mode", "default", "--allowedTools", "Bash,Write,Edit,Read", "--output-format", "stream-json", "--verbose"},
	}[a.host], moves...)
}

func (a *agent) run(args []string, moves ...func() session.Response) {
	a.t.Helper()
	a.script(moves...)
	ctx, cancel := context.WithTimeout(a.t.Context(), 3*time.Minute)
	defer cancel()
	var out bytes.Buffer
	cmd := exec.CommandContext(ctx, a.program, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = a.project, claude.Environ(a.env), &out, &out, 5*time.Second
	err := cmd.Run()
	if a.output = out.String(); ctx.Err() != nil || cmd.ProcessState == nil {
		a.t.Fatalf("%s: %v\n%s", a.host, err, a.output)
	}
	a.t.Cleanup(func() {
		if a.t.Failed() {
			a.t.Logf("%s printed:\n%.3000s", a.host, out.String())
		}
	})
}

func (a *agent) shell(command string) func() session.Response {
	switch a.host {
	case "codex":
		return calling("exec_command", object{"cmd": command})
	case "gemini":
		return calling("run_shell_command", object{"command": command})
	case "copilot":
		return calling("bash", object{"command": command, "description": "Run it"})
	}
	return calling("Bash", object{"command": command})
}

func patch(body string) func() session.Response {
	return calling("apply_patch", object{"patch": "*** Begin Patch\n" + body + "*** End Patch\n"})
}

// create writes a new file of one line, with the agent's own tool.
func (a *agent) create(name, line string) func() session.Response {
	switch a.host {
	case "codex":
		return patch("*** Add File: " + name + "\n+" + line + "\n")
	case "gemini":
		return calling("write_file", object{"file_path": name, "content": line + "\n"})
	case "copilot":
		return calling("create", object{"path": filepath.Join(a.project, name), "file_text": line + "\n"})
	}
	return calling("Write", object{"file_path": filepath.Join(a.project, name), "content": line + "\n"})
}

// perSendBack is how often the agent gives the model the reason for one.
func (a *agent) perSendBack() int {
	if a.host == "claude" {
		return 2
	}
	return 1
}
