package form

import (
	"strings"

	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/lang"
)

// Declaration returns the edit that mends a problem by declaring a remembered name as 0, or nil for any other problem.
func Declaration(d *lang.Diagnostic) *Edit {
	root, name, ok := strings.Cut(d.Undeclared, ".")
	if !ok {
		return nil
	}
	return &Edit{Op: "addPair", Path: yamltree.Path{root}, Value: name}
}
