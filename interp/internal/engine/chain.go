package engine

import (
	"errors"
	"slices"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// An outcome is what comes back up the chain.
type outcome struct {
	verdict protocol.Verdict
	beneath protocol.Outcome
}

// A handler is the rest of the chain. Stopping is not calling the next one.
type handler func(*run) outcome

// fold builds each event's chain, with the first hook outermost.
func fold(hooks []*hook) map[string]handler {
	// Advice from tool.call is weighed at tool.check, with or without hooks there.
	chains := map[string]handler{"tool.check": askHost}
	for _, h := range slices.Backward(hooks) {
		for _, event := range h.Events {
			next := chains[event.Name]
			if next == nil {
				next = askHost
			}
			chains[event.Name] = h.wrap(next)
		}
	}
	return chains
}

// askHost is the bottom of every chain.
func askHost(r *run) outcome {
	out := outcome{verdict: protocol.Verdict{Decision: protocol.Pass}}
	if r.wantsResult || r.weighs() {
		if err := r.task.Call(protocol.Next{Buffer: r.mayWithhold, Carry: r.advice}, &out.beneath); err != nil {
			out.beneath.Error = err.Error()
		}
	}
	return out
}

func (h *hook) wrap(next handler) handler {
	return func(r *run) outcome {
		concerned, err := h.concerns(r)
		if r.task.cancelled || !concerned && err == nil {
			h.note(r, protocol.Note{})
			return next(r)
		}
		f := newFrame(h, r)
		var matched bool
		var verdict *protocol.Verdict
		if err == nil {
			matched, verdict, err = f.before()
		}
		if err != nil {
			matched, verdict = false, f.recover(err, h.Guards(r.event))
		}
		switch {
		case verdict != nil:
			return outcome{verdict: *verdict}
		case !matched || len(h.After) == 0:
			return next(r)
		}

		r.wantsResult = true
		r.mayWithhold = r.mayWithhold || h.MayWithhold(r.event)
		out := next(r)
		if verdict, err = f.after(out); err != nil {
			verdict = f.recover(err, h.GuardsResult(r.event))
		}
		if verdict != nil {
			out.verdict = *verdict
		}
		return out
	}
}

// before tests the hook's conditions and runs its do.
func (f *frame) before() (matched bool, verdict *protocol.Verdict, err error) {
	if matched, err = f.holds(f.hook.Conditions); err != nil {
		return false, nil, err
	}
	if f.hook.note(f.run, protocol.Note{Runs: matched}); !matched {
		return false, nil, nil
	}
	verdict, err = f.steps(f.hook.Do)
	return true, verdict, err
}

func (f *frame) after(out outcome) (*protocol.Verdict, error) {
	if f.task.cancelled {
		return nil, lang.ErrCancelled
	}
	f.vars["result"] = resultFields(f.run, out)
	return f.steps(f.hook.After)
}

// recover reports a fault, and returns the refusal that it causes in a guard.
func (f *frame) recover(err error, guards bool) *protocol.Verdict {
	if errors.Is(err, lang.ErrCancelled) {
		return nil
	}
	if guards && f.run.event.Is(lang.Stopping) {
		guards = f.hook.mod.MaySendBack(f.task, f.hook.Pos, f.run.fields, lang.DefaultSendBacks)
	}
	message := f.report(f.task, err, guards)
	if !guards {
		return nil
	}
	return &protocol.Verdict{Decision: protocol.Deny, Reason: message}
}
