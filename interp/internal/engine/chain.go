package engine

import (
	"errors"
	"regexp"
	"slices"

	"github.com/modctl/modctl/interp/internal/compile"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A run is one event on its way through the chain.
type run struct {
	task   *task
	event  *lang.Event
	fields map[string]any
	// wantsResult is set by a hook with after steps. Without one, the host is
	// left to run the chain beneath by itself.
	wantsResult bool
	mayWithhold bool
}

func newRun(t *task, event *lang.Event, raw map[string]any) *run {
	return &run{task: t, event: event, fields: eventFields(event, raw)}
}

// An outcome is what comes back up the chain.
type outcome struct {
	verdict protocol.Verdict
	beneath protocol.Outcome
}

// A handler is the rest of the chain. Stopping is not calling the next one.
type handler func(*run) outcome

// A hook is a compiled hook with what its mod's options decide.
type hook struct {
	*compile.Hook
	mod *mod
	// tools is nil for any tool.
	tools *regexp.Regexp
}

// fold builds each event's chain, with the first hook outermost.
func fold(hooks []*hook) map[string]handler {
	chains := map[string]handler{}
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
	if r.wantsResult {
		if err := r.task.Call(protocol.Next{Buffer: r.mayWithhold}, &out.beneath); err != nil {
			out.beneath.Error = err.Error()
		}
	}
	return out
}

func (h *hook) wrap(next handler) handler {
	return func(r *run) outcome {
		if r.task.cancelled || !h.concerns(r) {
			return next(r)
		}
		f := newFrame(h, r)
		matched, verdict, err := f.before()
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

// concerns applies the filters that need no expression.
func (h *hook) concerns(r *run) bool {
	if tool, _ := r.fields["tool"].(string); h.tools != nil && !h.tools.MatchString(tool) {
		return false
	}
	agent, _ := r.fields[r.event.AgentField()].(string)
	switch {
	case h.Agent == compile.SubAgent:
		return agent != ""
	case h.Agent == compile.MainAgent, h.Agent == "" && r.event.Is(lang.MainOnly):
		return agent == ""
	}
	return true
}

// before tests the hook's conditions and runs its do.
func (f *frame) before() (matched bool, verdict *protocol.Verdict, err error) {
	if matched, err = f.hook.Hold(f.vars); !matched {
		return false, nil, err
	}
	verdict, err = f.steps(f.hook.Do)
	return true, verdict, err
}

func (f *frame) after(out outcome) (*protocol.Verdict, error) {
	if f.task.cancelled {
		return nil, lang.ErrCancelled
	}
	f.vars["result"] = resultFields(f.event, out)
	return f.steps(f.hook.After)
}

// recover reports a fault, and returns the refusal that it causes in a guard.
func (f *frame) recover(err error, guards bool) *protocol.Verdict {
	if errors.Is(err, lang.ErrCancelled) {
		return nil
	}
	if guards && f.event.Is(lang.Stopping) {
		guards = f.hook.mod.MaySendBack(f.task, f.hook.Pos, f.fields, lang.DefaultSendBacks)
	}
	message := f.report(f.task, err, guards)
	if !guards {
		return nil
	}
	return &protocol.Verdict{Decision: protocol.Deny, Reason: message}
}
