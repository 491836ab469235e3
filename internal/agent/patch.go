package agent

import "strings"

// A change is what a patch does to one file.
type change struct {
	kind, path, movedTo string
	removed, added      strings.Builder
}

// PatchCalls gives a call for each file that a patch adds, changes, moves or deletes.
func PatchCalls(patch string) (calls []Call) {
	var changes []*change
	for line := range strings.Lines(patch) {
		// A client takes a header with spaces around it too, or with none after the colon.
		header, path, _ := strings.Cut(strings.TrimSpace(line), ":")
		switch header {
		case "*** Add File", "*** Update File", "*** Delete File":
			changes = append(changes, &change{kind: strings.ToLower(strings.Fields(header)[1]), path: path})
			continue
		}
		if len(changes) == 0 {
			continue
		}
		switch current := changes[len(changes)-1]; {
		case header == "*** Move to":
			current.movedTo = path
		case line[0] == '+':
			current.added.WriteString(line[1:])
		case line[0] == '-':
			current.removed.WriteString(line[1:])
		}
	}
	for _, c := range changes {
		add := func(tool, path string, input Fields) {
			input["file_path"], input["change"] = strings.TrimSpace(path), c.kind
			calls = append(calls, Call{Tool: tool, Input: input, IsPart: true})
		}
		if c.kind != "update" {
			add("Write", c.path, Fields{"content": c.added.String()})
			continue
		}
		if c.movedTo != "" {
			c.kind = "move"
			add("Write", c.path, Fields{"content": ""})
			c.path = c.movedTo
		}
		add("Edit", c.path, Fields{"old_string": strings.TrimSuffix(c.removed.String(), "\n"), "new_string": strings.TrimSuffix(c.added.String(), "\n")})
	}
	return calls
}
