package actions

import (
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

func wait() *lang.Action {
	return &lang.Action{
		Name:  "wait",
		Title: "Wait",
		Doc:   "Waits before the next step. The event waits too, unless the steps are in the background.",
		Example: `on: turn.complete
do:
  - background: true
    do:
      - status: Done.
      - wait: 5s
      - status: ""`,
		Keys:  []lang.Key{{Name: "duration", Label: "How long", Form: lang.DurationForm, Required: true, Doc: "How long."}},
		Ops:   []protocol.Op{protocol.Sleep{}},
		Check: func(site *lang.Site) { warnAtExit(site, "all mods together have about 1.5 seconds") },
		Run: func(step *lang.Step) (any, error) {
			return nil, lang.Sleep(step.Task, step.Args.Duration("duration", 0))
		},
	}
}
