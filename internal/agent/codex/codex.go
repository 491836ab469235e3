// Package codex knows OpenAI's Codex.
package codex

import (
	"time"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/interp/lang"
)

// Client is Codex.
var Client = &agent.Client{
	Name: "codex", Title: "Codex", RunsPowerShell: true,
	Package:      agent.Package{Title: "Codex", Folder: "codex", Name: "@openai/codex", Version: "0.177.3", Program: ".bin/codex"},
	HomeVariable: "CODEX_HOME", Folder: ".codex", SettingsFile: "hooks.json", TimeoutUnit: time.Second,
	ProjectFolder: ".codex", ProjectTrust: "until you trust the project, and each of its hooks under /hooks", Market: market,
	SentTools:    map[string][]string{"Bash": {"Bash"}, "apply_patch": {"Edit", "Write"}, "view_image": {"Read"}},
	AfterInstall: "Codex skips it until you trust it: start codex, type /hooks, and trust each of modctl's command hooks.",
	Events:       agent.UsualEvents,
	Tools:        []string{"Bash", "Edit", "Write"}, OwnTools: []string{"apply_patch"},
	Servers: []agent.ServerList{{File: "config.toml", Member: "mcp_servers"}, {File: ".codex/config.toml", Member: "mcp_servers", InProject: true}},
	Gaps: map[agent.Gap]string{
		agent.AskGap:             agent.AsksByPrompt,
		agent.RewriteEditGap:     "refuses the patch instead",
		agent.HideShellOutputGap: "cannot hide what a slow command prints before it ends",
		agent.CostGap:            agent.NoCost,
		agent.ShellFailureGap:    "takes every shell command for a success",
	},
	Unseen:          map[string]string{"read": onlyImages, lang.AnyRead: onlyImages},
	TellsBeforeTool: true,

	Calls:  func(p *agent.Payload) ([]agent.Call, error) { return translate(p), nil },
	Result: result,
	Rewrite: func(a *agent.Answer, input agent.Fields) {
		// Codex takes a new input only together with "allow". It still asks where its own rules say so.
		a.Specific.UpdatedInput, a.Specific.PermissionDecision = input, "allow"
	},
	Replace:   agent.ReplaceByRefusal,
	PastCalls: agent.CallsIn(transcripts, "-", readCalls), PastSessions: agent.SessionsIn(transcripts, readSession),
	Probe: probe, WhySkipped: whySkipped,
}

const onlyImages = "matches only images, as other files are read through the shell"
