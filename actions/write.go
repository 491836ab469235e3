package actions

import (
	"errors"
	"fmt"
	"strings"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
)

func write() *lang.Action {
	return &lang.Action{
		Name:  "write",
		Title: "Write a file",
		Doc:   "Writes a file of at most 4 MiB, and makes any folders that are missing on its path.",
		Example: `on: turn.complete
do:
  - write:
      path: ~/claude-diary.txt
      append: true
      text: |
        ${{ clock(now()) }} ${{ truncate(e.answer, 80) }}`,
		Keys: []lang.Key{
			{Name: "path", Label: "File", IsPath: true, Can: "write the file", Required: true, Doc: "The file, from the working folder. ~ is the home folder."},
			{Name: "text", Form: lang.ValueForm, Required: true, Doc: "Its content, exactly: with text: | it ends in a line break. A list or a group of keys is written as JSON."},
			{Name: "append", Label: "Add to the end", Form: lang.SwitchForm, Doc: "true adds to the end of the file."},
		},
		Ops:   []protocol.Op{protocol.WriteFile{}},
		Reads: []string{"session.cwd"},
		Run:   runWrite,
	}
}

func runWrite(step *lang.Step) (any, error) {
	op := protocol.WriteFile{Path: step.Args.Text("path"), Text: lang.Payload(step.Args.Value("text")), Append: step.Args.Switch("append")}
	switch {
	case strings.TrimSpace(op.Path) == "":
		return nil, errors.New(messages.EmptyPath)
	case len(op.Text) > protocol.MaxFileBytes:
		return nil, errors.New(messages.FileTooLarge)
	}
	path, err := step.Scene.Locate(op.Path)
	if op.Path = path; err == nil {
		err = step.Task.Call(op, nil)
	}
	if err != nil {
		return nil, fmt.Errorf(messages.WriteFailed, step.Args.Text("path"), err)
	}
	return nil, nil
}
