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

// The kinds of happening. Those before Told are the mod's doing.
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
	// Details has the method, body and headers for Fetched, a mod's reason for Asked, the question and
	// options for Question, and the tool for the Note on a tool that does not exist.
	Details map[string]string
	// Checked is set once a test has expected it.
	Checked bool
}

// ByMod reports whether "nothing happens" would be untrue after this happening.
func (h *Happening) ByMod() bool { return h.Kind < Told }

// Routine reports whether the happening would only crowd a transcript.
func (h *Happening) Routine() bool {
	return h.Kind == Told || h.Kind == System || h.Kind == Requested || h.Kind == Logged
}

// leadIns has the words that stand before a happening's text in a transcript.
var leadIns = map[Kind]string{
	Toast: "a toast shows: ", Fault: "the mod faults: ", Relayed: "a message is relayed: ",
	Row: "a row is recorded: ", Told: "Claude is told: ", Hidden: "a type of subagent is hidden: ",
	Printed: "the transcript shows: ", Notice: "a notice shows: ", Draft: "the prompt box gets: ", Fetched: "an address is fetched: ",
	Consulted: "the small model is asked: ", System: "the system prompt says: ", Requested: "a request goes to the model: ",
	Output: "the answer is: ", OutOfBounds: "a file is not written: ", Offered: "the mod adds: ",
	Terminated: "a program is asked to stop: ", Asked: "the person is asked to approve: ", ToolRan: "the tool runs: ",
	Logged: "a decision is logged: ", Question: "a question is asked: ", Copied: "the clipboard gets: ", Sound: "a sound plays",
	Slashed: "the mod runs: ", Written: "a file is written: ",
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
		return leadIns[h.Kind] + h.Text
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

// AddDialog appends the opening of a permission dialog. The reason is the mod's, and may be empty.
func (l *Log) AddDialog(tool string, input map[string]any, reason string) {
	text := DescribeCall(tool, input)
	if reason != "" {
		text += " (" + reason + ")"
	}
	l.Add(Happening{Kind: Asked, Text: text, Details: map[string]string{"reason": reason}})
}

// AddQuestion appends a question that the mod asks the person.
func (l *Log) AddQuestion(question string, options []string) {
	details := map[string]string{"question": question, "options": strings.Join(options, "\n")}
	l.Add(Happening{Kind: Question, Text: question + " (" + strings.Join(options, " / ") + ")", Details: details})
}

// AddRequest appends a request to the model, with the texts in it that the model has not been told before.
func (l *Log) AddRequest(who Agent, model, systemPrompt string, news []string) {
	if who == Claude {
		l.Add(Happening{Kind: System, Text: systemPrompt})
	}
	l.Add(Happening{Kind: Requested, Text: DescribeRequest(who, model)})
	for _, text := range news {
		l.Add(Happening{Kind: Told, Text: text})
	}
}

// AddToast appends a toast. One in which modctl says that the mod has failed is a Fault.
// Any other is only a Note once the person has exited, as nobody sees it.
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

// DescribeRequest names a request to the model.
func DescribeRequest(who Agent, model string) string { return string(who) + " asks " + model }
