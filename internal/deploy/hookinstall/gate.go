package hookinstall

import (
	"regexp"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/host/cmdhook/gate"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/sys/outdir"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// gateRules are what package gate reads.
type gateRules struct {
	Format int `json:"format"`
	// Before and After are the client's events around a tool call. Shell and NotOnlyShell are as in agent.Client.
	Before       string   `json:"before"`
	After        string   `json:"after"`
	Shell        string   `json:"shell"`
	NotOnlyShell []string `json:"notOnlyShell"`
	// Clues are null when any command may match. Otherwise one of them must hold.
	Clues []protocol.Clue `json:"clues"`
	// Shells, unless null, are the only tools that the mod concerns, in small letters.
	Shells []string `json:"shells"`
	// Waits means that the mod may have something to do once a command has run.
	Waits bool `json:"waits"`
}

func gateFile(c *agent.Client, pack *modfile.Pack, triggers []protocol.Trigger) outdir.File {
	first := func(phase agent.Phase) string {
		return c.Events[slices.IndexFunc(c.Events, func(e agent.Event) bool { return e.Phase == phase })].Name
	}
	rules := gateRules{Format: gate.Format, Before: first(agent.BeforeTool), After: first(agent.AfterTool), Shell: c.Shell, NotOnlyShell: c.NotOnlyShell}
	// The triggers are those of the source's folder, not of the installed one.
	if reads := pack.Gather(func(m *lang.Manifest) []string { return m.FilterReads }); !slices.Contains(reads, "mod") && !slices.Contains(reads, "mod.dir") {
		rules.Clues, rules.Shells = shellClues(triggers), onlyShells(triggers)
	}
	rules.Waits = pack.Has(func(m *lang.Manifest) bool {
		return slices.ContainsFunc(m.Uses, func(u lang.Use) bool { return u.Name == "tell" || strings.HasSuffix(u.Name, " in after") }) ||
			slices.ContainsFunc(m.Hooks, func(h lang.Hook) bool { return h.Warns })
	})
	return outdir.File{Path: gate.File, Data: []byte(plainjson.Compact(rules))}
}

func isAboutTools(t protocol.Trigger) bool {
	return t.Event == lang.ToolCall.Name || t.Event == lang.ToolCheck.Name
}

func onlyShells(triggers []protocol.Trigger) (shells []string) {
	for _, tool := range lang.Tools() {
		if tool.Group == lang.AnyShell {
			shells = append(shells, strings.ToLower(tool.Name))
		}
	}
	for _, t := range triggers {
		names := strings.Split(strings.TrimSuffix(strings.TrimPrefix(strings.ToLower(t.Tools), "^(?:"), ")$"), "|")
		if isAboutTools(t) && slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(shells, name) }) {
			return nil
		}
	}
	return shells
}

func shellClues(triggers []protocol.Trigger) []protocol.Clue {
	clues := []protocol.Clue{}
	for _, t := range triggers {
		if !isAboutTools(t) || !regexp.MustCompile("(?i)"+t.Tools).MatchString("Bash") {
			continue
		}
		// A guard withholds the result of a call that it has not seen.
		if t.Clues == nil || t.GuardsResult || slices.ContainsFunc(t.Clues, func(c protocol.Clue) bool { return c.Field != "command" }) {
			return nil
		}
		clues = append(clues, t.Clues...)
	}
	return clues
}
