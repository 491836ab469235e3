package actions

import (
	"errors"
	"fmt"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
)

func copyText() *lang.Action {
	return &lang.Action{
		Name:  "copy",
		Title: "Copy to the clipboard",
		Can:   "put text on your clipboard",
		Doc:   "Puts text on the clipboard. With nobody there, as under claude -p, it does nothing. Empty text is a fault.",
		Example: `commands:
  last:
    do:
      - copy: ${{ last(session.messages).text }}`,
		Keys:  []lang.Key{{Name: "text", Required: true, Doc: "What the person can then paste."}},
		Ops:   []protocol.Op{protocol.Copy{}},
		Check: func(site *lang.Site) { warnAtExit(site, "nothing is copied") },
		Run: func(step *lang.Step) (any, error) {
			text := step.Mod.Mask(step.Args.Text("text"))
			if text == "" {
				return nil, errors.New(messages.EmptyText)
			} else if err := step.Task.Call(protocol.Copy{Text: text}, nil); err != nil {
				return nil, fmt.Errorf(messages.CopyFailed, err)
			}
			return nil, nil
		},
	}
}
