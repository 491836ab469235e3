package cmdhook

import (
	"cmp"
	"slices"
	"strings"
)

// An answer is what a client reads. Codex ignores all of one that has a key too many.
type answer struct {
	Decision      string   `json:"decision,omitempty"`
	Reason        string   `json:"reason,omitempty"`
	SystemMessage string   `json:"systemMessage,omitempty"`
	Specific      specific `json:"hookSpecificOutput,omitzero"`
}

type specific struct {
	Event                    string `json:"hookEventName"`
	AdditionalContext        string `json:"additionalContext,omitempty"`
	PermissionDecision       string `json:"permissionDecision,omitempty"`
	PermissionDecisionReason string `json:"permissionDecisionReason,omitempty"`
	UpdatedInput             fields `json:"updatedInput,omitempty"`
	ToolInput                fields `json:"tool_input,omitempty"`
	UpdatedToolOutput        any    `json:"updatedToolOutput,omitempty"`
}

func (s specific) IsZero() bool {
	return s.AdditionalContext == "" && s.PermissionDecision == "" && s.UpdatedInput == nil && s.ToolInput == nil && s.UpdatedToolOutput == nil
}

// paragraphs joins texts, without the blank ones and the repeats that several files of one call cause.
func paragraphs(texts ...string) string {
	var kept []string
	for _, text := range texts {
		if strings.TrimSpace(text) != "" && !slices.Contains(kept, text) {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n\n")
}

func (a *answer) show(text string) {
	if !slices.Contains(strings.Split(a.SystemMessage, "\n"), text) {
		a.SystemMessage = strings.TrimSpace(a.SystemMessage + "\n" + text)
	}
}

func (a *answer) tell(context ...string) {
	a.Specific.AdditionalContext = paragraphs(append([]string{a.Specific.AdditionalContext}, context...)...)
}

// refuse takes the place of all else but the message. To Codex, an empty reason is no refusal.
func (a *answer) refuse(reason string) {
	*a = answer{Decision: "block", Reason: cmp.Or(paragraphs(reason), "A mod refused this."), SystemMessage: a.SystemMessage}
}

func (a *answer) refuses() bool { return a.Decision == "block" }

// replaceByRefusal is for a client that gives the model a refusal's reason in place of the result.
func replaceByRefusal(a *answer, _ *payload, text string, _ any) {
	a.refuse(cmp.Or(paragraphs(text), "(no output)"))
}
