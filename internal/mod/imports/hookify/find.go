package hookify

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/modctl/modctl/internal/mod/imports"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/textfile"
)

var (
	ruleName = lazy.Regexp(`(?i)^hookify\..*\.local\.md$`)
	ruleText = lazy.Regexp(`(?ms)\A\s*---\s*$.*^event:.*^(?:pattern|conditions):|\A\s*---\s*$.*^(?:pattern|conditions):.*^event:`)
)

// Find lists the rules in a folder. It has a note on each file that looks like one, but has a name that hookify passes over.
func Find(dir string) (paths []string, misnamed []imports.Note) {
	entries, _ := os.ReadDir(dir) // There may be no such folder.
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case entry.IsDir():
		case ruleName().MatchString(entry.Name()):
			paths = append(paths, path)
		case looksLikeRule(path):
			misnamed = append(misnamed, imports.Note{
				File: path, Line: 1, IsLoss: true,
				Text: "this looks like a hookify file, but hookify reads only files named hookify.NAME.local.md; rename it, or name it here too",
			})
		}
	}
	return paths, misnamed
}

func looksLikeRule(path string) bool {
	const largest = 64 << 10
	name := strings.ToLower(filepath.Base(path))
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largest || !strings.Contains(name, "hookify") && !strings.Contains(name, ".md") {
		return false
	}
	data, _ := textfile.ReadFile(path) // What cannot be read looks like nothing.
	text, _ := textfile.Decode(data)   // Likewise.
	return ruleText().MatchString(text)
}
