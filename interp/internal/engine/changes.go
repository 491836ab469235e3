package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
)

// A watching is what a hook with changed has begun before a call.
type watching struct {
	// id is the host's for the watch, or empty.
	id string
	// since is on the host's clock. hasStarted means that the tool has.
	since      int64
	hasStarted bool
}

// beginWatch has the host note the files, and tells of those that it cannot cover. It reports whether there is a watch.
func (f *frame) beginWatch() bool {
	m := f.hook.mod
	switch gaps := f.watchFiles(f.task); {
	case gaps != nil && f.hook.Restores && !f.hook.Warns:
		reason := m.Mask(fmt.Sprintf(messages.CannotPutBack, strings.Join(gaps, " ")))
		f.decide(protocol.Verdict{Decision: protocol.Ask, Reason: reason}, protocol.Log{})
	default:
		for _, gap := range slices.DeleteFunc(gaps, func(gap string) bool { return m.Shown[gap] }) {
			m.Shown[gap] = true
			m.showTrouble(f.task, gap)
		}
	}
	if f.watch.id != "" {
		m.engine.watchers = append(m.engine.watchers, f)
	}
	return f.watch.id != ""
}

func (f *frame) watchFiles(t *task) (gaps []string) {
	op := *f.match.Watch
	op.Keeps = f.hook.KeepsCopies
	var begun protocol.Watching
	if err := t.Call(op, &begun); err != nil {
		return []string{fmt.Sprintf(messages.WatchFailed, err)}
	}
	if f.watch.id != "" {
		_ = t.Call(protocol.Unwatch{Watch: f.watch.id}, nil) // What is left is pruned.
	}
	f.watch.id, f.watch.since = begun.ID, t.engine.now
	return begun.Gaps
}

// renewWatches runs as a tool starts. What the person has changed while it waited for approval is theirs.
func (e *Engine) renewWatches(r *run) {
	for _, f := range slices.Clone(e.watchers) {
		if f.fields["tool_use_id"] != r.fields["tool_use_id"] {
			continue
		}
		if f.watch.hasStarted = true; e.now-f.watch.since > limits.WatchGoesStale.Milliseconds() {
			f.watchFiles(r.task)
		}
	}
}

// afterChanges runs the after steps if the call has changed files, and ends the watch.
func (f *frame) afterChanges() (*protocol.Verdict, error) {
	e, result := f.task.engine, f.vars["result"].(map[string]any)
	e.watchers = slices.DeleteFunc(e.watchers, func(other *frame) bool { return other.watch.id == f.watch.id })
	hasRun := f.watch.hasStarted || result["ran"] == true
	// A command hook cannot tell a call that the person has declined from one that was cut short.
	end := protocol.Unwatch{Watch: f.watch.id, IsUnfinished: !hasRun && e.oneShot && result["deny"] == nil}
	defer func() { _ = f.task.Call(end, nil) }() // What is left is pruned.
	if !hasRun {
		return nil, nil
	}
	var changes []protocol.FileChange
	if err := f.task.Call(protocol.Compare{Watch: f.watch.id}, &changes); err != nil || len(changes) == 0 {
		return nil, err
	}
	f.changes = lang.ChangedFiles(changes)
	result["files"] = f.changes
	if holds, err := f.fires(); !holds {
		return nil, err
	}
	return f.steps(f.hook.After)
}

// Watch implements lang.Scene.
func (f *frame) Watch() (id string, onlyWarns bool) { return f.watch.id, f.hook.Warns }

// WarnOf implements lang.Scene.
func (f *frame) WarnOf(decision protocol.Decision, reason string) {
	f.noteDecision(decision)
	f.warn(f.describe(protocol.Log{}, decision), reason)
}

// Project implements lang.Scene.
func (f *frame) Project() (root string, relative func(string) string, _ error) {
	folders, err := f.Folders()
	return folders.Root, folders.Relative, err
}
