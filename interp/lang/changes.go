package lang

import "github.com/modctl/modctl/interp/protocol"

// ChangedFilesField is result.files, and the files of a backup.
var ChangedFilesField = ListOf(ObjectOf(
	Text.Type().Tainted(Private).Named("path", "The full path."),
	Type{Kind: Text, Choices: []string{"created", "modified", "deleted"}}.Named("change", "What has become of it."),
)).Named("files", "The files that have changed. A folder is listed only when nothing in it is.")

// ChangedFiles gives the value of that field.
func ChangedFiles(changes []protocol.FileChange) []any {
	files := make([]any, len(changes))
	for i, c := range changes {
		files[i] = map[string]any{"path": c.Path, "change": c.Change}
	}
	return files
}
