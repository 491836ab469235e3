package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/paths"
)

// RunsDownload reports whether the line runs a file that it has downloaded, or gives a download to a program as its script.
func (l *Line) RunsDownload() bool {
	// saved has the names of the downloads so far, and lastFetch the place of the latest.
	saved, lastFetch := map[string]bool{}, -1
	outputs := l.outputs()
	for _, c := range l.Commands {
		isFile := c.isScript || strings.Contains(c.path, "/")
		if isFile && saved[path.Base(shown(c.path))] || c.getsCode && c.from.start <= lastFetch {
			return true
		}
		if !c.program.has("fetches") {
			continue
		}
		a := c.args()
		names := slices.Concat(a.values("write"), outputs[c.Index])
		if a.holds(a.leaf.traits["saves"]) {
			names = append(names, a.operands()...)
		}
		for _, name := range names {
			name, _, _ = strings.Cut(name, "?")
			saved[path.Base(shown(name))] = true
		}
		lastFetch = c.Index
	}
	return false
}

// outputs has the files that the shell writes for each command.
func (l *Line) outputs() map[int][]string {
	outputs := map[int][]string{}
	for _, file := range l.redirects {
		if file.Access&paths.Write != 0 {
			outputs[file.Index] = append(outputs[file.Index], file.Path)
		}
	}
	return outputs
}
