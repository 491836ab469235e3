package explain

import (
	"slices"

	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/interp/protocol"
)

// handlers change nothing, and leave whatever waits for time unanswered.
func (x *explainer) handlers() host.Handlers {
	succeed, wait := func(r *host.Request) { r.Answer(nil, nil) }, func(*host.Request) {}
	return slices.Concat(host.Handlers{
		host.Pause,
		host.Give(func(protocol.Session) fields { return here() }),
		host.Give(func(protocol.Save) bool { return true }),
		host.Give(func(op protocol.ReadFile) *string {
			text, _ := host.ReadFile(op.Path) // What cannot be read counts as not there.
			return text
		}),
		host.Give(func(protocol.Fetch) protocol.Response {
			x.assume("Nothing is fetched. Each address counts as answering 200, with no text.")
			return protocol.Response{Status: 200}
		}),
		host.Give(func(op protocol.Model) string {
			x.assume("No model is asked. It counts as giving its first choice, or no text.")
			return append(op.Choices, "")[0]
		}),
		host.Give(func(protocol.Start) protocol.Started {
			x.assume("No program is run. Each counts as ending well and printing nothing.")
			return protocol.Started{Process: "pretended"}
		}),
		host.Give(func(protocol.Read) protocol.Piece { return protocol.Piece{Exit: &protocol.Exit{}} }),
	},
		host.Looking,
		host.Each(succeed, host.PlainOps()...),
		host.Each(succeed, protocol.Toast{}, protocol.Record{}, protocol.Log{}, protocol.WriteFile{}, protocol.Open{}, protocol.Close{}, protocol.Redraw{},
			protocol.Command{}, protocol.Tool{}, protocol.Load{}, protocol.Stop{}),
		host.Each(wait, protocol.Sleep{}, protocol.Hold{}, protocol.Idle{}, protocol.Submit{}),
	)
}

func (x *explainer) assume(text string) {
	if !slices.Contains(x.Assumptions, text) {
		x.Assumptions = append(x.Assumptions, text)
	}
}

func (x *explainer) take(note protocol.Note) {
	hook := &x.Hooks[x.firstHooks[note.Mod]+note.Hook]
	hook.reached = true
	if note.Line == 0 {
		hook.Fired, hook.Why = hook.Fired || note.Runs, append(hook.Why, note.Why...)
		return
	}
	hook.Steps = append(hook.Steps, Step{note.Line, note.Action, note.Runs, note.Why, note.Args, note.Fault})
}
