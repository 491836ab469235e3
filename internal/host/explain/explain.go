// Package explain shows what a mod makes of one event. It is a host to the real
// engine, and performs nothing: programs count as succeeding, and time stands still.
package explain

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/agent/client"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/spec/slash"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// An Explanation is what a mod would do.
type Explanation struct {
	Verdict protocol.Decision `json:"verdict"`
	Reason  string            `json:"reason"`
	Hooks   []Hook            `json:"hooks"`
	// Assumptions are what had to be made up.
	Assumptions []string `json:"assumptions"`
}

// A Hook is what became of one hook.
type Hook struct {
	ID    string   `json:"id,omitempty"`
	Line  int      `json:"line"`
	Fired bool     `json:"fired"`
	Why   []string `json:"why"`
	Steps []Step   `json:"steps"`

	reached bool
}

// A Step is what became of one step that was reached.
type Step struct {
	Line   int      `json:"line"`
	Action string   `json:"action,omitempty"`
	Runs   bool     `json:"runs"`
	Why    []string `json:"why,omitempty"`
	// Values pairs each of the action's keys with its value.
	Values [][2]string `json:"values,omitempty"`
	Fault  string      `json:"fault,omitempty"`
}

type host struct {
	Explanation
	engine    *interp.Engine
	inbox     []protocol.Input
	session   fields
	lastEvent int
	// ownTools is how the names of the mod's tools start.
	ownTools string
}

// Run explains an event. options are written as NAME=VALUE.
func Run(mod *modfile.Mod, event Event, options []string) (*Explanation, error) {
	settings, err := modfile.Settings([]*modfile.Mod{mod}, options)
	if err != nil {
		return nil, err
	}
	h := &host{engine: interp.NewEngine(actions.All()), session: here()}
	h.Assumptions = []string{}
	for _, hook := range mod.Manifest.Hooks {
		h.Hooks = append(h.Hooks, Hook{ID: hook.ID, Line: hook.Pos.Line, Why: []string{}, Steps: []Step{}})
	}
	_, offset := time.Now().Zone()
	hello := modfile.Alone(mod).Hello(settings)
	hello.Explain, hello.UTCOffset = true, offset/60
	h.inbox = []protocol.Input{{Hello: hello}}
	if tool := lang.Format(event.E["tool"]); slices.Contains(mod.Manifest.Tools, tool) {
		event.E["tool"] = lang.ToolName(hello.Plugin, tool)
	}
	h.ownTools = lang.ToolName(hello.Plugin, "")
	if slices.ContainsFunc(mod.Manifest.Reads, func(name string) bool { return strings.HasPrefix(name, "state") || strings.HasPrefix(name, "saved") }) {
		h.assume("state and saved have their first values.")
	}

	if name := lang.Format(event.E["command"]); event.Name == lang.CommandRun.Name && onlyAsPrompt(mod.Manifest, name) {
		h.assume("/" + name + " counts as a skill, whose text is a prompt.")
		event = Event{lang.PromptSubmit.Name, fields{"text": strings.TrimSpace("/" + name + " " + lang.Format(event.E["args"])), "origin": event.E["origin"]}}
	}
	verdict, err := h.raise(event, nil)
	if err != nil {
		return nil, err
	}
	h.Verdict, h.Reason = verdict.Decision, verdict.Reason
	for i, hook := range mod.Manifest.Hooks {
		if !h.Hooks[i].reached {
			h.Hooks[i].Why = []string{whyNotReached(hook, event.Name)}
		}
	}
	return &h.Explanation, nil
}

// onlyAsPrompt reports whether a command may be a skill, and would concern the mod only as a prompt.
func onlyAsPrompt(m *lang.Manifest, command string) bool {
	hears := func(event string) bool {
		return slices.ContainsFunc(m.Triggers, func(t lang.Trigger) bool { return t.Event == event })
	}
	return hears(lang.PromptSubmit.Name) && !hears(lang.CommandRun.Name) && (slices.Contains(slash.Skills(), command) || !slices.Contains(slash.BuiltIn(), command))
}

// here is a session in the working folder.
func here() fields {
	cwd, _ := os.Getwd()               // Without one, paths stay relative.
	home, _ := os.UserHomeDir()        // Likewise.
	configDir, _ := client.ConfigDir() // Likewise.
	return fields{"id": "explain", "cwd": cwd, "root": cwd, "repo": disk.Repository(cwd), "home": home, "configDir": configDir, "interactive": true, "model": ""}
}

func whyNotReached(hook lang.Hook, event string) string {
	var titles []string
	for _, ev := range hook.Events {
		if ev.Name == event || ev.Name == lang.ToolCheck.Name && event == lang.ToolCall.Name {
			return "it is not reached: the event has been denied or answered by then"
		}
		titles = append(titles, ev.Title())
	}
	return "on: it is for " + prose.And(titles)
}

// raise runs an event to its end. A tool call has its permission check beneath it.
func (h *host) raise(event Event, carried *protocol.Verdict) (protocol.Verdict, error) {
	h.lastEvent++
	id := h.lastEvent
	h.inbox = append(h.inbox, protocol.Input{Event: &protocol.Event{
		ID: id, Name: event.Name, Fields: json.RawMessage(lang.JSON(event.asSent())), Carried: carried,
	}})
	var checked *protocol.Verdict
	check := func(advice *protocol.Verdict, changes protocol.Changes) error {
		maps.Copy(event.E, changes.Fields)
		if event.Name != lang.ToolCall.Name {
			return nil
		}
		verdict, err := h.raise(Event{lang.ToolCheck.Name, event.E}, advice)
		if isOwn := strings.HasPrefix(lang.Format(event.E["tool"]), h.ownTools); isOwn && err == nil && verdict.Decision == protocol.Allow {
			verdict, err = h.raise(Event{lang.OwnTool.Name, event.E}, nil)
		}
		checked = &verdict
		return err
	}

	for {
		out, err := h.work(id)
		if err != nil {
			return protocol.Verdict{}, err
		}
		if out.Done != nil {
			verdict := out.Done.Verdict
			if !verdict.Decision.Answers() && checked == nil {
				err = check(advice(verdict), out.Done.Changes)
			}
			if !verdict.Decision.Answers() && checked != nil {
				verdict = *checked
			}
			return verdict, err
		}
		var next protocol.Next
		_ = json.Unmarshal(out.Request.Args, &next) // The engine has just encoded it.
		if err := check(next.Carry, next.Changes); err != nil {
			return protocol.Verdict{}, err
		}
		h.answer(out.Request, h.beneath(event.Name, checked))
	}
}

func advice(verdict protocol.Verdict) *protocol.Verdict {
	if verdict.Decision == protocol.Pass {
		return nil
	}
	return &verdict
}

func (h *host) beneath(event string, checked *protocol.Verdict) protocol.Outcome {
	switch {
	case event == lang.ToolCheck.Name:
		return protocol.Outcome{Result: fields{"decision": "ask"}}
	case checked != nil && checked.Decision == protocol.Deny:
		return protocol.Outcome{Result: fields{"isError": true, "text": checked.Reason}}
	}
	h.assume("For after steps, all counts as having gone well, with an empty result.")
	if event == lang.ToolCall.Name {
		return protocol.Outcome{Ran: true, Result: fields{"result": fields{"stdout": "", "file": fields{"content": ""}}}}
	}
	return protocol.Outcome{Ran: true}
}
