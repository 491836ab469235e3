package form

import (
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/yamltree/yamledit"
	"github.com/modctl/modctl/interp/lang"
)

var (
	undeclared = lazy.Regexp(`^(state|saved) has no field "(\w+)"$`)
	// A list or a group starts otherwise than with 0.
	holdsMore = lazy.Regexp(`\b(to|add): |\b(state|saved)\.\w+[.\[]`)
)

// Declaration returns the edit that mends a problem by declaring a remembered name, as 0. It is nil for any other problem.
func Declaration(text string, d *lang.Diagnostic) *Edit {
	name := undeclared().FindStringSubmatch(d.Message)
	if name == nil || d.Fix != nil {
		return nil
	}
	if lines := strings.Split(text, "\n"); d.Pos.Line > len(lines) || holdsMore().MatchString(lines[d.Pos.Line-1]) {
		return nil
	}
	return &Edit{Op: "addPair", Path: yamledit.Path{name[1]}, Value: name[2]}
}
