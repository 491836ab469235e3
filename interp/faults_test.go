package interp_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/interp/protocol"
)

func TestReplacedEngineRepeatsNoEffect(t *testing.T) {
	enginetest.OnlyOnGo(t)
	const manifest = `
metrics: true
state: {starts: 0}
hooks:
  - on: session.start
    do: [{toast: Hello.}, {tell: Mind the gap.}]
  - on: session.start
    once: session
    do:
      - set: {state.starts: "${{ state.starts + 1 }}", file: log}
      - record: started
      - spawn: {run: "tail -f ${{ file }}", lines: {toast: "${{ line }} after ${{ state.starts }}"}}
`
	h := enginetest.New(t, manifest, nil)
	h.Raise("session.start", nil)
	h.Resumes = true
	h.Load(manifest, nil)
	h.Raise("session.start", nil)

	start := h.Take(protocol.Start{})
	h.Answer(start, protocol.Started{Process: "p"})
	h.Answer(h.Take(protocol.Read{}), protocol.Piece{Stdout: "news\n"})
	context := h.Contexts[h.Raise("prompt.context", nil)]
	got := []any{host.Args[protocol.Start](start).Argv, h.Toasts, len(h.Rows), context}
	want := []any{[]string{"tail", "-f", "log"}, []string{"Hello.", "news after 1"}, 2, []string{"Mind the gap."}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestLineThatCannotBeReadIsAFault(t *testing.T) {
	for _, filter := range []string{"runs: git push", "path: .env", `tool: Bash, when: 'runs("git push")'`} {
		for command, want := range map[string]string{
			strings.Repeat("a ", 1<<19+1):          "longer than the limit of 1024 KiB",
			"( " + strings.Repeat("a b ", 1<<13+1): "limit of 16384 words",
		} {
			h := enginetest.New(t, "hooks: [{do: {deny: No.}, "+filter+"}]", nil).In(t.TempDir(), t.TempDir())
			if got := h.Verdicts[h.Raise("tool.call", fields{"tool": "Bash", "command": command})]; got.Decision != protocol.Deny || !strings.Contains(got.Reason, want) {
				t.Errorf("%s: want %q, got %v", filter, want, got)
			}
		}
	}
}

func TestRewriteReachesTheHooksForTheNewCommand(t *testing.T) {
	h := enginetest.New(t, `
hooks:
  - {runs: pnpm add, do: {toast: above}}
  - {runs: npm install, do: {rewrite: {command: pnpm add x}}}
  - {runs: npm, do: {toast: old}}
  - {tool: Bash, do: {toast: any}}
  - {runs: pnpm add, do: {toast: new}}
`, nil)
	h.Raise("tool.call", fields{"tool": "Bash", "command": "npm i x"})
	if diff := cmp.Diff([]string{"any", "new"}, h.Toasts); diff != "" {
		t.Error(diff)
	}
}
