package actions

import (
	"strings"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

const paneExample = `views:
  help:
    show:
      - text: Deploys are frozen on Fridays.
      - button:
          label: Got it
          do:
            - close: help
commands:
  rules:
    do:
      - open: help`

func openPane() *lang.Action {
	return paneAction("open", "Open a pane", protocol.Open{}, "Opens one of the mod's panes. Esc closes it. "+
		"Unless a command, a prompt or a button has led to it, Claude Code shows it only in a window of 144 columns or more.")
}

func closePane() *lang.Action {
	return paneAction("close", "Close a pane", protocol.Close{}, "Closes one of the mod's panes, if it is open.")
}

func togglePane() *lang.Action {
	action := paneAction("toggle", "Open or close a pane", protocol.Open{}, "Closes one of the mod's panes if it is on the screen, and else opens it.")
	action.Example, action.Ops = strings.Replace(paneExample, "open:", "toggle:", 1), append(action.Ops, protocol.Close{}, protocol.Panes{})
	action.Run = func(step *lang.Step) (any, error) {
		isOpen, err := step.IsOpen(step.Args.Text("view"))
		if err != nil {
			return nil, err
		}
		return nil, step.Scene.Show(step.Args.Text("view"), !isOpen)
	}
	return action
}

func paneAction(name, title string, op protocol.Op, doc string) *lang.Action {
	return &lang.Action{
		Name: name, Title: title, Doc: doc, Example: paneExample,
		Keys:  []lang.Key{{Name: "view", Label: "Pane", Required: true, Refers: lang.Pane, Doc: "Its name under views."}},
		Ops:   []protocol.Op{op},
		Check: func(site *lang.Site) { warnAtExit(site, "its panes go too") },
		Run: func(step *lang.Step) (any, error) {
			return nil, step.Scene.Show(step.Args.Text("view"), name == "open")
		},
	}
}
