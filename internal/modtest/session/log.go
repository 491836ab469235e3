package session

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

// A Kind is a sort of happening.
type Kind uint8

// The kinds, of which those before Told are the mod's doing.
const (
	Denied Kind = iota
	Toast
	Fault
	Relayed
	Row
	Started
	Status
	Printed
	Notice
	Draft
	Fetched
	Consulted
	Question
	Copied
	Sound
	Slashed
	Written
	// Told is any text that reached the model, and System the system prompt.
	Told
	System
	// Requested is the agent and the model of a request.
	Requested
	// Output is a command's.
	Output
	// Offered is a command, with its slash, or a tool.
	Offered
	Hidden
	Terminated
	Asked
	ToolRan
	// OutOfBounds is the path of a write that the simulator has not made, which a Fault may follow.
	OutOfBounds
	// Logged is an entry in the log of decisions, as JSON.
	Logged
	Note
)

// A Happening is something that a test can see.
type Happening struct {
	Kind Kind
	Text string
	// Event is what was denied.
	Event string
	// Launch is set for Started, and for the Note on a program that is not installed.
	Launch Launch
	// Details are the method, body and headers of what is Fetched. The simulator adds a mod's reason for Asked,
	// the question and options of a Question, and the tool of a Note on one that is not there.
	Details map[string]string
	// Checked is set once a test has expected it.
	Checked bool
}

// ByMod reports whether "nothing happens" would be untrue with this.
func (h *Happening) ByMod() bool { return h.Kind < Told }

// Routine reports whether it would only crowd a transcript.
func (h *Happening) Routine() bool {
	return h.Kind == Told || h.Kind == System || h.Kind == Requested || h.Kind == Logged
}

func (h *Happening) String() string {
	switch h.Kind {
	case Status:
		return "the status line shows: " + cmp.Or(h.Text, "nothing")
	case Denied:
		return fmt.Sprintf("%s is denied: %s", h.Event, h.Text)
	case Started:
		words := make([]string, len(h.Launch.Argv))
		for i, word := range h.Launch.Argv {
			words[i] = prose.ShellWord(word)
		}
		return "a program starts: " + strings.Join(words, " ")
	default:
		return map[Kind]string{
			Toast: "a toast shows: ", Fault: "the mod faults: ", Relayed: "a message is relayed: ",
			Row: "a row is recorded: ", Told: "Claude is told: ", Hidden: "a type of subagent is hidden: ",
			Printed: "the transcript shows: ", Notice: "a notice shows: ", Draft: "the prompt box gets: ", Fetched: "an address is fetched: ",
			Consulted: "the small model is asked: ", System: "the system prompt says: ", Requested: "a request goes to the model: ",
			Output: "the command prints: ", OutOfBounds: "a file is not written: ", Offered: "the mod adds: ",
			Terminated: "a program is asked to stop: ", Asked: "the person is asked to approve: ", ToolRan: "the tool runs: ",
			Logged: "a decision is logged: ", Question: "a question is asked: ", Copied: "the clipboard gets: ", Sound: "a sound plays",
			Slashed: "the mod runs: ", Written: "a file is written: ",
		}[h.Kind] + h.Text
	}
}

// A Log is what has happened so far, and is safe for concurrent use.
type Log struct {
	mu  sync.Mutex
	all []*Happening
}

// Add appends a happening.
func (l *Log) Add(h Happening) {
	l.mu.Lock()
	defer l.mu.Unlock()
	// Claude Code offers each type of subagent again and again.
	if h.Kind == Hidden && slices.ContainsFunc(l.all, func(old *Happening) bool { return old.Kind == Hidden && old.Text == h.Text }) {
		return
	}
	l.all = append(l.all, &h)
}

// AddDenial appends the refusal of an event, given by the host's name for it.
func (l *Log) AddDenial(event, reason string) {
	l.Add(Happening{Kind: Denied, Event: cmp.Or(lang.FindEvent(event), lang.OwnTool).Title(), Text: reason})
}

// AddToast appends a toast, which is a Fault when modctl speaks of the mod, and otherwise goes unseen after the exit.
func (l *Log) AddToast(pack *modfile.Pack, text string, exited bool) {
	isAbout := func(name string) bool {
		return strings.HasPrefix(text, "The mod "+name+" failed") || strings.HasPrefix(text, "The mod "+name+" cannot write")
	}
	switch {
	case isAbout(pack.Name) || pack.Has(func(m *lang.Manifest) bool { return isAbout(m.Name) }):
		l.Add(Happening{Kind: Fault, Text: text})
	case exited:
		l.Add(Happening{Kind: Note, Text: "(a toast comes too late to be seen: " + text + ")"})
	default:
		l.Add(Happening{Kind: Toast, Text: text})
	}
}

// Since returns the happenings after the first n.
func (l *Log) Since(n int) []*Happening {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.all[n:])
}

// Len is how many happenings there are.
func (l *Log) Len() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.all)
}

// DescribeCall names a tool call by its most telling argument.
func DescribeCall(tool string, input map[string]any) string {
	for _, key := range []string{"command", "file_path", "notebook_path", "url", "subagent_type"} {
		if text, ok := input[key].(string); ok {
			return tool + " " + text
		}
	}
	return tool
}

// DescribeQuestion describes a permission dialog, with a mod's reason for it if there is one.
func DescribeQuestion(tool string, input map[string]any, reason string) string {
	if reason == "" {
		return DescribeCall(tool, input)
	}
	return DescribeCall(tool, input) + " (" + reason + ")"
}

// DescribeChoice describes a question of the mod's.
func DescribeChoice(question string, options []string) string {
	return question + " (" + strings.Join(options, " / ") + ")"
}

// DescribeRequest names a request to the model.
func DescribeRequest(who Agent, model string) string { return string(who) + " asks " + model }
