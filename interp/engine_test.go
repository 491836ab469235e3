package interp_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

func TestMain(m *testing.M) {
	// These take over a minute on JavaScript. The tests of the actions and of the shipped guards run on it under -short too.
	flag.Parse()
	if testing.Short() {
		enginetest.Main(m)
	} else {
		enginetest.MainOnBoth(m)
	}
}

type fields = map[string]any

func TestPlainVerdictTakesOneRoundTrip(t *testing.T) {
	h := enginetest.New(t, "hooks:\n- tool: Bash\n  when: e.command == 'x'\n  do: {deny: No.}", nil)
	for command, want := range map[string]protocol.Verdict{
		"x": {Decision: protocol.Deny, Reason: "No."},
		"y": {Decision: protocol.Pass},
	} {
		id := h.Raise("tool.call", fields{"tool": "Bash", "command": command})
		if got := h.Verdicts[id]; got != want || len(h.Requests) > 0 {
			t.Errorf("%s: got %v after %v", command, got, h.Requests)
		}
	}
}

func TestAfterRunsWhenTheChainBeneathThrew(t *testing.T) {
	h := enginetest.New(t, "hooks:\n- on: tool.call\n  after:\n    toast: ${{ result.error }} ${{ result.ok }}", nil)
	id := h.Raise("tool.call", fields{"tool": "Bash"})
	h.Answer(h.Take(protocol.Next{}), protocol.Outcome{Error: "boom"})
	if h.Verdicts[id].Decision != protocol.Pass || !slices.Equal(h.Toasts, []string{"boom false"}) {
		t.Errorf("got %v and %q", h.Verdicts[id], h.Toasts)
	}
}

func TestFaultInAfterWithholdsOnlyWhatWasToBeJudged(t *testing.T) {
	for after, want := range map[string]protocol.Decision{
		`{toast: "${{ int(result.text) }}"}`:       protocol.Pass,
		`{when: int(result.text) > 1, deny: Big.}`: protocol.Deny,
	} {
		h := enginetest.New(t, "hooks:\n- on: tool.call\n  do: {when: e.tool == 'Write', deny: No.}\n  after: "+after, nil)
		id := h.Raise("tool.call", fields{"tool": "Bash"})
		h.Answer(h.Take(protocol.Next{}), protocol.Outcome{Result: fields{"text": "words"}})
		if got := h.Verdicts[id].Decision; got != want || len(h.Toasts) != 1 {
			t.Errorf("%s: got %s and %q", after, got, h.Toasts)
		}
	}
}

func TestCancelBypassesOnError(t *testing.T) {
	h := enginetest.New(t, "hooks:\n- on: tool.call\n  do: [spawn: check, deny: No.]\n  after: {toast: after}", nil)
	id := h.Raise("tool.call", fields{"tool": "Bash"})
	h.Take(protocol.Start{})
	h.Send(protocol.Input{Cancel: id})
	if len(h.Verdicts)+len(h.Toasts)+len(h.Rows)+len(h.Requests) > 0 {
		t.Errorf("got %v, %q, %q and %v", h.Verdicts, h.Toasts, h.Rows, h.Requests)
	}
}

func TestToolCheckArgumentsCannotPoseAsTheEvent(t *testing.T) {
	h := enginetest.New(t, "hooks:\n- on: tool.check\n  tool: mcp__db__*\n  agent: main\n  do: {deny: '${{ e.sql }} ${{ e.isReadOnly }}'}", nil)
	id := h.Raise("tool.check", fields{"tool": "mcp__db__run", "input": fields{"sql": "drop", "tool": "Read", "agentId": "a", "isReadOnly": true}})
	if got := h.Verdicts[id].Reason; got != "drop false" {
		t.Errorf("got %q", got)
	}
}

func TestToolFromOptions(t *testing.T) {
	const manifest = "options: {tools: {type: list}}\nhooks:\n- tool: ${{ options.tools }}\n  do: {deny: No.}"
	for _, test := range []struct {
		setting any
		tool    string
		want    protocol.Decision
	}{
		{[]any{"any-edit", "web*"}, "NotebookEdit", protocol.Deny},
		{[]any{"any-edit", "web*"}, "WebFetch", protocol.Deny},
		{[]any{"any-edit", "web*"}, "Read", protocol.Pass},
		{[]any{"Edit|Write"}, "Write", protocol.Deny},
		{[]any{"Edit"}, "NotebookEdit", protocol.Pass},
		{"", "Read", protocol.Pass},
	} {
		h := enginetest.New(t, manifest, fields{"tools": test.setting})
		if got := h.Verdicts[h.Raise("tool.call", fields{"tool": test.tool})].Decision; got != test.want {
			t.Errorf("%v on %s: got %s", test.setting, test.tool, got)
		}
	}
}

func TestListOptionTypedAsText(t *testing.T) {
	h := enginetest.New(t, "options: {files: {type: list}}\nhooks:\n- on: stop\n  do:\n    toast: ${{ join(options.files, '/') }}", fields{"files": " .env, *.{pem,key},my notes,"})
	if h.Raise("classic.Stop", fields{}); !slices.Equal(h.Toasts, []string{".env/*.{pem,key}/my notes"}) {
		t.Errorf("got %q", h.Toasts)
	}
}

func TestAdviceWeakensNothing(t *testing.T) {
	for _, test := range []struct {
		steps      string
		e, beneath fields
		want       protocol.Decision
	}{
		{"allow: a", nil, fields{"decision": "ask"}, protocol.Allow},
		{"allow: a", nil, fields{"decision": "deny"}, protocol.Pass},
		{"allow: a", nil, fields{"decision": "ask", "rule": "Read(*)"}, protocol.Pass},
		{"allow: a", nil, fields{"decision": "ask", "plugin": "other"}, protocol.Pass},
		{"allow: a", nil, fields{"decision": "ask", "ceiling": "ask"}, protocol.Pass},
		{"allow: a", fields{"ceiling": "ask"}, fields{"decision": "ask"}, protocol.Pass},
		{"allow: a", nil, fields{"decision": "something new"}, protocol.Pass},
		{"allow: a", nil, nil, protocol.Pass},
		{"ask: a", nil, fields{"decision": "allow"}, protocol.Ask},
		{"ask: a", nil, fields{"decision": "deny"}, protocol.Pass},
		{"ask: a", fields{"ceiling": "deny"}, fields{"decision": "ask"}, protocol.Pass},
		{"ask: a, allow: b", nil, fields{"decision": "ask"}, protocol.Ask},
		{"allow: a, ask: b", nil, fields{"decision": "allow"}, protocol.Ask},
	} {
		h := enginetest.New(t, "hooks: [{on: tool.check, do: ["+test.steps+"]}]", nil)
		e := fields{"tool": "Read"}
		maps.Copy(e, test.e)
		id := h.Raise("tool.check", e)
		if h.Answer(h.Take(protocol.Next{}), protocol.Outcome{Result: test.beneath}); h.Verdicts[id].Decision != test.want {
			t.Errorf("%v: got %v", test, h.Verdicts[id])
		}
	}
}

func TestAllowDoesNotSurviveARewrite(t *testing.T) {
	h := enginetest.New(t, "hooks: [{tool: Bash, when: onlyRuns('ls'), do: {allow: Looks.}}]", nil)
	carried := h.Verdicts[h.Raise("tool.call", fields{"tool": "Bash", "command": "ls"})]
	for command, weighed := range map[string]bool{"rm x": false, "ls": true} {
		e := json.RawMessage(lang.JSON(fields{"tool": "Bash", "input": fields{"command": command}}))
		h.Requests = nil
		if h.Send(protocol.Input{Event: &protocol.Event{ID: 9, Name: "tool.check", Fields: e, Carried: &carried}}); h.Has(protocol.Next{}) != weighed {
			t.Errorf("%s: the requests are %v", command, h.Requests)
		}
	}
}

func TestPathIsAbsoluteAndClean(t *testing.T) {
	h := enginetest.New(t, "hooks:\n- on: tool.call\n  do:\n    toast: ${{ e.path }}|${{ e.written }}", nil)
	h.Raise("tool.call", fields{"tool": "Grep", "path": "../lib/./a b"})
	h.Raise("tool.call", fields{"tool": "NotebookEdit", "notebook_path": `c:\Users\Me\..\x.ipynb`, "new_source": "1"})
	if want := []string{"/work/shop/lib/a b|", "C:/Users/x.ipynb|1"}; !slices.Equal(h.Toasts, want) {
		t.Errorf("got %q", h.Toasts)
	}
}

func TestNothingStartsInTheBackgroundAfterTheEnd(t *testing.T) {
	h := enginetest.New(t, "hooks:\n- on: session.end\n  do: [{background: true, spawn: late}, relay: Late.]", nil)
	id := h.Raise("session.end", fields{"reason": "logout"})
	if h.Verdicts[id].Decision != protocol.Pass || len(h.Requests) > 0 {
		t.Errorf("got %v after %v", h.Verdicts[id], h.Requests)
	}
}

func TestEndWaitsForProgramsToCleanUp(t *testing.T) {
	h := enginetest.New(t, "hooks:\n- on: session.start\n  do: {spawn: {run: feed, lines: {relay: x}}}", nil)
	h.Raise("session.start", fields{})
	h.Answer(h.Take(protocol.Start{}), protocol.Started{Process: "p"})
	id := h.Raise("session.end", fields{"reason": "unload"})
	if stop := h.Take(protocol.Stop{}); string(stop.Args) != `{"process":"p"}` || h.Verdicts[id].Decision != "" {
		t.Fatalf("got %s and %v", stop.Args, h.Verdicts[id])
	}
	h.Answer(h.Take(protocol.Read{}), protocol.Piece{Exit: &protocol.Exit{}})
	if h.Verdicts[id].Decision != protocol.Pass || len(h.Requests) > 0 {
		t.Errorf("got %v after %v", h.Verdicts[id], h.Requests)
	}
}

func TestPanicInAnActionIsAFault(t *testing.T) {
	broken := &lang.Action{Name: "break", Keys: []lang.Key{{Name: "what"}}, Run: func(*lang.Step) (any, error) { panic("oops") }}
	h := enginetest.New(t, "hooks:\n- on: tool.call\n  do:\n  - break: it\n  - deny: No.", nil, broken)
	if got := h.Verdicts[h.Raise("tool.call", fields{"tool": "Bash"})]; got.Decision != protocol.Deny || !strings.Contains(got.Reason, "mod.yaml:4") {
		t.Errorf("got %v", got)
	}
}

func TestHelloIsChecked(t *testing.T) {
	const valid = "options: {tool: {type: command}}\nhooks: [{on: stop, do: {toast: x}}]"
	for want, in := range map[string]protocol.Input{
		"no mod is loaded": {Event: &protocol.Event{ID: 1, Name: "tool.call", Fields: json.RawMessage("{}")}},
		"m.yaml:1:1":       {Hello: &protocol.Hello{Mods: []protocol.Mod{{Name: "m", File: "m.yaml"}}}},
		"the option tool is set wrongly: a quote is never closed": {Hello: &protocol.Hello{
			Mods: []protocol.Mod{{Name: "m", Source: valid, Options: fields{"tool": "say 'hi"}}},
		}},
	} {
		if out := interp.NewEngine(actions.All()).Receive(in); len(out) != 1 || !strings.Contains(out[0].Fatal, want) {
			t.Errorf("want %q, got %v", want, out)
		}
	}
}

// Whatever the hooks, their steps run as nested calls would.
func TestHooksNest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		kinds := rapid.SliceOfN(rapid.SampledFrom([]string{"watches", "misses", "denies", "withholds"}), 1, 8).Draw(t, "hooks")
		var manifest strings.Builder
		var down, up []string
		want, stopped := "", false
		for i, kind := range kinds {
			fmt.Fprintf(&manifest, "- on: tool.call\n  when: e.raw.%s != 'no'\n", kind)
			fmt.Fprintf(&manifest, "  do: [toast: down%d, {when: 'e.raw.%s == \"deny\"', deny: by%[1]d}]\n", i, kind)
			fmt.Fprintf(&manifest, "  after: [toast: up%d, {when: 'e.raw.%s == \"hold\"', deny: by%[1]d}]\n", i, kind)
			if stopped || kind == "misses" {
				continue
			}
			down = append(down, fmt.Sprint("down", i))
			if stopped = kind == "denies"; !stopped {
				up = slices.Insert(up, 0, fmt.Sprint("up", i))
			}
			if want == "" && kind != "watches" {
				want = fmt.Sprint("by", i)
			}
		}

		h := enginetest.New(t, "hooks:\n"+manifest.String(), nil)
		id := h.Raise("tool.call", fields{"tool": "Bash", "misses": "no", "denies": "deny", "withholds": "hold"})
		if !stopped && len(up) > 0 {
			h.Answer(h.Take(protocol.Next{}), protocol.Outcome{})
		}
		if diff := cmp.Diff(slices.Concat(down, up), h.Toasts); diff != "" || h.Verdicts[id].Decision == "" || h.Verdicts[id].Reason != want {
			t.Fatalf("got %v, want %q\n%s", h.Verdicts[id], want, diff)
		}
	})
}

// Events that wait inside an expression keep their own values, in whatever order they go on.
func TestParallelEventsDoNotMix(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := enginetest.New(t, "hooks:\n- on: tool.call\n  do:\n    deny: ${{ e.command + env.X + e.command }}", nil)
		waiting := make([]protocol.Request, rapid.IntRange(1, 6).Draw(t, "calls"))
		for i := range waiting {
			h.Raise("tool.call", fields{"tool": "Bash", "command": fmt.Sprint(i + 1)})
			waiting[i] = h.Take(protocol.Env{})
		}
		for _, request := range rapid.Permutation(waiting).Draw(t, "order") {
			h.Answer(request, fmt.Sprint("-", request.Event, "-"))
			if got, want := h.Verdicts[request.Event].Reason, fmt.Sprintf("%d-%[1]d-%[1]d", request.Event); got != want {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	})
}
