package filter

import (
	"slices"

	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/internal/workspace"
	"github.com/modctl/modctl/interp/lang"
)

// Path, Reads, Exposes and Writes find the files that a call touches.
var (
	Path = onFiles("touched", Kind{
		Name: "path", Label: "it touches the file", Example: "src/**", About: "a file", Events: []*lang.Event{lang.PromptMention},
		Doc:   "Only calls that read or write these files, written as in .gitignore. It sees file tools, shell commands and @ mentions.",
		Files: paths.Read | paths.Write, Tools: []string{lang.AnyEdit, lang.AnyRead}, ToolsDo: "works on files", NeedsAllPrograms: true,
	})
	Reads = onFiles("read", Kind{
		Name: "reads", Label: "it reads the file", Example: ".env", About: "a file", Events: []*lang.Event{lang.PromptMention},
		Doc:   "Only calls that read these files.",
		Files: paths.Read, Tools: []string{lang.AnyRead}, ToolsDo: "reads files", NeedsAllPrograms: true,
	})
	Exposes = onFiles("exposed", Kind{
		Name: "exposes", Label: "it would show or pass on the file", Example: ".env", About: "a file", Events: []*lang.Event{lang.PromptMention},
		Doc:   "Only calls that would show, copy, commit or send what these files hold. Loading a file into a program does not count, nor does asking whether some text is in it.",
		Files: paths.Read, Tools: []string{lang.AnyRead}, ToolsDo: "reads files", NeedsAllPrograms: true,
	})
	Writes = onFiles("written", Kind{
		Name: "writes", Label: "it changes the file", Example: "src/generated/**", About: "changing a file",
		Doc:   "Only calls that create, change, move or delete these files.",
		Files: paths.Write, Tools: []string{lang.AnyEdit}, ToolsDo: "writes files", Traits: shell.ForWrites,
	})
)

// onFiles completes a kind whose items are globs. verb says what is done to its files.
func onFiles(verb string, k Kind) *Kind {
	k.Ops, k.ShellReader = workspace.FileOps, "shellFiles"
	k.Compile = func(items []string) (Test, error) {
		globs, err := CompileItems(items, "path", paths.Compile)
		f := files{&k, verb, globs}
		return Test{Holds: f.holds, Covers: f.covers}, err
	}
	return &k
}

type files struct {
	*Kind
	verb  string
	globs paths.Globs
}

// wanted lists the files of a call that the filter looks at. The workspace is nil when there are none.
func (f files) wanted(e Event) ([]workspace.File, *workspace.Workspace, error) {
	all, err := e.Files()
	if len(all) == 0 {
		return nil, nil, err
	}
	disk, err := e.Workspace()
	return slices.DeleteFunc(slices.Clone(all), func(file workspace.File) bool {
		isUnshown := f.Name == "exposes" && (file.Access&paths.Use != 0 || file.Access&paths.Guess != 0 && !disk.Exists(file.Path))
		return file.Access&f.Files == 0 || file.IsEmptied || isUnshown
	}), disk, err
}

func (f files) holds(e Event, m *Match) (bool, error) {
	wanted, disk, err := f.wanted(e)
	if err != nil {
		return false, err
	}
	var misses []string
	m.Files = nil
	for _, file := range wanted {
		matched, by := disk.Match(f.globs, file)
		if e.ChecksPrefilters() {
			if inFull, _ := disk.Match(f.globs.WithoutPrefilters(), file); inFull != matched {
				return false, lang.ErrWronglyRuledOut
			}
		}
		if matched {
			m.Files = append(m.Files, file)
		}
		if matched && len(m.Files) == 1 {
			found(e, f.Name, file.Path, by)
		} else if !matched && !file.IsText && e.Explains() {
			misses = append(misses, miss(file.Path, by, "matches none of its patterns"))
		}
	}
	if m.Files == nil {
		e.Because("%s: %s", f.Name, summary(misses, "no file is "+f.verb))
		return notFound(e)
	}
	return true, nil
}

func (f files) covers(e Event) bool {
	wanted, disk, err := f.wanted(e)
	return err == nil && !slices.ContainsFunc(wanted, func(file workspace.File) bool { return !disk.Covers(f.globs, file) })
}
