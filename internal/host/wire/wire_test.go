package wire

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/protocol"
)

const mod = `
state: {calls: 0}
hooks:
  - runs: git push
    do: [{count: state.calls}, {spawn: check, as: checked}, {when: not checked.ok, ask: Sure.}]
    after: {toast: "${{ result }} ${{ trace }}"}
  - {on: [tool.check, stop, prompt.mention, session.end], do: {toast: "${{ e }}"}}
  - {path: .env, do: {deny: No.}}
views: {band: {in: band, show: [{button: {label: Go, do: {count: state.calls}}}]}}
`

var seeds = []string{
	`{"now":1,"event":{"id":1,"name":"tool.call","fields":{"tool":"Bash","command":"git push"}}}` + "\n" +
		`{"answer":{"id":2,"value":{"process":"p"}}}` + "\n" + `{"answer":{"id":4,"value":{"exit":{"code":1}}}}` + "\n" + `{"cancel":1}`,
	`{"event":{"id":2,"name":"tool.check","fields":{"tool":"Write","input":{"file_path":"a\ud83d","n":[1e400,-0.5,true,null]}},"carried":{"decision":"allow"}}}`,
	`{"event":{"id":3,"name":"ui.render","fields":{"width":80}}}` + "\n" + `{"event":{"id":4,"name":"ui.press","fields":{"handle":1}}}`,
	`{"event":{"id":5,"name":"tool.call","fields":{},"suspended":"[]"}}`,
	`{"answer":{"id":1,"error":"no"},"newer":[{}]}`, `{"event":null}`, `{"now":1.5}`, `{"event":{"id":"1"}}`, `{} {}`, "", strings.Repeat("[", 20_000),
}

// FuzzServe sends a loaded engine anything. It may give up, but not for a bug, and it must speak JSON.
func FuzzServe(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	hello := &protocol.Hello{Version: protocol.Version, Mods: []protocol.Mod{{Name: "test", Source: mod}}}
	f.Fuzz(func(t *testing.T, lines string) {
		engine := interp.NewEngine(actions.All())
		if out := engine.Receive(protocol.Input{Hello: hello}); len(out) > 0 {
			t.Fatal(out)
		}
		var out bytes.Buffer
		if err := Serve(engine, strings.NewReader(lines), &out); err != nil {
			t.Fatal(err)
		}
		for line := range bytes.Lines(out.Bytes()) {
			if json.Unmarshal(line, new(protocol.Output)) != nil || bytes.Contains(line, []byte("modctl has a bug")) && !strings.Contains(lines, "has a bug") {
				t.Fatalf("the engine said %s", line)
			}
		}
	})
}

func TestServeGoesOnToTheEndOfItsInput(t *testing.T) {
	in := plainjson.Compact(protocol.Input{Hello: &protocol.Hello{Version: protocol.Version}}) + "\nnonsense\n" +
		`{"event":{"id":7,"name":"tool.call","fields":{}}}`
	var out strings.Builder
	if err := Serve(interp.NewEngine(actions.All()), strings.NewReader(in), &out); err != nil {
		t.Fatal(err)
	}
	complaint, verdict, _ := strings.Cut(out.String(), "\n")
	want := plainjson.Compact(protocol.Output{Done: &protocol.Done{Event: 7, Verdict: protocol.Verdict{Decision: protocol.Pass}}}) + "\n"
	if !strings.HasPrefix(complaint, `{"fatal":"a message from the host makes no sense`) || verdict != want {
		t.Errorf("got %s", &out)
	}
}
