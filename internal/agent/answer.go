package agent

import (
	"cmp"
	"slices"
	"strings"
)

// An Answer is what a hook prints. It omits all that is empty, as some clients ignore an answer that has a key too many.
type Answer struct {
	Decision      string   `json:"decision,omitempty"`
	Reason        string   `json:"reason,omitempty"`
	SystemMessage string   `json:"systemMessage,omitempty"`
	Specific      Specific `json:"hookSpecificOutput,omitzero"`
}

// Specific is the part of an answer that depends on the event.
type Specific struct {
	Event                    string `json:"hookEventName"`
	AdditionalContext        string `json:"additionalContext,omitempty"`
	PermissionDecision       string `json:"permissionDecision,omitempty"`
	PermissionDecisionReason string `json:"permissionDecisionReason,omitempty"`
	UpdatedInput             Fields `json:"updatedInput,omitempty"`
	ToolInput                Fields `json:"tool_input,omitempty"`
	UpdatedToolOutput        any    `json:"updatedToolOutput,omitempty"`
}

// IsZero reports whether it has nothing but the event's name, in which case the Answer omits it.
func (s Specific) IsZero() bool {
	return s.AdditionalContext == "" && s.PermissionDecision == "" && s.UpdatedInput == nil && s.ToolInput == nil && s.UpdatedToolOutput == nil
}

// Paragraphs joins texts, without the blank ones and the repeats that several files of one call cause.
func Paragraphs(texts ...string) string {
	var kept []string
	for _, text := range texts {
		if strings.TrimSpace(text) != "" && !slices.Contains(kept, text) {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n\n")
}

// Show adds a line for the person.
func (a *Answer) Show(text string) {
	if !slices.Contains(strings.Split(a.SystemMessage, "\n"), text) {
		a.SystemMessage = strings.TrimSpace(a.SystemMessage + "\n" + text)
	}
}

// Tell adds context for the model.
func (a *Answer) Tell(context ...string) {
	a.Specific.AdditionalContext = Paragraphs(append([]string{a.Specific.AdditionalContext}, context...)...)
}

// Refuse makes the answer a refusal, and keeps only its message for the person. It always gives a reason, as some clients do not refuse without one.
func (a *Answer) Refuse(reason string) {
	*a = Answer{Decision: "block", Reason: cmp.Or(Paragraphs(reason), "A mod refused this."), SystemMessage: a.SystemMessage}
}

// Refuses reports whether it is a refusal.
func (a *Answer) Refuses() bool { return a.Decision == "block" }

// ReplaceByRefusal is for a client that gives the model a refusal's reason in place of the result.
func ReplaceByRefusal(a *Answer, _ *Payload, text string, _ any) {
	a.Refuse(cmp.Or(Paragraphs(text), "(no output)"))
}

// AskAsUsual asks the person, in Claude Code's form.
func AskAsUsual(a *Answer, reason string) {
	a.Specific.PermissionDecision, a.Specific.PermissionDecisionReason = "ask", reason
}

// RewriteAsUsual replaces a tool's input, in Claude Code's form.
func RewriteAsUsual(a *Answer, input Fields) { a.Specific.UpdatedInput = input }
