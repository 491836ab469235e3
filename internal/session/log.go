package session

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/modctl/modctl/internal/prose"
)

// A Kind is a sort of happening.
type Kind uint8

// The kinds. Those before Told are the mod's doing.
const (
	Denied Kind = iota
	Toast
	Fault
	Relayed
	Row
	Started
	// Told is any text that reached the model.
	Told
	Hidden
	Terminated
	Asked
	ToolRan
	Note
)

// A Happening is something that a test can see.
type Happening struct {
	Kind Kind
	Text string
	// Event is what was denied.
	Event string
	// Launch is set for Started.
	Launch Launch
	// Checked is set once a test has expected it.
	Checked bool
}

// ByMod reports whether "nothing happens" would be untrue with this.
func (h *Happening) ByMod() bool { return h.Kind < Told }

func (h *Happening) String() string {
	switch h.Kind {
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
			Terminated: "a program is asked to stop: ", Asked: "the person is asked to approve: ", ToolRan: "the tool runs: ",
		}[h.Kind] + h.Text
	}
}

// A Log is what has happened so far. It is safe for concurrent use.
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

// AddToast appends a toast, which is a Fault when modctl speaks of the mod.
// Once the person has exited, nobody sees an ordinary one.
func (l *Log) AddToast(mod, text string, exited bool) {
	switch {
	case strings.HasPrefix(text, "The mod "+mod+" failed"), strings.HasPrefix(text, "The mod "+mod+" cannot write"):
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
