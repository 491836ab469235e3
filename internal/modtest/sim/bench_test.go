package sim_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/modtest/script"
)

// BenchmarkLongScript shows that a call costs the same however many came before it.
func BenchmarkLongScript(b *testing.B) {
	runner := script.Simulator("")
	for _, calls := range []int{200, 2000} {
		b.Run(fmt.Sprint(calls), func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "long.txtar")
			text := strings.Repeat("claude runs 'git push'\nthen it is denied\nclaude runs ls\nthen the tool ran\n", calls/2) +
				"-- mod.yaml --\nhooks: [{runs: git push, do: {deny: No.}}, {tool: Bash, do: {record: {event: call}}}]\n"
			if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				if failure := runner.Run(b.Context(), path).Failure; failure != nil {
					b.Fatal(failure)
				}
			}
		})
	}
}
