// Package lazy puts off compiling a regular expression until it is used.
//
// Most serve only to explain a mistake, and compiling them all would slow the start of each command hook.
package lazy

import (
	"os"
	"regexp"
	"strings"
	"sync"
)

var inTest = len(os.Args) > 0 && strings.HasSuffix(strings.TrimSuffix(os.Args[0], ".exe"), ".test")

// Regexp returns a function that gives the compiled pattern. A test compiles it at once, to find a wrong one.
func Regexp(pattern string) func() *regexp.Regexp {
	get := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	if inTest {
		get()
	}
	return get
}
