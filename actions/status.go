package actions

import (
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

func status() *lang.Action {
	return &lang.Action{
		Name:  "status",
		Title: "Set the status line",
		Can:   "show you messages",
		Doc:   "Sets the mod's line beneath the prompt, which stays until the next status.",
		Example: `on: turn.complete
do:
  - status: Last answer at ${{ clock(now()) }}`,
		Keys:  []lang.Key{{Name: "text", Required: true, AllowEmpty: true, Doc: `The line. "" clears it.`}},
		Ops:   []protocol.Op{protocol.Status{}},
		Check: func(site *lang.Site) { warnAtExit(site, "the status line goes too") },
		Run: func(step *lang.Step) (any, error) {
			step.Mod.Status(step.Args.Text("text"))
			return nil, nil
		},
	}
}
