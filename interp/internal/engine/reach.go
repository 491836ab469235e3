package engine

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/filter"
	"github.com/modctl/modctl/interp/internal/names"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/toolargs"
	"github.com/modctl/modctl/interp/internal/workspace"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// Workspace is shared by the hooks of a run.
func (r *run) Workspace() (*workspace.Workspace, error) {
	if r.disk == nil {
		folders, err := r.folders(r.task)
		if err != nil {
			return nil, err
		}
		r.disk = workspace.New(r.task, folders)
	}
	return r.disk, nil
}

// Call implements filter.Event.
func (r *run) Call() (tool string, input map[string]any) {
	return r.tool(), arguments(r.event, r.raw())
}

// IsReadOnly implements filter.Event.
func (r *run) IsReadOnly() bool { return r.event == lang.ToolCheck && r.fields["isReadOnly"] == true }

// Path implements filter.Event.
func (r *run) Path() string { return lang.Format(r.fields["path"]) }

// SQL implements eval.Host.
func (f *frame) SQL() []string { return toolargs.SQL(f.tool(), arguments(f.run.event, f.raw())) }

// namedFiles lists those that the event names, as they are written.
func (r *run) namedFiles() []paths.File {
	switch {
	case r.named != nil:
	case r.isShell():
		r.named = append([]paths.File{}, r.Line().Files()...)
	case r.event.Is(lang.AboutTool):
		r.named = toolargs.Files(r.Call())
	case r.fields["path"] != nil:
		r.named = []paths.File{{Path: lang.Format(r.fields["path"]), Access: paths.Read}}
	}
	return r.named
}

// Files lists those that the event touches, once for all hooks.
func (r *run) Files() ([]workspace.File, error) {
	if r.touched != nil {
		return *r.touched, nil
	}
	named := r.namedFiles()
	var files []workspace.File
	if len(named) > 0 {
		disk, err := r.Workspace()
		if err != nil {
			return nil, err
		}
		files = disk.Resolve(named)
	}
	r.touched, r.onlyUnlinked = &files, map[string]bool{}
	for _, file := range files {
		soFar, isKnown := r.onlyUnlinked[file.Path]
		r.onlyUnlinked[file.Path] = file.IsLink && (soFar || !isKnown)
	}
	return files, nil
}

// Reach implements filter.Event.
func (r *run) Reach() filter.Reach {
	switch tool := r.tool(); {
	case r.event != lang.ToolCall:
	case r.isShell() && !r.Line().OnlyLooks(), !r.isShell() && strings.HasPrefix(tool, lang.ConnectorPrefix) && toolargs.MayWrite(tool):
		return filter.AnyFiles
	case writtenBy[tool] != "":
		return filter.NamedFiles
	}
	return filter.NoFiles
}

// DeletesLink implements eval.Host. It holds only once the event's files have been worked out, as for e.deletes.
func (f *frame) DeletesLink(path string) bool {
	return f.onlyUnlinked[path]
}

// Hosts lists those that a call reaches.
func (r *run) Hosts() (hosts []string) {
	for _, url := range append(r.Line().URLs(), toolargs.URLs(r.Call())...) {
		hosts = append(hosts, names.Hosts(url)...)
	}
	return hosts
}

// Text implements filter.Event.
func (r *run) Text(withArguments bool) (text, name string) {
	switch {
	case !r.event.Is(lang.AboutTool):
		return lang.Format(r.fields["text"]), "the prompt"
	case r.isShell() && (!withArguments || !r.isConnectorShell()):
		return r.shell.Text, "the command"
	case writtenBy[r.tool()] != "":
		return lang.Format(r.fields["written"]), "the new text"
	case withArguments:
		return strings.Join(toolargs.Texts(arguments(r.event, r.raw())), "\n"), "the tool's arguments"
	}
	return "", "a command or an edit"
}

// ReplacedText implements filter.Event.
func (r *run) ReplacedText() (text string) {
	switch r.tool() {
	case "Edit":
		return lang.Format(r.fields["old_string"])
	case "Write":
		_ = r.task.Call(protocol.ReadFile{Path: lang.Format(r.fields["path"])}, &text) // What cannot be read excuses nothing.
	}
	return text
}

// workOutFields adds the fields of e that take work, if the hook reads them. A tool's own argument of that name stays.
func (f *frame) workOutFields() error {
	for _, name := range lang.WorkedOutFields() {
		if !f.hook.Reads["e."+name] || f.fields[name] != nil || !f.run.event.Is(lang.AboutTool) && name != "carries" {
			continue
		}
		// A hook further in may have rewritten the run's own input.
		r := *f.run
		r.input = f.input
		list, err := r.workOut(name)
		if err != nil {
			return err
		}
		if len(list) > 0 {
			f.fields[name] = list
		}
	}
	return nil
}

func (r *run) workOut(field string) (list []any, err error) {
	switch {
	case field == "carries":
		list, _ = lang.Items(filter.Carried(r))
		return list, nil
	case field == "recipients":
		list, _ = lang.Items(slices.DeleteFunc(toolargs.Recipients(r.Call()), func(address string) bool { return address == toolargs.Unnamed }))
		return list, nil
	case r.Line().Unread != nil:
		return nil, r.Line().Unread
	case field == "commands":
		return r.commands()
	}
	files, err := r.Files()
	seen := map[string]bool{}
	for _, file := range files {
		if file.Access&paths.Fields[field] != 0 && !file.IsText && (!file.IsEmptied || field == "deletes") && !seen[file.Path] {
			seen[file.Path], list = true, append(list, file.Path)
		}
	}
	return list, err
}

func (r *run) commands() (list []any, err error) {
	for _, c := range r.Line().Commands {
		if c.IsGuess {
			continue
		}
		disk, err := r.Workspace()
		if err != nil {
			return nil, err
		}
		args, _ := lang.Items(c.Args())
		env, _ := lang.Entries(c.Env())
		list = append(list, map[string]any{"program": c.Program(), "args": args, "env": env, "dir": disk.Locate(c.Dir())})
	}
	return list, nil
}
