package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/shell"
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
	// advice is the Ask or Allow so far, or nil.
	advice *protocol.Verdict

	// These are worked out on first use.
	line  *shell.Line
	where *paths.Folders
	// why collects the reasons for the next Note.
	why []string
}

func newRun(t *task, event *protocol.Event, raw map[string]any) *run {
	r := &run{task: t, event: lang.FindEvent(event.Name)}
	r.fields = eventFields(r.event, raw)
	if path, _ := r.fields["path"].(string); path != "" {
		var folders paths.Folders
		if !paths.IsAbs(path) {
			folders, _ = r.folders() // A hook with a path asks again, and faults.
		}
		r.fields["path"] = folders.Abs(path)
	}
	if carried := event.Carried; carried != nil && (carried.Decision == protocol.Ask || carried.Subject == r.subject()) {
		r.advice = carried
	}
	return r
}

func (r *run) tool() string {
	tool, _ := r.fields["tool"].(string)
	return tool
}

var shellTools = slices.DeleteFunc(lang.Tools(), func(t lang.Tool) bool { return t.Group != lang.AnyShell })

// Line parses the event's shell line, once for all hooks.
func (r *run) Line() *shell.Line {
	if r.line != nil {
		return r.line
	}
	switch command := lang.Format(r.fields["command"]); {
	case !r.event.Is(lang.AboutTool) || !slices.ContainsFunc(shellTools, func(t lang.Tool) bool { return strings.EqualFold(t.Name, r.tool()) }):
		r.line = new(shell.Line)
	case strings.EqualFold(r.tool(), "PowerShell"):
		r.line = shell.ParsePowerShell(command)
	default:
		r.line = shell.Parse(command)
	}
	return r.line
}

func (r *run) folders() (paths.Folders, error) {
	if r.where == nil {
		var folders paths.Folders
		if err := r.task.Call(protocol.Session{Fields: []string{"cwd", "root", "repo", "home"}}, &folders); err != nil {
			return folders, fmt.Errorf("the project's folder is not known: %w", err)
		}
		r.where = &folders
	}
	return *r.where, nil
}

func (r *run) explains() bool { return r.task.engine.explain }

func (r *run) because(format string, args ...any) {
	if r.explains() {
		r.why = append(r.why, fmt.Sprintf(format, args...))
	}
}
