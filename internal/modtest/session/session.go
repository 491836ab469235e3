// Package session describes what a test can do and see, so that the simulator and the real client can both play it.
package session

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/interp/protocol"
)

// A Stage is all that a session is played with.
type Stage struct {
	Pack *modfile.Pack
	// Options are keyed by Pack.OptionKey.
	Options map[string]any
	Env     map[string]string
	// Window is how many tokens fit in the context.
	Window int
	// Model and Effort are those of the main conversation.
	Model, Effort string
	// IsInteractive means that a person is at the prompt.
	IsInteractive bool
	// IsAtCompany means that Claude Code's security plugin stands above the mod.
	IsAtCompany bool
	Neighbours  []Neighbour
	// Dir is where Claude Code is started, and Root the folder around it that
	// the test owns.
	Dir, Root string
	Log       *Log
	Programs  *Programs
	World     *World
	Screen    *Screen
	// Explain, if set, hears from the simulator why each hook and step runs or not.
	Explain func(protocol.Note)
}

// A Neighbour is a hand-written plugin that hooks session.start, and throws on FailsOn.
type Neighbour struct {
	Name, FailsOn string
	// Drops, if set, is the text for which it refuses a prompt.
	Drops string
	// Above means that it is loaded before the mod, which cannot see it.
	Above bool
}

// A Client is a Claude Code with mods and a scripted model. Each move returns once the client has come to rest.
type Client interface {
	// Say sends a prompt or a slash command.
	Say(text string) error
	// Respond plays the model's answer to an agent, which must be waiting for one.
	Respond(agent Agent, response Response) error
	// Away keeps permission dialogs open, which are otherwise approved at once.
	Away()
	// Decide answers the first permission dialog, which must be open.
	Decide(approve bool) error
	Interrupt() error
	Exit() error
	Wait(d time.Duration) error
	// Reload loads the plugin again, as after a new build.
	Reload() error
	Draw(protocol.Draw) ([]protocol.Node, error)
	// Press presses a button that Draw has just returned, or gives an input or a select its value.
	Press(control protocol.Node, value string) error
	// PressKey reports whether the mod has taken the key.
	PressKey(protocol.Key) (bool, error)
	// ClosePane is the person's Esc.
	ClosePane(id string) error
	// Type adds to the prompt box, and does not send it.
	Type(text string) error
	// Answer answers the open question, or with nil dismisses it.
	Answer(text *string) error
	// Raise makes up an event.
	Raise(event string, fields map[string]any) error

	// Settle lets the client react to a change in its programs.
	Settle() error
	// Eventually reports whether a condition holds, or comes to soon enough.
	Eventually(holds func() bool) bool
	State() State
	Close()
}

// State is what a client at rest is waiting for.
type State struct {
	// Asking tells which agents wait for the model.
	Asking map[Agent]bool
	// Held means that the last move waits for a program or for the person.
	Held             bool
	Dialog, Question bool
	Exited           bool
}

// An Agent is one of the conversations in a session.
type Agent string

// The agents. Subagent stands for the subagent that asked the model last.
const (
	Claude   Agent = "claude"
	Subagent Agent = "subagent"
)

// A Response is the model's answer: text that ends its turn, or tool calls.
type Response struct {
	Text  string
	Calls []Call
	// Tokens and Model are what it reports, in place of InputTokens and the model that was asked.
	Tokens int
	Model  string
	// Failure is the error with which the API refuses the request instead.
	Failure string
}

// Usage gives the tokens as the API does, where a large context comes mostly from the cache.
func (r Response) Usage() map[string]any {
	read, written := r.Tokens/2, r.Tokens/4
	return map[string]any{
		"input_tokens": cmp.Or(r.Tokens, InputTokens) - read - written, "output_tokens": OutputTokens,
		"cache_read_input_tokens": read, "cache_creation_input_tokens": written,
	}
}

// A Call is a use of a tool. A shell command never runs: Prints, Code and Takes say how it turns out.
type Call struct {
	Tool   string
	Input  map[string]any
	Prints string
	Code   int
	Takes  time.Duration
	// Writes and Deletes are the full paths of files of the test's own that it changes.
	Writes, Deletes []string
}

// ChangeFiles does to the test's files what the call is said to do.
func (c Call) ChangeFiles() (err error) {
	for _, path := range c.Deletes {
		err = errors.Join(err, os.RemoveAll(path))
	}
	for _, path := range c.Writes {
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, fmt.Appendf(nil, "Written by: %s\n", c.Input["command"]), 0o666))
	}
	return err
}

// StopFeedback opens the text with which Claude is sent back to work.
const StopFeedback = "Stop hook feedback:\n"

// ErrOnlySim marks a move that the real client cannot be made to play.
var ErrOnlySim = errors.New("only the simulator can play this step; put [sim] in front of it")
