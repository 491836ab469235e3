// Package imports has what the converters of other tools' rules have in common. Each is a package of its own beneath this one.
package imports

import (
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
)

// A File is a file of rules, as it lies on disk.
type File struct {
	Path string
	Data []byte
}

// A Result is a mod made of rules.
type Result struct {
	// Manifest is empty when nothing has carried over.
	Manifest string
	// Rules counts those that have carried over, and Found all that there were.
	Rules, Found int
	Notes        []Note
}

// A Note is something that the person should know of a rule.
type Note struct {
	File string
	Line int
	Text string
	// IsLoss means that the rule has not carried over.
	IsLoss bool
}

// Comment writes any text as a YAML comment.
func Comment(indent, text string) string {
	var out strings.Builder
	for line := range strings.SplitSeq(strings.NewReplacer("\u2028", "\n", "\u2029", "\n", "\uFFFE", "", "\uFFFF", "").Replace(prose.Plain(text)), "\n") {
		out.WriteString(strings.TrimRight(indent+"# "+line, " ") + "\n")
	}
	return out.String()
}
