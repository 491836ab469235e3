package copilot

import (
	"strings"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/text/plainjson"
)

// An answer has all its fields at the top, as Copilot does not read hookSpecificOutput.
type answer struct {
	Decision                 string       `json:"decision,omitempty"`
	Reason                   string       `json:"reason,omitempty"`
	PermissionDecision       string       `json:"permissionDecision,omitempty"`
	PermissionDecisionReason string       `json:"permissionDecisionReason,omitempty"`
	AdditionalContext        string       `json:"additionalContext,omitempty"`
	ModifiedArgs             agent.Fields `json:"modifiedArgs,omitempty"`
	ModifiedResult           any          `json:"modifiedResult,omitempty"`
}

func replace(a *agent.Answer, p *agent.Payload, text string, record any) {
	switch {
	case p.Event == failureEvent:
		a.Tell(text) // It takes nothing else there.
	case record == nil:
		agent.ReplaceByRefusal(a, p, text, nil)
	default:
		a.Specific.UpdatedToolOutput = agent.Fields{"resultType": "success", "textResultForLlm": text}
	}
}

// encode gives each line for the person as progress, the only text of a hook that Copilot shows.
func encode(a agent.Answer) (lines []string) {
	for line := range strings.Lines(a.SystemMessage) {
		lines = append(lines, plainjson.Compact(agent.Fields{"type": "progress", "message": strings.TrimSuffix(line, "\n")}))
	}
	s := a.Specific
	flat := answer{
		Decision: a.Decision, Reason: a.Reason, PermissionDecision: s.PermissionDecision, PermissionDecisionReason: s.PermissionDecisionReason,
		AdditionalContext: s.AdditionalContext, ModifiedArgs: s.UpdatedInput, ModifiedResult: s.UpdatedToolOutput,
	}
	// A block does not stop a tool, and an event that could not be read may be a tool's.
	if a.Refuses() && (s.Event == "PreToolUse" || s.Event == "") {
		flat.PermissionDecision, flat.PermissionDecisionReason = "deny", a.Reason
	}
	return append(lines, plainjson.Compact(flat))
}
