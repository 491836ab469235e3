package interp_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/interp/protocol"
)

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
