package engine

import (
	"slices"

	"github.com/modctl/modctl/interp/internal/names"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/toolargs"
	"github.com/modctl/modctl/interp/internal/workspace"
	"github.com/modctl/modctl/interp/lang"
)

// workspace is shared by the hooks of a run.
func (r *run) workspace() (*workspace.Workspace, error) {
	if r.disk == nil {
		folders, err := r.folders(r.task)
		if err != nil {
			return nil, err
		}
		r.disk = workspace.New(r.task, folders)
	}
	return r.disk, nil
}

// files lists those that the event touches, once for all hooks.
func (r *run) files() ([]workspace.File, error) {
	if r.touched != nil {
		return *r.touched, nil
	}
	var named []paths.File
	switch {
	case r.isShell():
		named = r.Line().Files()
	case r.event.Is(lang.AboutTool):
		named = toolargs.Files(r.tool(), arguments(r.event, r.raw()))
	case r.fields["path"] != nil:
		named = []paths.File{{Path: lang.Format(r.fields["path"]), Access: paths.Read}}
	}
	var files []workspace.File
	if len(named) > 0 {
		disk, err := r.workspace()
		if err != nil {
			return nil, err
		}
		files = disk.Resolve(named)
	}
	r.touched = &files
	return files, nil
}

// DeletesLink implements eval.Host. It holds only once the event's files have been worked out, as for e.deletes.
func (f *frame) DeletesLink(path string) bool {
	if f.touched == nil {
		return false
	}
	touches := func(isLink bool) bool {
		return slices.ContainsFunc(*f.touched, func(file workspace.File) bool { return file.Path == path && file.IsLink == isLink })
	}
	return touches(true) && !touches(false)
}

// hosts lists those that a call reaches.
func (r *run) hosts() (hosts []string) {
	for _, url := range append(r.Line().URLs(), toolargs.URLs(r.tool(), arguments(r.event, r.raw()))...) {
		hosts = append(hosts, names.Hosts(url)...)
	}
	return hosts
}

var fileFields = map[string]paths.Access{"reads": paths.Read, "writes": paths.Write, "deletes": paths.Delete}

// workOutFields adds the fields of e that take work, if the hook reads them. A tool's own argument of that name stays.
func (f *frame) workOutFields() error {
	for _, name := range lang.WorkedOutFields() {
		if !f.hook.Reads["e."+name] || f.fields[name] != nil || !f.run.event.Is(lang.AboutTool) {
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
	if err := r.Line().Unread; err != nil {
		return nil, err
	}
	if field == "commands" {
		return r.commands()
	}
	files, err := r.files()
	seen := map[string]bool{}
	for _, file := range files {
		if file.Access&fileFields[field] != 0 && !file.IsText && (!file.IsEmptied || field == "deletes") && !seen[file.Path] {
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
		disk, err := r.workspace()
		if err != nil {
			return nil, err
		}
		args, _ := lang.Items(c.Args())
		env, _ := lang.Entries(c.Env())
		list = append(list, map[string]any{"program": c.Program(), "args": args, "env": env, "dir": disk.Locate(c.Dir())})
	}
	return list, nil
}
