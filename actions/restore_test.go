package actions_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// watchWithAGap begins a call, and gives what goes along with it for the permission check.
func watchWithAGap(t *testing.T, h *enginetest.Host) *protocol.Verdict {
	t.Helper()
	h.Raise(lang.ToolCall.Name, map[string]any{"tool": "Bash", "command": "make"})
	h.Answer(h.Take(protocol.Watch{}), protocol.Watching{ID: "w", Gaps: []string{"No copy is kept of film.mov."}})
	var next protocol.Next
	if err := json.Unmarshal(h.Take(protocol.Next{}).Args, &next); err != nil {
		t.Fatal(err)
	}
	return next.Carry
}

func TestAGuardThatCannotKeepItsWordAsksEachTime(t *testing.T) {
	h := enginetest.New(t, "hooks: [{changed: Originals, after: {restore: Mine.}}]", nil).In(t.TempDir(), t.TempDir())
	for range 2 {
		if asked := watchWithAGap(t, h); asked == nil || asked.Decision != protocol.Ask || !strings.Contains(asked.Reason, "might not be put back. No copy is kept of film.mov.") {
			t.Errorf("got %+v", asked)
		}
	}
}

func TestABackupSaysOnceWhatItCannotCover(t *testing.T) {
	h := enginetest.New(t, `hooks: [{changed: "*", after: {backup: It}}]`, nil).In(t.TempDir(), t.TempDir())
	for range 2 {
		if asked := watchWithAGap(t, h); asked != nil {
			t.Errorf("got %+v", asked)
		}
	}
	if len(h.Toasts) != 1 || !strings.Contains(h.Toasts[0], "film.mov") {
		t.Errorf("the toasts are %q", h.Toasts)
	}
}
