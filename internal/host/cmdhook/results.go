package cmdhook

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// resume runs the after steps that have waited for a call.
func (v *invocation) resume(ctx context.Context, s suspended, outcome protocol.Outcome) (*protocol.Done, error) {
	h := v.engine(ctx)
	p, err := h.raise(protocol.Event{Name: lang.ToolCall.Name, Suspended: s.Steps}, fields{"tool": s.Tool})
	if err != nil {
		return nil, err
	}
	return h.finish(p, outcome)
}

// findRunning returns the index of the call whose result has come, or -1.
func (v *invocation) findRunning() int {
	var sameTool []int
	for i, r := range v.memory.Running {
		if r.Tool == v.Text("tool_name") {
			if sameTool = append(sameTool, i); r.Key == v.key {
				return i
			}
		}
	}
	// Another hook may have changed the input, by which a call without a name is known.
	if len(sameTool) == 1 && v.Text("tool_use_id") == "" {
		return sameTool[0]
	}
	return -1
}

func (v *invocation) takeResult(ctx context.Context) error {
	i := v.findRunning()
	if i < 0 && v.isResultGuarded() {
		return errors.New("it cannot tell to which call this result belongs")
	} else if i < 0 {
		return nil
	}
	waiting, result := v.memory.Running[i], v.Client.Result(v.Payload)
	v.memory.Running = slices.Delete(v.memory.Running, i, i+1)
	notes, refusal := []string{waiting.Context}, ""
	var changed fields
	for _, s := range waiting.Suspended {
		done, err := v.resume(ctx, s, result.Outcome(s.Tool))
		if err != nil {
			return err
		}
		if notes = append(notes, done.Context...); done.Decision.Answers() {
			refusal = cmp.Or(refusal, done.Reason)
		} else if done.Result != nil {
			changed, result.Text = done.Result, lang.Format(done.Result["text"])
		}
	}
	switch {
	case refusal != "":
		v.Client.Replace(&v.answer, v.Payload, refusal, nil)
	case changed != nil:
		v.Client.Replace(&v.answer, v.Payload, result.Text, changed["result"])
	}
	if v.answer.Refuses() {
		v.answer.Reason = agent.Paragraphs(append([]string{v.answer.Reason}, notes...)...)
	} else {
		v.answer.Tell(notes...)
	}
	return nil
}

// giveUpOnResults is for the end of a turn. A call that has no result by then was declined or interrupted,
// unless it is a subagent's, which may work on in the background.
func (v *invocation) giveUpOnResults(ctx context.Context) error {
	left := v.memory.Running
	v.memory.Running = nil
	for _, waiting := range left {
		if waiting.Agent != "" {
			v.memory.Running = append(v.memory.Running, waiting)
			continue
		}
		for _, s := range waiting.Suspended {
			if _, err := v.resume(ctx, s, protocol.Outcome{Result: fields{"isError": true}}); err != nil {
				return err
			}
		}
	}
	return nil
}
