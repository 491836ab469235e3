package actions

import (
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

func toast() *lang.Action {
	return &lang.Action{
		Name:  "toast",
		Title: "Show a short message",
		Can:   "show you messages",
		Doc:   "Shows the person a passing message. Claude does not see it.",
		Example: `on: turn.complete
do:
  - toast: That took ${{ round(e.durationMs / 1000) }} seconds.`,
		Keys: []lang.Key{
			{Name: "text", Required: true, Doc: "The message. A terminal shows about 120 characters of it."},
			{Name: "duration", Label: "For how long", Form: lang.DurationForm, Doc: "How long it stays. 4s unless given; a minute at most."},
		},
		Check: func(site *lang.Site) {
			warnAtExit(site, "nobody sees a toast")
			if site.Known.Duration("duration", 0) > lang.LongestToast {
				site.Errorf(site.Key("duration").ValuePos, checks.WrongValue, "Claude Code shows a toast for a minute at most").Hintf("Write 60s, or less.")
			}
		},
		Ops: []protocol.Op{protocol.Toast{}},
		Run: func(step *lang.Step) (any, error) {
			step.Mod.Toast(step.Task, step.Args.Text("text"), step.Args.Duration("duration", 0))
			return nil, nil
		},
	}
}
