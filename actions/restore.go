package actions

import (
	"fmt"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
)

func restore() *lang.Action {
	return &lang.Action{
		Name:  "restore",
		Title: "Put files back",
		Can:   "put files back as they were",
		Doc: "In a rule with changed, puts back the files that the call has modified or deleted, and tells the person and Claude. New files stay. " +
			"With the key backup, the step needs no such rule: it brings that backup back, and asks about files that have changed since. Either way, it first keeps what it replaces as a backup.",
		Example: `changed: Originals/**
after:
  - restore: Those are my originals. Work on a copy.`,
		Keys: []lang.Key{
			{Name: "reason", Doc: "Say why, and what to do instead."},
			{Name: "backup", Doc: "The id of the backup to bring back. The function backups() lists them.", Ops: []protocol.Op{protocol.Choose{}}},
		},
		OneOf: []string{"reason", "backup"},
		Ops:   []protocol.Op{protocol.Restore{}},
		Reads: []string{"session.cwd", "session.root", "session.repo"},
		Check: func(site *lang.Site) {
			if site.Key("backup") != nil {
				checkTell(site)
				return
			}
			needChanges(site, "restore")
			site.Restores = true
		},
		Run: func(step *lang.Step) (any, error) {
			if step.Args.Value("backup") != nil {
				return nil, restoreBackup(step)
			}
			return nil, restoreChanges(step)
		},
	}
}

func restoreChanges(step *lang.Step) error {
	watch, onlyWarns := step.Scene.Watch()
	var restored protocol.Restored
	if err := step.Task.Call(protocol.Restore{Watch: watch, IsTrial: onlyWarns}, &restored); err != nil || len(restored.Back)+len(restored.Failed) == 0 {
		return err
	}
	_, relative, err := step.Scene.Project()
	reason := strings.TrimSpace(step.Mod.Mask(step.Args.Text("reason")))
	if onlyWarns {
		step.Scene.WarnOf(protocol.Undo, step.Mod.Mask(fileNames(append(restored.Back, restored.Failed...), relative))+": "+reason)
		return err
	}
	announceRestore(step, reason+" "+describeRestore(restored, messages.FilesPutBack, relative), "%s")
	return err
}

func restoreBackup(step *lang.Step) error {
	root, relative, err := step.Scene.Project()
	op := protocol.Restore{Backup: step.Args.Text("backup"), Root: root, IsTrial: true}
	var trial, restored protocol.Restored
	if err == nil {
		err = step.Task.Call(op, &trial)
	}
	if err == nil && trial.Newer != nil {
		question, answer := step.Mod.Mask(fmt.Sprintf(messages.AskToOverwrite, fileNames(trial.Newer, relative))), ""
		_ = step.Task.Call(protocol.Choose{Question: question, Options: []string{messages.LeaveNewer, messages.ReplaceNewer}}, &answer) // With no answer, they are left.
		op.Overwrites = answer == messages.ReplaceNewer
	}
	if op.IsTrial = false; err == nil {
		err = step.Task.Call(op, &restored)
	}
	if err == nil {
		announceRestore(step, describeRestore(restored, messages.FilesBroughtBack, relative), messages.PersonHasUndone)
	}
	return err
}

func announceRestore(step *lang.Step, text, forClaude string) {
	text = step.Mod.Mask(text)
	step.Task.Notify(protocol.Toast{Text: text, Trouble: true})
	step.Scene.Tell(fmt.Sprintf(forClaude, text))
}

func fileNames(paths []string, relative func(string) string) string {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = relative(path)
	}
	return prose.Some(names)
}

// describeRestore has a sentence for each kind of outcome. back is the message for the files that are back.
func describeRestore(restored protocol.Restored, back string, relative func(string) string) string {
	var sentences []string
	add := func(message string, paths []string) {
		if len(paths) > 0 {
			sentences = append(sentences, fmt.Sprintf(message, fileNames(paths, relative)))
		}
	}
	add(back, restored.Back)
	add(messages.FilesRemoved, restored.Removed)
	add(messages.FilesLeftAlone, restored.Newer)
	add(messages.FilesNotBack, restored.Failed)
	if sentences == nil {
		return messages.NothingToUndo
	} else if restored.Replaced != "" {
		sentences = append(sentences, fmt.Sprintf(messages.ReplacedIsKept, restored.Replaced))
	}
	return strings.Join(sentences, " ")
}
