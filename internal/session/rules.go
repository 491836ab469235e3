package session

import (
	"fmt"
	"path/filepath"
)

// What the scripted model and the scripted person say, on either client.
const (
	InputTokens  = 100
	OutputTokens = 10
	Summary      = "A summary."
	Declined     = "The person declined."
)

// Owns reports whether path is one of the test's own files.
func (s Stage) Owns(path string) bool {
	relative, err := filepath.Rel(s.Root, path)
	return err == nil && filepath.IsLocal(relative)
}

// Unsafe says why a test does not let an approved call go ahead, or returns "".
// In the real client it would really touch a file, or the network.
func (s Stage) Unsafe(tool string, input map[string]any) string {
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
