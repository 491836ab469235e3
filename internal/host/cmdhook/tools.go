package cmdhook

import (
	"context"
	"fmt"
	"maps"

	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// callKey finds a call again when its result comes. Gemini gives its calls no names.
func (v *visit) callKey(input fields) string {
	if id := v.text("tool_use_id"); id != "" {
		return id
	}
	return fileName(v.text("tool_name") + plainjson.Compact(input))
}

// callEvent gives the fields of tool.call. No argument may pose as one of the others.
func (v *visit) callEvent(c call) fields {
	e := fields{}
	maps.Copy(e, c.input)
	maps.Copy(e, v.identity(c))
	return e
}

func (v *visit) identity(c call) fields {
	return fields{"tool": c.tool, "tool_use_id": v.key, "agentId": v.text("agent_id")}
}

// A ruling is what the mods make of one call, before it runs.
type ruling struct {
	protocol.Verdict
	protocol.Changes
	// paused is where its after steps wait, if there are any.
	paused pause
}

func (v *visit) rule(ctx context.Context, c call) (r ruling, err error) {
	h := v.engine(ctx)
	if r.paused, err = h.raise(protocol.Event{Name: lang.ToolCall.Name}, v.callEvent(c)); err != nil {
		return r, err
	}
	if done := r.paused.done; done != nil {
		r.Verdict, r.Changes = done.Verdict, done.Changes
	} else if r.Changes = r.paused.next.Changes; r.paused.next.Carry != nil {
		r.Verdict = *r.paused.next.Carry
	}
	if r.Decision.Answers() || !v.listens(lang.ToolCheck.Name) {
		return r, nil
	}
	check, input := protocol.Event{Name: lang.ToolCheck.Name}, fields{}
	if r.Decision == protocol.Ask {
		check.Carried = &r.Verdict
	}
	maps.Copy(input, c.input)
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
func (v *visit) callTool(ctx context.Context) error {
	var rulings []ruling
	var questions, notes []string
	input := v.input
	for _, c := range v.calls {
		r, err := v.rule(ctx, c)
		if err != nil {
			return err
		}
		rulings, notes = append(rulings, r), append(notes, r.Context...)
		switch {
		case r.Decision.Answers():
			return v.refuseCall(rulings, paragraphs(append([]string{r.Reason}, r.Context...)...))
		case r.Decision == protocol.Ask && (v.event == inlineCommand || !v.Client.canAsk(ctx)):
			return v.refuseCall(rulings, fmt.Sprintf("%s\n\nThis needs the person's approval, and a mod cannot ask for that in this %s session. They can do it themselves.", r.Reason, v.Client.Title))
		case len(r.Fields) > 0 && (c.isPart || len(v.calls) > 1 || v.event == inlineCommand):
			return v.refuseCall(rulings, fmt.Sprintf("A mod would change this call, which %s does not allow for %s.", v.Client.Title, v.text("tool_name")))
		case r.Decision == protocol.Ask:
			questions = append(questions, r.Reason)
		}
		if len(r.Fields) > 0 {
			changed := v.rewritten(r.Fields, c.names)
			v.Client.rewrite(&v.answer, changed)
			// The result's payload will have it as decoded.
			_ = plainjson.Read([]byte(plainjson.Compact(changed)), func(r *plainjson.Reader) { input, _ = r.Any().(fields) }) // It has just been encoded.
		}
	}
	if v.event == inlineCommand {
		return nil
	}
	if len(questions) > 0 {
		v.Client.ask(&v.answer, paragraphs(questions...))
	}

	waiting := running{Key: v.callKey(input), Tool: v.text("tool_name"), Agent: v.text("agent_id")}
	if v.Client.tellsBeforeTool {
		v.answer.tell(notes...)
	} else {
		waiting.Context = paragraphs(notes...)
	}
	for i, r := range rulings {
		if r.paused.done == nil {
			waiting.Suspended = append(waiting.Suspended, suspended{v.calls[i].tool, r.paused.next.Suspended})
		}
	}
	// Where a call for which nothing waits could be mistaken for one that is lost, all are listed.
	if waiting.Context != "" || waiting.Suspended != nil || v.isResultGuarded() || v.text("tool_use_id") == "" {
		v.memory.Running = append(v.memory.Running, waiting)
	}
	return nil
}

// refuseCall lets the after steps that wait see the refusal.
func (v *visit) refuseCall(rulings []ruling, reason string) error {
	v.answer.refuse(reason)
	for _, r := range rulings {
		if _, err := v.host.finish(r.paused, protocol.Outcome{Result: fields{"deny": reason}}); err != nil {
			return err
		}
	}
	return nil
}
