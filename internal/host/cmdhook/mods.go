package cmdhook

import (
	"regexp"
	"slices"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A Mod is one that a hook runs.
type Mod struct {
	protocol.Mod
	// Triggers are those of its manifest.
	Triggers []lang.Trigger
	// Trouble says why it cannot run, and what to do about it.
	Trouble string
}

// Unreadable is a mod of which nothing is known, and which so may guard any prompt or tool.
func Unreadable(name, trouble string) Mod {
	return Mod{
		Mod: protocol.Mod{Name: name}, Trouble: trouble,
		Triggers: []lang.Trigger{{Event: lang.ToolCall.Name, Guards: true}, {Event: lang.PromptSubmit.Name, Guards: true}},
	}
}

// momentEvents are the engine's for each moment.
var momentEvents = map[moment][]string{
	sessionStart: {lang.ClassicSessionStart.Name, lang.SessionStart.Name, lang.PromptContext.Name},
	beforePrompt: {lang.PromptMention.Name, lang.PromptSubmit.Name, lang.TurnStart.Name},
	beforeTool:   {lang.ToolCall.Name, lang.ToolCheck.Name},
	afterTool:    {lang.ToolCall.Name},
	beforeStop:   {lang.ClassicStop.Name, lang.TurnComplete.Name},
	sessionEnd:   {lang.SessionEnd.Name},
}

// has reports whether the mod has a wanted trigger for the event in hand. With no calls known, any tool may be meant.
func (m Mod) has(at moment, calls []call, wanted func(lang.Trigger) bool) bool {
	return slices.ContainsFunc(m.Triggers, func(t lang.Trigger) bool {
		if !slices.Contains(momentEvents[at], t.Event) || !wanted(t) {
			return false
		}
		if t.Tools == "" || calls == nil {
			return true
		}
		tools, err := regexp.Compile("(?i)" + t.Tools)
		return err != nil || slices.ContainsFunc(calls, func(c call) bool { return tools.MatchString(c.tool) })
	})
}

// guards reports whether the mod refuses the event in hand when it cannot check it.
func (m Mod) guards(at moment, calls []call, mentions bool) bool {
	return m.has(at, calls, func(t lang.Trigger) bool {
		if at == afterTool {
			return t.GuardsResult
		}
		return t.Guards && (mentions || t.Event != lang.PromptMention.Name)
	})
}
