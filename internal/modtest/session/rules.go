package session

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/interp/lang"
)

// What the scripted model and the scripted person say, on either client.
const (
	InputTokens  = 100
	OutputTokens = 10
	Model        = "claude-opus-5-6"
	Effort       = "medium"
	LargeWindow  = 1_000_000
	SmallWindow  = 200_000
	Summary      = "A summary."
	Dropped      = "Another plugin has refused the prompt."
	Declined     = "The person declined."
)

// Owns reports whether path is one of the test's own files.
func (s Stage) Owns(path string) bool { return disk.Within(s.Root, path) }

// Unsafe says why a call may not run even if it is approved, or returns "".
// In the real client, such a call would touch the network or a file outside the test.
func (s Stage) Unsafe(tool string, input map[string]any) string {
	if _, isMadeUp := s.World.Tools()[tool]; isMadeUp {
		return ""
	}
	for _, key := range []string{"file_path", "notebook_path"} {
		if path, ok := input[key].(string); ok && !s.Owns(path) {
			return fmt.Sprintf("A test does not let %s touch files outside its own folder.", tool)
		}
	}
	if tool == "WebFetch" || tool == "WebSearch" {
		return "A test does not use the network."
	}
	return ""
}

// ConfigDir is Claude Code's folder in the test's home.
func (s Stage) ConfigDir() string { return filepath.Join(s.Env["HOME"], ".claude") }

// OwnCommand reports whether a mod of the pack declares the command.
func (s Stage) OwnCommand(name string) bool {
	return s.Pack.Has(func(m *lang.Manifest) bool { return slices.Contains(m.Commands, name) || name == m.ExceptionCommand })
}

// OwnTool returns the full name of the pack's tool that is called name, in short or in full, or "".
func (s Stage) OwnTool(name string) string {
	for _, tool := range s.Pack.Gather(func(m *lang.Manifest) []string { return m.Tools }) {
		if full := lang.ToolName(s.Pack.Name, tool); name == tool || name == full {
			return full
		}
	}
	return ""
}
