package interp_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

func ExampleLoad() {
	loaded := interp.Load([]byte("hooks:\n  - runs: git push\n    do:\n      - dney: Not today.\n"), "guard", actions.All())
	for _, problem := range loaded.Problems {
		fmt.Printf("line %d: %s. %s\n", problem.Pos.Line, problem.Message, problem.Hint)
	}
	// Output: line 4: there is no action "dney". Did you mean deny?
}

func ExampleAnalyze() {
	analysis := interp.Analyze([]byte("hooks: [{on: prompt.submit}]"), "draft", actions.All())
	hook := lang.Pos{Line: 1, Col: 9}
	text, _ := analysis.PlaceAt(hook).Names["e"].Lookup("text")
	fmt.Println(text.Type.Kind)
	fmt.Println(slices.ContainsFunc(analysis.ActionsAt(hook, false), func(a *lang.Action) bool { return a.Name == "ask" }))
	// Output:
	// text
	// false
}

func ExampleEngine() {
	engine := interp.NewEngine(actions.All())
	mod := protocol.Mod{Name: "guard", Source: "hooks: [{runs: git push, do: {deny: Not today.}}]"}
	engine.Receive(protocol.Input{Hello: &protocol.Hello{Mods: []protocol.Mod{mod}}})

	call := &protocol.Event{ID: 1, Name: lang.ToolCall.Name, Fields: []byte(`{"tool": "Bash", "command": "cd app && git push"}`)}
	for _, out := range engine.Receive(protocol.Input{Event: call}) {
		fmt.Println(out.Done.Decision, out.Done.Reason)
	}
	// Output: deny Not today.
}

func ExampleFunctions() {
	fmt.Println(slices.ContainsFunc(interp.Functions(), func(f lang.Field) bool { return strings.HasPrefix(f.Name, "runs(") }))
	// Output: true
}
