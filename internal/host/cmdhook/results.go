package cmdhook

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// resume runs the after steps that have waited for a call.
func (inv *invocation) resume(ctx context.Context, s suspended, outcome protocol.Outcome) protocol.Done {
	r := inv.engine(ctx)
	return r.finish(r.raise(protocol.Event{Name: lang.ToolCall.Name, Suspended: s.Steps}, fields{"tool": s.Tool}), outcome)
}

// findRunning returns the index of the call whose result has come, or -1.
func (inv *invocation) findRunning() int {
	var sameTool []int
	for i, r := range inv.memory.Running {
		if r.Tool == inv.Text("tool_name") {
			if r.Key == inv.key {
				return i
			}
			sameTool = append(sameTool, i)
		}
	}
	// Another hook may have changed the input, by which a call without an ID is known.
	if len(sameTool) == 1 && inv.Text("tool_use_id") == "" {
		return sameTool[0]
	}
	return -1
}

func (inv *invocation) takeResult(ctx context.Context) error {
	i := inv.findRunning()
	if i < 0 && inv.isResultGuarded() {
		return errors.New("it cannot tell to which call this result belongs")
	} else if i < 0 {
		return nil
	}
	waiting, result := inv.memory.Running[i], inv.Client.Result(inv.Payload)
	inv.memory.Running = slices.Delete(inv.memory.Running, i, i+1)
	notes, refusal, sent := []string{waiting.Context}, "", result.Text
	var changed fields
	for _, s := range waiting.Suspended {
		done := inv.resume(ctx, s, result.Outcome(s.Tool))
		notes = append(notes, done.Context...)
		if done.Decision.Answers() {
			refusal = cmp.Or(refusal, done.Reason)
		} else if done.Result != nil {
			changed, result.Text = done.Result, lang.Format(done.Result["text"])
		}
	}
	switch {
	case refusal != "":
		inv.Client.Replace(&inv.answer, inv.Payload, refusal, nil)
	case changed != nil && result.SavedTo != "":
		inv.Client.Replace(&inv.answer, inv.Payload, prose.Clip(result.Text, len(sent))+"\n\nFull output saved to: "+result.SavedTo, changed["result"])
	case changed != nil:
		inv.Client.Replace(&inv.answer, inv.Payload, result.Text, changed["result"])
	}
	if inv.answer.Refuses() {
		inv.answer.Reason = agent.Paragraphs(append([]string{inv.answer.Reason}, notes...)...)
	} else {
		inv.answer.Tell(notes...)
	}
	return nil
}

// giveUpOnResults fails the calls that have no result at the end of a turn, except a subagent's, which may work on in the background.
func (inv *invocation) giveUpOnResults(ctx context.Context) {
	isMain := func(call running) bool { return call.Agent == "" }
	for _, call := range inv.memory.Running {
		if isMain(call) {
			for _, s := range call.Suspended {
				inv.resume(ctx, s, protocol.Outcome{Result: fields{"isError": true}})
			}
		}
	}
	inv.memory.Running = slices.DeleteFunc(inv.memory.Running, isMain)
}
