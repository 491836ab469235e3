package actions_test

import (
	"fmt"
	"strings"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A program that embeds the engine can add actions of its own.
func ExampleAll() {
	shout := &lang.Action{
		Name: "shout",
		Can:  "show you messages",
		Keys: []lang.Key{{Name: "text", Required: true}},
		Ops:  []protocol.Op{protocol.Print{}},
		Run: func(step *lang.Step) (any, error) {
			step.Task.Notify(protocol.Print{Text: strings.ToUpper(step.Args.Text("text"))})
			return nil, nil
		},
	}
	loaded := interp.Load([]byte("hooks: [{on: session.start, do: {shout: Hello}}]"), "loud", append(actions.All(), shout))
	fmt.Println(loaded.Manifest.Abilities)
	// Output: [show you messages]
}
