package permissions

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/yamltree"
)

// A script is one of the settings' own hooks.
type script struct {
	event, matcher string

	Type, Command, If, Shell string
	Args                     []string
	Timeout                  float64
	Async, AsyncRewake       bool
}

// A scriptEvent says how a mod stands in for one of Claude Code's events.
type scriptEvent struct {
	on string
	// subject is what the matcher is tested on, and payload what the script reads. With when, the steps follow a tool call for which that holds.
	subject, payload, when string
	// steps names those of scripts.yaml that act on the answer.
	steps, remark string
}

const (
	toolName   = "e.tool"
	justShown  = "show-complaint"
	cannotStop = "the script runs as before, but a mod cannot refuse this event"
)

var scriptEvents = map[string]scriptEvent{
	"PreToolUse": {on: lang.ToolCall.Name, subject: toolName, payload: `toolPayload("PreToolUse", {})`, steps: "refuse-if-blocked add-context ask-or-allow change-command"},
	"PostToolUse": {
		on: lang.ToolCall.Name, subject: toolName, when: "result.ok", steps: "give-feedback add-context",
		payload: `toolPayload("PostToolUse", {tool_response: result.result, duration_ms: result.durationMs})`,
	},
	"PostToolUseFailure": {
		on: lang.ToolCall.Name, subject: toolName, when: "result.ran and not result.ok", steps: "give-feedback add-context",
		payload: `toolPayload("PostToolUseFailure", {error: result.text, is_interrupt: false, duration_ms: result.durationMs})`,
	},
	"UserPromptSubmit": {on: lang.PromptSubmit.Name, payload: `payload({hook_event_name: "UserPromptSubmit", prompt: e.text})`, steps: "refuse-if-blocked add-context add-output"},
	"SessionEnd":       {on: lang.SessionEnd.Name, subject: "e.reason", payload: `payload({hook_event_name: "SessionEnd", reason: e.reason})`},
	"SessionStart": {
		subject: "e.source", steps: justShown + " add-context add-output",
		remark: "a mod's script gets no CLAUDE_ENV_FILE, so one that sets variables there should stay in the settings",
	},
	"Stop":          {on: "stop", steps: "send-back-if-blocked"},
	"SubagentStop":  {subject: "e.agent_type", steps: "send-back-if-blocked"},
	"SubagentStart": {subject: "e.agent_type", steps: justShown, remark: "the script runs as before, but what it prints does not reach the subagent"},
	"TaskCreated":   {steps: "refuse-if-blocked"}, "TaskCompleted": {steps: "refuse-if-blocked"},
	"Notification": {subject: "e.notification_type", steps: justShown}, "Setup": {subject: "e.trigger", steps: justShown},
	"PostCompact": {subject: "e.trigger", steps: justShown}, "StopFailure": {subject: "e.error"},
	"InstructionsLoaded": {subject: "e.load_reason"}, "PermissionDenied": {subject: "e.tool_name"},
	"PreCompact":   {subject: "e.trigger", steps: justShown, remark: cannotStop},
	"ConfigChange": {subject: "e.source", steps: justShown, remark: cannotStop},
	"TeammateIdle": {steps: justShown, remark: cannotStop}, "PostToolBatch": {steps: justShown, remark: cannotStop},
}

// yaml writes the hook without its id, and gives its outline.
func (s script) yaml() (text string, h hook, _ error) {
	event, isKnown := scriptEvents[s.event]
	switch {
	case s.Type != "command":
		return "", h, fmt.Errorf("only a settings hook of the type command runs a script, and this one's is %q", s.Type)
	case strings.TrimSpace(s.Command) == "":
		return "", h, errors.New("it names no command")
	case !isKnown:
		return "", h, errors.New("a mod cannot stand in for a settings hook on this event")
	case s.AsyncRewake:
		return "", h, errors.New("it wakes Claude later, which in a mod takes spawn and relay")
	}
	if s.If != "" && event.subject == toolName {
		var err error
		if h, err = parse("ask", s.If, ""); err != nil {
			return "", h, fmt.Errorf("its if cannot carry over: %w", err)
		}
	}
	var when string
	h.tool, when = s.match(event, h.tool)
	on := cmp.Or(event.on, "classic."+s.event)
	if h.tool != "" || h.filter != "" {
		on = ""
	}
	text = mapping("    ", [][2]string{{"on", on}, {"tool", h.tool}, {h.filter, yamltree.EscapeTemplate(h.value)}, {"when", when}})
	if strings.Contains(event.steps, "refuse") || strings.Contains(event.steps, "send-back") {
		text += "    on_error: skip\n" // A settings hook that fails stops nothing.
	}
	h.remark = event.remark
	return text + s.steps(event, h), h, nil
}

var plainNames = lazy.Regexp(`^[\w\s,|-]+$`)

// match gives a hook's tool and condition. For Claude Code, a matcher is a list of names, or else a regular expression that may match anywhere.
func (s script) match(event scriptEvent, tool string) (_, when string) {
	names := strings.FieldsFunc(s.matcher, func(r rune) bool { return strings.ContainsRune("|, ", r) })
	if event.subject == toolName {
		names = currentTools(names)
	}
	isTool := func(name string) bool { known, _ := lang.FindTool(name); return known.Name == name }
	switch {
	case s.matcher == "" || s.matcher == "*" || s.matcher == ".*" || event.subject == "":
		return tool, ""
	case !plainNames().MatchString(s.matcher):
		return tool, event.subject + " matches " + yamltree.FormatLiteral(s.matcher)
	case event.subject != toolName || tool != "" || len(names) == 0 || len(slices.DeleteFunc(slices.Clone(names), isTool)) > 0:
		return tool, event.subject + " matches " + yamltree.FormatLiteral("^("+strings.Join(names, "|")+")$")
	case slices.Contains(names, "Bash") && !slices.Contains(names, "PowerShell"):
		when = `e.raw.tool != "PowerShell"` // In a mod, Bash takes that in.
	}
	return strings.Join(names, ", "), when
}

// currentTools gives the names that tools have today.
func currentTools(names []string) (current []string) {
	for _, name := range names {
		if name = cmp.Or(map[string]string{"Task": "Agent", "MultiEdit": "Edit"}[name], name); !slices.Contains(current, name) {
			current = append(current, name)
		}
	}
	return current
}

func (s script) steps(event scriptEvent, h hook) string {
	phase, indent := "    do:\n", "      "
	if event.when != "" {
		phase = "    after:\n"
	}
	// The steps become a group when they have a condition, or when the event does not wait for them.
	group := mapping("        ", [][2]string{{"when", event.when}})
	if s.Async {
		group += "        background: true\n"
	}
	if group != "" {
		phase, indent = phase+"      - "+strings.TrimLeft(group, " ")+"        do:\n", "          "
	}
	keys := indent + "    "
	text := phase + indent + "- spawn:\n" + s.program(keys) + mapping(keys, [][2]string{
		{"stdin", "${{ " + cmp.Or(event.payload, "e.raw") + " }}"}, {"timeout", fmt.Sprint(cmp.Or(s.Timeout, 600), "s")},
	}) + keys + "env:\n" + keys + "  CLAUDE_PROJECT_DIR: ${{ session.root }}\n" + indent + "  as: script\n" +
		mapping(indent+"  ", [][2]string{{"when", h.when}})
	var answering strings.Builder
	for name := range strings.FieldsSeq("show-messages " + event.steps) {
		isShell := h.tool == "" || strings.Contains(h.tool, "Bash") || strings.Contains(h.tool, "PowerShell")
		if name == "show-messages" || !s.Async && (name != "change-command" || isShell) {
			answering.WriteString(indent + "- do: " + name + "\n")
		}
	}
	return text + answering.String()
}

func (s script) program(indent string) string {
	argv := append([]string{s.Command}, s.Args...)
	switch {
	case s.Args == nil && s.Shell != "powershell":
		return mapping(indent, [][2]string{{"shell", s.Command}})
	case s.Args == nil:
		argv = []string{"pwsh", "-NoProfile", "-Command", s.Command}
	}
	var text strings.Builder
	text.WriteString(indent + "run:\n")
	for _, word := range argv {
		word = yamltree.EscapeTemplate(word)
		if s.Args != nil {
			word = strings.ReplaceAll(word, "${CLAUDE_PROJECT_DIR}", "${{ session.root }}")
		}
		text.WriteString(indent + "  - " + yamltree.FormatScalar(word, indent+"    ") + "\n")
	}
	if s.Args == nil {
		text.WriteString(mapping(indent, [][2]string{{"powershell", s.Command}}))
	}
	return text.String()
}

//go:embed scripts.yaml
var scriptParts string

var partStart = lazy.Regexp(`(?m)^  ([\w-]+)[(:]`)

// partsFor gives the entries of a section of scripts.yaml that some YAML uses, by itself or through another.
func partsFor(section, yaml string) (parts string) {
	lets, steps, _ := strings.Cut(scriptParts, "steps:\n")
	source := lets
	if section == "steps" {
		source = steps
	}
	starts := partStart().FindAllStringSubmatchIndex(source, -1)
	end := len(source)
	// An entry uses only those above it.
	for _, at := range slices.Backward(starts) {
		use := regexp.MustCompile(`(?:do: |[^\w.-])` + source[at[2]:at[3]] + `(?:[^\w:-]|$)`)
		if use.MatchString(yaml + parts) {
			parts = source[at[0]:end] + parts
		}
		end = at[0]
	}
	return parts
}
