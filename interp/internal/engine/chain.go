package engine

import (
	"cmp"
	"errors"
	"slices"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// An outcome is what comes back up the chain.
type outcome struct {
	verdict protocol.Verdict
	beneath protocol.Outcome
	// millis is how long it took, for the trace.
	millis int64
}

// A handler is the rest of the chain. Stopping is not calling the next one.
type handler func(*run) outcome

// fold builds each event's chain, with the first hook of the first mod outermost.
func fold(mods []*mod) map[string]handler {
	chains := map[string]handler{}
	for _, event := range append(lang.Events(), lang.OwnTool) {
		chain := askHost
		for _, m := range slices.Backward(mods) {
			hooks := slices.DeleteFunc(slices.Clone(m.hooks), func(h *hook) bool { return !slices.Contains(h.Events, event) })
			if len(hooks) > 0 {
				chain = m.link(newRoute(hooks, chain))
			}
		}
		chains[event.Name] = chain
	}
	return chains
}

func passOn(*run) outcome { return outcome{verdict: protocol.Verdict{Decision: protocol.Pass}} }

// askHost is the bottom of every chain.
func askHost(r *run) outcome {
	for _, m := range r.task.engine.mods {
		m.deliverNotes(r)
		m.allowOwnTool(r)
	}
	if r.question != nil {
		r.task.Notify(*r.question)
	}
	out, began := passOn(r), r.task.engine.now
	r.wentBeneath = true
	if len(r.waiting) > 0 || r.weighs() || len(r.excepted) > 0 || r.mayBeDropped() {
		if err := r.task.Call(protocol.Next{Buffer: r.mayWithhold, Carry: r.advice, Suspended: r.suspend(), Changes: r.changes}, &out.beneath); err != nil {
			out.beneath.Error = err.Error()
		}
		lang.Normalize(out.beneath.Result)
		if r.event == lang.ToolCall {
			r.readOverflow(&out.beneath)
		}
	}
	out.millis = r.task.engine.now - began
	return out
}

// link stands above a mod's hooks, where it makes the mod look like a plugin to those further out.
func (m *mod) link(hooks handler) handler {
	return func(r *run) outcome {
		m.countCall(r.event)
		began := m.engine.now
		out := hooks(r)
		millis := m.engine.now - began
		if len(r.waiting) > 0 {
			link := protocol.Link{Plugin: m.Name, Outcome: cmp.Or(r.failed[m], "returned"), Millis: float64(millis - out.millis)}
			out.beneath.Trace = slices.Insert(out.beneath.Trace, 0, link)
		}
		out.millis = millis
		return out
	}
}

// handle runs a hook that the event concerns. err is set when its filters could not tell.
func (h *hook) handle(r *run, err error, next handler) outcome {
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
	case verdict != nil && verdict.Decision.Answers():
		return outcome{verdict: *verdict}
	case verdict != nil || !matched || len(h.After) == 0:
		return next(r)
	}
	return f.around(next)
}

// around runs the chain beneath, and then the hook's after steps.
func (f *frame) around(next handler) outcome {
	h, r := f.hook, f.run
	r.waiting = append(r.waiting, f)
	r.mayWithhold = r.mayWithhold || h.MayWithhold(r.event)
	toldAbove := len(r.changes.Context)
	out := next(r)
	if r.task.cancelled {
		f.afterInterruption()
		return out
	}
	toldBeneath := len(r.changes.Context)
	verdict, err := f.after(&out)
	if err != nil {
		verdict = f.recover(err, h.GuardsResult(r.event))
	}
	if verdict != nil && verdict.Decision.Answers() {
		out.verdict = *verdict
	}
	if verdict != nil && verdict.Decision == protocol.Deny {
		// What the hooks beneath told may quote the result that is now withheld.
		r.changes.Context = slices.Delete(r.changes.Context, toldAbove, toldBeneath)
	}
	return out
}

// before tests the hook's conditions and runs its do.
func (f *frame) before() (matched bool, verdict *protocol.Verdict, err error) {
	if err = f.workOutFields(); err == nil && f.match.Watch != nil {
		matched = f.beginWatch()
	} else if err == nil {
		matched, err = f.fires()
	}
	if matched && f.run.ChecksPrefilters() && f.hook.isRuledOut(f.run) {
		err = lang.ErrWronglyRuledOut
	}
	if err != nil {
		return false, nil, err
	}
	if f.hook.note(f.run, protocol.Note{Runs: matched}); !matched {
		return false, nil, nil
	}
	if f.hook.Offer != nil {
		verdict, err = f.serve()
	} else {
		verdict, err = f.steps(f.hook.Do)
	}
	return true, verdict, err
}

func (f *frame) after(out *outcome) (*protocol.Verdict, error) {
	f.outcome = out
	f.vars["result"], f.vars["trace"] = resultFields(f.run, *out), traceFields(f.run.event, out.beneath.Trace)
	if err := f.workOutFields(); err != nil {
		return nil, err
	} else if f.watch.id != "" {
		return f.afterChanges()
	}
	return f.steps(f.hook.After)
}

// afterInterruption lets the after steps undo what do began, although nobody waits for them any more.
func (f *frame) afterInterruption() {
	f.task.Go(func(t lang.Task) {
		g := f.on(t)
		if _, err := g.after(&outcome{verdict: protocol.Verdict{Decision: protocol.Pass}, beneath: protocol.Outcome{Error: "interrupted"}}); err != nil {
			g.recover(err, false)
		}
	})
}

// recover reports a fault, and returns the refusal that it causes in a guard.
func (f *frame) recover(err error, guards bool) *protocol.Verdict {
	if errors.Is(err, lang.ErrCancelled) {
		return nil
	}
	if guards && f.run.event.Is(lang.Stopping) && !f.hook.Insists {
		guards = f.hook.mod.MaySendBack(f.task, f.hook.Pos, f.fields, lang.DefaultSendBacks)
	}
	message := f.report(f.task, err, guards && !f.hook.Warns)
	if !guards {
		return nil
	}
	return f.decide(protocol.Verdict{Decision: protocol.Deny, Reason: message}, protocol.Log{IsFault: true})
}
