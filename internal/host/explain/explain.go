// Package explain shows what a mod makes of one event. It is a host to the real
// engine, and performs nothing: programs count as succeeding, and time stands still.
package explain

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/slash"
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
	// Mod is set for a hook of a mod that is used.
	Mod   string   `json:"mod,omitempty"`
	ID    string   `json:"id,omitempty"`
	Line  int      `json:"line"`
	Fired bool     `json:"fired"`
	Why   []string `json:"why"`
	Steps []Step   `json:"steps"`

	outline lang.Hook
	reached bool
}

// A Step is what became of one step that was reached.
type Step struct {
	Line   int      `json:"line"`
	Action string   `json:"action,omitempty"`
	Runs   bool     `json:"runs"`
	Why    []string `json:"why,omitempty"`
	// RunsElse means that the steps under else run in its place.
	RunsElse bool `json:"runsElse,omitempty"`
	// Values pairs each of the action's keys with its value.
	Values [][2]string `json:"values,omitempty"`
	Fault  string      `json:"fault,omitempty"`
}

type explainer struct {
	Explanation
	driver host.Driver
	// ownTools is how the names of the mod's tools start.
	ownTools string
	// firstHooks has the index at which the hooks of each of the engine's mods start.
	firstHooks []int
}

// Run explains an event, with options written as NAME=VALUE.
func Run(mod *modfile.Mod, event Event, options []string) (*Explanation, error) {
	settings, err := modfile.Settings([]*modfile.Mod{mod}, options)
	if err != nil {
		return nil, err
	}
	x := &explainer{Explanation: Explanation{Assumptions: []string{}}}
	pack := modfile.Alone(mod)
	hello := pack.Hello(settings)
	if err := x.listHooks(hello.Mods); err != nil {
		return nil, err
	}
	hello.Explain, hello.Zone = true, time.Local
	x.driver = host.Driver{Actions: actions.All(), Handlers: x.handlers(), Now: time.Now, Kept: map[string]string{}, OnNote: x.takeNote}
	x.driver.Start(*hello)
	if tool := lang.Format(event.E["tool"]); pack.Has(func(m *lang.Manifest) bool { return slices.Contains(m.Tools, tool) }) {
		event.E["tool"] = lang.ToolName(hello.Plugin, tool)
	}
	x.ownTools = lang.ToolName(hello.Plugin, "")
	if slices.ContainsFunc(pack.Gather(func(m *lang.Manifest) []string { return m.Reads }), func(name string) bool {
		root, _, _ := strings.Cut(name, ".")
		return slices.Contains(lang.KeptRoots, root)
	}) {
		x.assume("state and saved have their first values.")
	}

	if name := lang.Format(event.E["command"]); event.Name == lang.CommandRun.Name && x.onlyAsPrompt(name) {
		x.assume("/" + name + " counts as a skill, whose text is a prompt.")
		event = Event{lang.PromptSubmit.Name, fields{"text": strings.TrimSpace("/" + name + " " + lang.Format(event.E["args"])), "origin": event.E["origin"]}}
	}
	verdict, err := x.raiseWithMentions(event)
	if err != nil {
		return nil, err
	}
	x.Verdict, x.Reason = verdict.Decision, verdict.Reason
	for i, hook := range x.Hooks {
		if !hook.reached {
			x.Hooks[i].Why = []string{whyNotReached(hook.outline, event.Name)}
		}
	}
	return &x.Explanation, nil
}

// raiseWithMentions first raises an event for each file that a prompt names with @, and ends at one that is refused.
func (x *explainer) raiseWithMentions(event Event) (protocol.Verdict, error) {
	if event.Name == lang.PromptSubmit.Name {
		cwd, _ := os.Getwd() // Without one, a path stays as it is typed.
		for _, e := range host.Mentions(lang.Format(event.E["text"]), cwd) {
			if verdict, err := x.raise(Event{lang.PromptMention.Name, e}, nil); err != nil || verdict.Decision == protocol.Deny {
				return verdict, err
			}
		}
	}
	return x.raise(event, nil)
}

func (x *explainer) listHooks(mods []protocol.Mod) error {
	x.Hooks = []Hook{}
	for _, mod := range mods {
		m, err := interp.Describe(mod, actions.All())
		if err != nil {
			return err
		}
		x.firstHooks = append(x.firstHooks, len(x.Hooks))
		for _, outline := range m.Hooks {
			hook := Hook{ID: outline.ID, Line: outline.Pos.Line, Why: []string{}, Steps: []Step{}, outline: outline}
			if mod.Within != "" {
				hook.Mod = mod.Name
			}
			x.Hooks = append(x.Hooks, hook)
		}
	}
	return nil
}

// onlyAsPrompt reports whether a command may be a skill, and would concern the mod only as a prompt.
func (x *explainer) onlyAsPrompt(command string) bool {
	hears := func(event *lang.Event) bool {
		return slices.ContainsFunc(x.Hooks, func(h Hook) bool { return slices.Contains(h.outline.Events, event) })
	}
	return hears(lang.PromptSubmit) && !hears(lang.CommandRun) && (slices.Contains(slash.Skills(), command) || !slices.Contains(slash.BuiltIn(), command))
}

// sessionFacts describes a session in the working folder.
func sessionFacts(protocol.Session) fields {
	cwd, _ := os.Getwd()               // Without one, paths stay relative.
	home, _ := os.UserHomeDir()        // Likewise.
	configDir, _ := claude.ConfigDir() // Likewise.
	return fields{"id": "explain", "cwd": cwd, "root": cwd, "repo": disk.Repository(cwd), "home": home, "configDir": configDir, "agent": "Claude", "interactive": true, "model": "", "platform": host.Platform}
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

// raise runs an event to its end, with the permission check beneath a tool call.
func (x *explainer) raise(event Event, carried *protocol.Verdict) (protocol.Verdict, error) {
	raised := x.driver.Raise(protocol.Event{Name: event.Name, Carried: carried}, event.asSent())
	var checked *protocol.Verdict
	check := func(advice *protocol.Verdict, changes protocol.Changes) error {
		maps.Copy(event.E, changes.Fields)
		if event.Name != lang.ToolCall.Name {
			return nil
		}
		verdict, err := x.raise(Event{lang.ToolCheck.Name, event.E}, advice)
		if isOwn := strings.HasPrefix(lang.Format(event.E["tool"]), x.ownTools); isOwn && err == nil && verdict.Decision == protocol.Allow {
			verdict, err = x.raise(Event{lang.OwnTool.Name, event.E}, nil)
		}
		checked = &verdict
		return err
	}

	if raised.Next != nil && raised.Done == nil {
		next := host.Args[protocol.Next](raised.Next.Request)
		if err := check(next.Carry, next.Changes); err != nil {
			return protocol.Verdict{}, err
		}
		raised.Next.Answer(x.madeUpResult(event.Name, checked), nil)
	}
	if raised.Done == nil {
		return protocol.Verdict{}, cmp.Or(x.driver.Err, errors.New("modctl has a bug: the event waits for something that explain cannot make up"))
	}
	if raised.Done.Decision.Answers() {
		return raised.Done.Verdict, nil
	}
	if checked == nil {
		if err := check(carriedOn(raised.Done.Verdict), raised.Done.Changes); err != nil {
			return protocol.Verdict{}, err
		}
	}
	return *cmp.Or(checked, &raised.Done.Verdict), nil
}

// carriedOn is the verdict that a tool call hands on to its permission check, which is none when the call just passes.
func carriedOn(verdict protocol.Verdict) *protocol.Verdict {
	if verdict.Decision == protocol.Pass {
		return nil
	}
	return &verdict
}

// madeUpResult is what a hook gets that waits for the result of an event. checked is the verdict of a tool call's permission check.
func (x *explainer) madeUpResult(event string, checked *protocol.Verdict) protocol.Outcome {
	switch {
	case event == lang.ToolCheck.Name:
		return protocol.Outcome{Result: fields{"decision": "ask"}}
	case checked != nil && checked.Decision == protocol.Deny:
		return protocol.Outcome{Result: fields{"isError": true, "text": checked.Reason}}
	}
	x.assume("For after steps, all counts as having gone well, with an empty result.")
	if event == lang.ToolCall.Name {
		return protocol.Outcome{Ran: true, Result: fields{"result": fields{"stdout": "", "file": fields{"content": ""}}}}
	}
	return protocol.Outcome{Ran: true}
}
