package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/filter"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/internal/toolargs"
	"github.com/modctl/modctl/interp/internal/workspace"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
)

// A run is one event on its way through the chain.
type run struct {
	task  *task
	event *lang.Event
	// input is the event as the next hook gets it.
	*input
	changes protocol.Changes
	// failed has the mods whose hooks have, with the word for it in a trace.
	failed map[*mod]string
	// waiting has the hooks with after steps, outermost first. Without one, the
	// host is left to run the chain beneath by itself.
	waiting     []*frame
	mayWithhold bool
	// advice is the Ask or Allow so far, or nil.
	advice *protocol.Verdict

	// question is the log's entry for an Ask, which counts only if no later hook refuses.
	question *protocol.Log
	// match is what the filters of the latest hook have found.
	match filter.Match

	// heading and signature go around a refusal as it leaves, so that hooks further out read the reason as it is written.
	heading, signature string
	// excepted has the exceptions that the event has used. wentBeneath means that it has passed all the hooks.
	excepted    []*refusal
	wentBeneath bool
	// delivered has the notes that waited for this prompt.
	delivered []delivery
	// where is worked out on first use.
	where *paths.Folders
	// overflow is set when the result is in a file too.
	overflow *overflow
	// why collects the reasons for the next Note.
	why []string
}

// An input is an event's fields. A rewrite makes a new one, so hooks further out keep theirs.
type input struct {
	fields map[string]any
	// shell is nil unless the event is a call that runs a shell line.
	shell *toolargs.ShellLine
	// These are worked out on first use.
	disk     *workspace.Workspace
	line     *shell.Line
	searched *lang.SearchedText
	named    []paths.File
	touched  *[]workspace.File
	// onlyUnlinked has the paths among those at which a link is deleted, and nothing else is done.
	onlyUnlinked map[string]bool
}

// runWithoutEvent returns a run that no event of the host's stands behind.
func runWithoutEvent(t *task, event *lang.Event) *run {
	return &run{task: t, event: event, input: &input{fields: map[string]any{}}}
}

func newRun(t *task, event *protocol.Event, raw map[string]any) *run {
	r := &run{task: t, event: cmp.Or(lang.FindEvent(event.Name), lang.OwnTool)}
	r.take(raw)
	if carried := event.Carried; carried != nil && (carried.Decision == protocol.Ask || carried.Subject == r.subject()) && (carried.Question == nil || !r.IsReadOnly()) {
		r.advice, r.question = carried, carried.Question
	}
	return r
}

// take makes what the host sent, or a changed copy, the input of the hooks to come.
func (r *run) take(raw map[string]any) {
	r.input = &input{fields: eventFields(r.event, raw)}
	if r.event.Is(lang.AboutTool) {
		r.findShellLine()
		if r.fields["input"] == nil && strings.HasPrefix(r.tool(), lang.ToolName(r.task.engine.plugin, "")) {
			r.fields["input"] = arguments(r.event, raw) // A hook on the mod's own tool may read them as the tool does.
		}
	}
	if path, _ := r.fields["path"].(string); path != "" && r.event != lang.OwnTool {
		var folders paths.Folders
		if !paths.IsAbs(path) {
			folders, _ = r.folders(r.task) // A hook with a path asks again, and faults.
		}
		r.fields["path"] = folders.Abs(path)
	}
}

// mayBeDropped reports whether the mods have something to undo if a plugin beneath refuses the prompt.
func (r *run) mayBeDropped() bool {
	e := r.task.engine
	return r.event == lang.PromptSubmit && !e.oneShot && (len(r.delivered) > 0 || slices.ContainsFunc(e.mods, (*mod).hasSpentTurn))
}

func (r *run) noteFailure(m *mod, outcome string) {
	if r.failed == nil {
		r.failed = map[*mod]string{}
	}
	r.failed[m] = outcome
}

func (in *input) tool() string {
	tool, _ := in.fields["tool"].(string)
	return tool
}

var shellTools = slices.DeleteFunc(lang.Tools(), func(t lang.Tool) bool { return t.Group != lang.AnyShell })

// findShellLine also gives e.command to a connector that has its line in another form.
func (r *run) findShellLine() {
	if slices.ContainsFunc(shellTools, func(t lang.Tool) bool { return strings.EqualFold(t.Name, r.tool()) }) {
		r.shell = &toolargs.ShellLine{Text: lang.Format(r.fields["command"]), IsPowerShell: strings.EqualFold(r.tool(), "PowerShell")}
	} else if strings.HasPrefix(r.tool(), lang.ConnectorPrefix) {
		r.shell = toolargs.LineOf(r.Call())
	}
	if _, isText := r.fields["command"].(string); !isText && r.isConnectorShell() {
		r.fields["command"] = r.shell.Text
	}
}

func (in *input) isShell() bool { return in.shell != nil }

func (in *input) isConnectorShell() bool {
	return in.isShell() && strings.HasPrefix(in.tool(), lang.ConnectorPrefix)
}

func (in *input) searchedLine() lang.SearchedText {
	if in.searched == nil {
		in.searched = new(lang.SearchedText)
		if in.isShell() && in.shell.IsPowerShell {
			*in.searched = lang.SearchPowerShell()
		} else if in.isShell() {
			*in.searched = lang.SearchLine(in.shell.Text)
		}
	}
	return *in.searched
}

// Line parses the event's shell line, once for all hooks.
func (in *input) Line() *shell.Line {
	switch {
	case in.line != nil:
	case !in.isShell():
		in.line = new(shell.Line)
	case in.shell.IsPowerShell:
		in.line = shell.ParsePowerShell(in.shell.Text)
	default:
		in.line = shell.Parse(in.shell.Text)
	}
	return in.line
}

func (r *run) folders(t lang.Task) (paths.Folders, error) {
	if r.where == nil {
		var folders paths.Folders
		if err := t.Call(protocol.Session{Fields: []string{"cwd", "root", "repo", "home"}}, &folders); err != nil {
			return folders, fmt.Errorf(messages.FoldersUnknown, err)
		}
		r.where = &folders
	}
	return *r.where, nil
}

func (r *run) ChecksPrefilters() bool { return r.task.engine.checksPrefilters }

func (r *run) Explains() bool { return r.task.engine.explain }

func (r *run) Because(format string, args ...any) {
	if r.Explains() {
		r.why = append(r.why, fmt.Sprintf(format, args...))
	}
}
