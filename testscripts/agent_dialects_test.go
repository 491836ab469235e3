//go:build unix

package testscripts

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/tidwall/gjson"

	"github.com/modctl/modctl/internal/modtest/session"
)

type move = func() session.Response

// A dialect is how one agent is started and talked to.
type dialect struct {
	// setUp has it use the model at an address, and nothing else on the network.
	setUp func(a *agent, url string)
	// oldestNode is the version of Node.js that it needs, if that is a recent one.
	oldestNode string
	// headless are the arguments before a prompt, which approve every tool.
	headless []string
	// resume are those with which it goes on with the last session.
	resume []string
	// readRequest gives the texts in a request that are not the model's own.
	readRequest   func(gjson.Result) []string
	writeResponse func(io.Writer, session.Response)
	// summarizes has the model answer the requests that have no tools.
	summarizes bool
	shellCall  func(command string) move
	createCall func(project, name, text string) move
}

func plainBash(command string) move { return calling("bash", object{"command": command}) }

var dialects = map[string]dialect{
	"claude": {
		headless:  []string{"--permission-mode", "default", "--allowedTools", "Bash,Write,Edit,Read", "--output-format", "stream-json", "--verbose", "-p"},
		resume:    []string{"--continue"},
		shellCall: func(command string) move { return calling("Bash", object{"command": command}) },
		createCall: func(project, name, text string) move {
			return calling("Write", object{"file_path": filepath.Join(project, name), "content": text})
		},
	},
	"codex": {
		setUp: func(a *agent, url string) {
			a.env["TEST_KEY"] = "made-up"
			a.write(filepath.Join(a.home, ".codex", "config.toml"), fmt.Sprintf(codexConfig, url, a.project))
		},
		headless:    []string{"exec", "--dangerously-bypass-hook-trust", "-s", "danger-full-access"},
		resume:      []string{"resume", "--last"},
		readRequest: codexRequest, writeResponse: codexResponse,
		shellCall:  func(command string) move { return calling("exec_command", object{"cmd": command}) },
		createCall: func(_, name, text string) move { return patch("*** Add File: " + name + "\n+" + text) },
	},
	"gemini": {
		setUp: func(a *agent, url string) {
			a.env["GEMINI_API_KEY"], a.env["GOOGLE_GEMINI_BASE_URL"], a.env["GEMINI_CLI_TRUST_WORKSPACE"] = "made-up", url, "true"
			a.env["NODE_COMPILE_CACHE"] = sharedCache("gemini")
			a.env["GEMINI_CLI_NO_RELAUNCH"] = "true" // It would start twice, only to have more memory.
			a.write(filepath.Join(a.home, ".gemini", "settings.json"), geminiSettings)
		},
		headless:    []string{"-m", "gemini-2.5-flash", "--yolo", "-p"},
		resume:      []string{"--resume", "latest"},
		readRequest: geminiRequest, writeResponse: geminiResponse,
		shellCall: func(command string) move { return calling("run_shell_command", object{"command": command}) },
		createCall: func(_, name, text string) move {
			return calling("write_file", object{"file_path": name, "content": text})
		},
	},
	"copilot": {
		setUp: func(a *agent, url string) {
			a.env["COPILOT_OFFLINE"], a.env["COPILOT_AUTO_UPDATE"] = "true", "false"
			a.env["COPILOT_PROVIDER_BASE_URL"], a.env["COPILOT_MODEL"] = url+"/v1", "scripted"
			a.env["XDG_CACHE_HOME"] = sharedCache("copilot") // It unpacks 240 MB there.
		},
		headless:    []string{"--allow-all-tools", "-p"},
		resume:      []string{"--continue"},
		readRequest: chatRequest, writeResponse: chatResponse,
		shellCall: func(command string) move { return calling("bash", object{"command": command, "description": "Run it"}) },
		createCall: func(project, name, text string) move {
			return calling("create", object{"path": filepath.Join(project, name), "file_text": text})
		},
	},
	"opencode": {
		setUp: func(a *agent, url string) {
			for _, name := range []string{"AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "CLAUDE_CODE"} {
				a.env["OPENCODE_DISABLE_"+name] = "1"
			}
			// It would fetch a package for each folder of plugins, and ripgrep.
			a.env["npm_config_registry"], a.env["HTTPS_PROXY"] = url, url
			a.write(filepath.Join(a.home, ".config", "opencode", "opencode.json"), fmt.Sprintf(openCodeConfig, url))
		},
		headless:    []string{"run"},
		resume:      []string{"--continue"},
		readRequest: chatRequest, writeResponse: chatResponse, summarizes: true, shellCall: plainBash,
		createCall: func(_, name, text string) move { return calling("write", object{"filePath": name, "content": text}) },
	},
	"pi": {
		setUp: func(a *agent, url string) {
			a.env["PI_OFFLINE"], a.env["PI_TELEMETRY"] = "1", "0"
			a.write(filepath.Join(a.home, ".pi", "agent", "models.json"), fmt.Sprintf(piModels, url))
			a.write(filepath.Join(a.home, ".pi", "agent", "settings.json"), `{"defaultProvider": "local", "defaultModel": "scripted", "compaction": {"keepRecentTokens": 1}}`)
		},
		oldestNode: "22.19.0", headless: []string{"-p"}, resume: []string{"--continue"},
		readRequest: chatRequest, writeResponse: chatResponse, summarizes: true, shellCall: plainBash,
		createCall: func(_, name, text string) move { return calling("write", object{"path": name, "content": text}) },
	},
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

const openCodeConfig = `{
  "$schema": "https://opencode.ai/config.json",
  "model": "local/scripted",
  "provider": {"local": {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "%s/v1"}, "models": {"scripted": {"cost": {"input": 10, "output": 0}}, "gpt-5.5": {}}}}
}`

const piModels = `{"providers": {"local": {"baseUrl": "%s/v1", "api": "openai-completions", "apiKey": "made-up", "models": [{"id": "scripted", "contextWindow": 1000000, "cost": {"input": 10, "output": 0, "cacheRead": 0, "cacheWrite": 0}}]}}}`
