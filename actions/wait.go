package actions

import (
	"errors"
	"slices"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

var errLongWait = errors.New(messages.WaitsTooLong)

func wait() *lang.Action {
	return &lang.Action{
		Name:  "wait",
		Title: "Wait",
		Doc:   "Waits before the next step. Unless the steps are in the background, the event waits too, and then all the waits together may take 8s at most.",
		Example: `on: turn.complete
do:
  - background: true
    do:
      - status: Done.
      - wait: 5s
      - status: ""`,
		Keys:  []lang.Key{{Name: "duration", Label: "How long", Form: lang.DurationForm, Required: true, Doc: "How long."}},
		Ops:   []protocol.Op{protocol.Sleep{}},
		Check: checkWait,
		Run:   runWait,
	}
}

func checkWait(site *lang.Site) {
	const hint = `Put this step and those after it under "background: true".`
	warnAtExit(site, "all mods together have about 1.5 seconds")
	switch {
	case site.Background || slices.Equal(site.Events, []*lang.Event{lang.Timer}):
	case slices.Contains(site.Events, lang.PromptEdit):
		site.Errorf(site.Pos, checks.MisplacedAction, "Claude Code does not let a rule wait while the person types").Hintf(hint)
	case site.Known.Duration("duration", 0) > limits.MaxWaited:
		site.Errorf(site.Key("duration").ValuePos, checks.WrongValue, "%s", errLongWait).Hintf(hint)
	}
}

func runWait(step *lang.Step) (any, error) {
	duration := step.Args.Duration("duration", 0)
	if step.Waited != nil {
		if duration > limits.MaxWaited-*step.Waited {
			return nil, errLongWait
		}
		*step.Waited += duration
	}
	return nil, lang.Sleep(step.Task, duration)
}
