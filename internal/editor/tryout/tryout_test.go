package tryout

import (
	"context"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/modtest/script"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/modtest/sim"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/manifests"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func play(t enginetest.T, text string, moves ...Move) *Session {
	t.Helper()
	loaded := interp.Load([]byte(text), "probe", actions.All())
	if loaded.Manifest == nil {
		t.Fatalf("%+v", loaded.Problems.FirstError())
	}
	s, err := Play(context.Background(), loaded.Manifest, text, moves)
	if err != nil {
		t.Fatalf("%+v: %v", moves, err)
	}
	return s
}

func TestEachMoveShowsWhatCameOfIt(t *testing.T) {
	s := play(t, `
state: {ticks: 0}
hooks:
  - {runs: rm, do: [{record: removal}, {ask: Sure.}]}
  - {path: .env, do: {deny: "Not ${{ e.written }}."}}
  - {on: prompt.submit, do: {tell: Be brief.}}
  - {on: turn.complete, when: session.usage.context.percent > 50, do: {toast: Full.}}
  - {every: 1m, do: [{count: state.ticks}, {status: "${{ state.ticks }} ticks"}]}
views:
  band: {in: band, show: [{text: "Band ${{ state.ticks }}"}]}
`, Move{Kind: "command", Text: "rm x"}, Move{Kind: "edit", Path: ".env", Text: "KEY"}, Move{Kind: "prompt", Text: "Hello"},
		Move{Kind: "context", Amount: 60}, Move{Kind: "time", Amount: 120})
	var got []string
	for _, turn := range s.Turns[1:] {
		line := turn.Verdict + " " + turn.Reason
		for _, effect := range turn.Effects {
			line += " " + effect.Kind
		}
		got = append(got, strings.Join(strings.Fields(line), " "))
	}
	got = append(got, s.Status, strings.TrimSpace(s.Views[0].Text))
	if diff := cmp.Diff([]string{"asked Sure. (mod probe, rule line 4) row tell", "denied Not KEY. (mod probe, rule line 5)", "allowed tell", "toast", "status status", "2 ticks", "Band 2"}, got); diff != "" {
		t.Error(diff)
	}
	if hooks := s.Turns[2].Hooks; len(hooks) != 2 || hooks[0].Fired || len(hooks[0].Why) == 0 || !hooks[1].Fired || hooks[1].Line != 5 {
		t.Errorf("the edit has reached %+v", hooks)
	}
}

func TestRewriteIsShownAndChecked(t *testing.T) {
	s := play(t, "hooks: [{runs: npm, do: {rewrite: {command: pnpm install}}}]", Move{Kind: "command", Text: "npm install"})
	if diff := cmp.Diff([]Effect{{"rewrite", "command becomes pnpm install"}}, s.Turns[1].Effects); diff != "" || !strings.Contains(s.Test(""), "and the tool ran 'pnpm install'") {
		t.Errorf("%s\n%s", diff, s.Test(""))
	}
}

func TestNothingIsReallyDone(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("it has fetched") }))
	defer server.Close()
	dir := t.TempDir()
	s := play(t, `
hooks:
  - on: tool.call
    do:
      - spawn: touch `+dir+`/spawned
      - spawn: {shell: "echo > `+dir+`/shell"}
      - fetch: `+server.URL+`
      - {write: {path: `+dir+`/written, text: x}, optional: true}
      - toast: Done.
`, Move{Kind: "command", Text: "touch " + dir + "/run"}, Move{Kind: "edit", Path: dir + "/edited"})
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		t.Errorf("it has made %v", entries)
	}
	if effects := s.Turns[1].Effects; len(effects) != 5 {
		t.Errorf("it shows %+v", effects)
	}
}

func TestSavedTestPasses(t *testing.T) {
	shipped, _ := fs.Glob(manifests.Files, "*/mod.yaml")
	mods := map[string]string{"changing": `
hooks:
  - {on: prompt.submit, do: [{status: Working}, {rewrite: {text: "${{ e.text }} Be brief."}}]}
  - {on: turn.complete, do: {status: "${{ elapsed(e.durationMs) }} last turn"}}
  - {runs: npm install, do: {rewrite: {command: pnpm install}}}
  - {runs: make, do: [{write: {path: /elsewhere/log, text: x}}, {toast: Written.}]}
`}
	for _, name := range shipped {
		text, _ := manifests.Files.ReadFile(name)
		mods[path.Dir(name)] = string(text)
	}
	// With no controller, that one refuses every prompt.
	delete(mods, "supervised")
	moves := rapid.SampledFrom([]Move{
		{Kind: "command", Text: "git push -f"}, {Kind: "command", Text: "npm install 'a b' # $HOME ${X}"}, {Kind: "command", Text: "make test"},
		{Kind: "edit", Path: ".env", Text: "it's"}, {Kind: "edit", Path: "src/a b.go", Text: "-- x --"}, {Kind: "prompt", Text: "Fix it."},
		{Kind: "stop"}, {Kind: "context", Amount: 91}, {Kind: "time", Amount: 10}, {Kind: "time", Amount: 300},
	})
	root := t.TempDir()
	runner := script.Runner{Side: script.Sim, Start: func(_ context.Context, stage session.Stage, _ string) (session.Client, error) {
		return sim.Start(stage)
	}}
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.OneOf(rapid.Just("changing"), rapid.SampledFrom(slices.Sorted(maps.Keys(mods)))).Draw(t, "mod")
		test := play(t, mods[name], rapid.SliceOfN(moves, 1, 4).Draw(t, "moves")...).Test("")
		dir := filepath.Join(root, name)
		_ = os.MkdirAll(dir, 0o777)
		_ = os.WriteFile(filepath.Join(dir, "mod.yaml"), []byte(mods[name]), 0o666)
		_ = os.WriteFile(filepath.Join(dir, "saved.txtar"), []byte(test), 0o666)
		if failure := runner.Run(context.Background(), filepath.Join(dir, "saved.txtar")).Failure; failure != nil {
			t.Fatalf("%+v\n%s", failure, test)
		}
	})
}
