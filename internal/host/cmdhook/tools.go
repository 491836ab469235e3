package cmdhook

import (
	"cmp"
	"context"
	"fmt"
	"maps"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// callKey finds a call again when its result comes. Some clients give their calls no names.
func (v *invocation) callKey(input fields) string {
	if id := v.Text("tool_use_id"); id != "" {
		return id
	}
	return fileName(v.Text("tool_name") + plainjson.Compact(input))
}

// callEvent gives the fields of tool.call. No argument may pose as one of the others.
func (v *invocation) callEvent(c agent.Call) fields {
	e := fields{}
	maps.Copy(e, c.Input)
	maps.Copy(e, v.identity(c))
	return e
}

func (v *invocation) identity(c agent.Call) fields {
	return fields{"tool": c.Tool, "tool_use_id": v.key, "agentId": v.Text("agent_id")}
}

// A decision is what the mods make of one call, before it runs.
type decision struct {
	protocol.Verdict
	protocol.Changes
	// paused is where its after steps wait, if there are any.
	paused    *host.Event
	suspended string
}

func (v *invocation) decide(ctx context.Context, c agent.Call) (r decision, err error) {
	h := v.engine(ctx)
	if r.paused, err = h.raise(protocol.Event{Name: lang.ToolCall.Name}, v.callEvent(c)); err != nil {
		return r, err
	}
	if done := r.paused.Done; done != nil {
		r.Verdict, r.Changes = done.Verdict, done.Changes
	} else {
		next := host.Args[protocol.Next](r.paused.Next.Request)
		r.Verdict, r.Changes, r.suspended = *cmp.Or(next.Carry, new(protocol.Verdict)), next.Changes, next.Suspended
	}
	if r.Decision.Answers() || !v.listens(lang.ToolCheck.Name) {
		return r, nil
	}
	check, input := protocol.Event{Name: lang.ToolCheck.Name}, fields{}
	if r.Decision == protocol.Ask {
		check.Carried = &r.Verdict
	}
	maps.Copy(input, c.Input)
	maps.Copy(input, r.Fields)
	e := v.identity(c)
	e["input"] = input
	done, err := h.play(check, e, fields{"decision": "ask"})
	if err == nil {
		r.Verdict = done.Verdict
	}
	return r, err
}

// callTool refuses the client's call if the mods refuse any that it stands for.
func (v *invocation) callTool(ctx context.Context) error {
	var decisions []decision
	var questions, notes []string
	input := v.Input
	for _, c := range v.calls {
		r, err := v.decide(ctx, c)
		if err != nil {
			return err
		}
		decisions, notes = append(decisions, r), append(notes, r.Context...)
		switch {
		case r.Decision.Answers():
			return v.refuseCall(decisions, agent.Paragraphs(append([]string{r.Reason}, r.Context...)...))
		case r.Decision == protocol.Ask && (v.Client.Event(v.Event).OnlyRefuses || !v.Client.CanAsk(ctx)):
			return v.refuseCall(decisions, fmt.Sprintf("%s\n\nThis needs the person's approval, and a mod cannot ask for that in this %s session. They can do it themselves.", r.Reason, v.Client.Title))
		case len(r.Fields) > 0 && (c.IsPart || len(v.calls) > 1 || v.Client.Event(v.Event).OnlyRefuses):
			return v.refuseCall(decisions, fmt.Sprintf("A mod would change this agent.Call, which %s does not allow for %s.", v.Client.Title, v.Text("tool_name")))
		case r.Decision == protocol.Ask:
			questions = append(questions, r.Reason)
		}
		if len(r.Fields) > 0 {
			changed := v.Rewritten(r.Fields, c.Names)
			v.Client.Rewrite(&v.answer, changed)
			// The result's payload will have it as decoded.
			decoded, _ := lang.ParseJSON([]byte(plainjson.Compact(changed))) // It has just been encoded.
			input, _ = decoded.(fields)
		}
	}
	if v.Client.Event(v.Event).OnlyRefuses {
		return nil
	}
	if len(questions) > 0 {
		v.Client.Ask(&v.answer, agent.Paragraphs(questions...))
	}

	waiting := running{Key: v.callKey(input), Tool: v.Text("tool_name"), Agent: v.Text("agent_id")}
	if v.Client.TellsBeforeTool {
		v.answer.Tell(notes...)
	} else {
		waiting.Context = agent.Paragraphs(notes...)
	}
	for i, r := range decisions {
		if r.paused.Done == nil {
			waiting.Suspended = append(waiting.Suspended, suspended{v.calls[i].Tool, r.suspended})
		}
	}
	// Where a call for which nothing waits could be mistaken for one that is lost, all are listed.
	if waiting.Context != "" || waiting.Suspended != nil || v.isResultGuarded() || v.Text("tool_use_id") == "" {
		v.memory.Running = append(v.memory.Running, waiting)
	}
	return nil
}

// refuseCall lets the after steps that wait see the refusal.
func (v *invocation) refuseCall(decisions []decision, reason string) error {
	v.answer.Refuse(reason)
	for _, r := range decisions {
		if _, err := v.runner.finish(r.paused, protocol.Outcome{Result: fields{"deny": reason}}); err != nil {
			return err
		}
	}
	return nil
}
