// Package slash knows the slash commands that come with Claude Code 2.1.358.
package slash

import (
	"cmp"
	"slices"
	"strings"
)

// Skills lists those that hand their text to the model.
func Skills() []string {
	return strings.Fields(`batch claude-api code-review dataviz debug deep-research doctor fewer-permission-prompts init insights
		keybindings-help loop plugin-authoring review run run-skill-generator security-review simplify statusline team-onboarding
		update-config verify workflow-authoring`)
}

// BuiltIn lists all the names that it keeps for itself. A newer clash shows as a fault when the mod starts.
func BuiltIn() []string {
	return slices.Concat(Skills(), strings.Fields(`add-dir agents allowed-tools android auto-mode-setup autocompact background bashes bg branch
		btw bug cd checkpoint checkup chrome clear color compact config context continue copy cost diff effort exit export fast feedback
		focus fork goal heapdump help hooks ide install-github-app install-slack-app ios keybindings list-agents login logout marketplace
		mcp memory mobile model name new output-style passes peers permissions plan plugin plugins powerup pro-trial-expired proactive quit
		radio recap release-notes reload-plugins reload-skills rename reset resume rewind sandbox scroll-speed settings setup-bedrock
		setup-vertex share skills stats status stickers subtask tasks terminal-setup theme tui undo upgrade usage voice
		workflow-launch-exec workflows`))
}

var aliases = map[string]string{"cost": "usage", "reset": "clear", "new": "clear"}

// MainName is the one under which a command reaches hooks.
func MainName(name string) string { return cmp.Or(aliases[name], name) }
