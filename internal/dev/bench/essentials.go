package main

import (
	"fmt"
	"path/filepath"

	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/text/plainjson"
)

// handWritten has a pattern for each of the six guards, and the tools that it is for. One without tools is for prompts.
var handWritten = [][2]string{
	{`git\s+(push\s.*--force|reset\s+--hard|clean\s+-\w*f)`, "^Bash$"},
	{`rm\s+-\w*r\w*\s+[~/]|curl[^|]*\|\s*(ba)?sh`, "^Bash$"},
	{`terraform\s+destroy|kubectl\s+delete|drop\s+table`, "^Bash$"},
	{`\.env\b|\.pem\b|id_rsa`, "^(Bash|Read|Edit|Write|Grep)$"},
	{`\.claude/settings`, "^(Bash|Edit|Write)$"},
	{keysPattern, ""},
}

// everydayCalls are made in a project whose files lie two folders down. Each gets a number, so that no two are the same.
var everydayCalls = []workload{
	{name: "a shell line that names no file", calls: 60, command: unconcerned},
	{name: "Read", calls: 40, tool: "Read"},
	{name: "Edit", calls: 40, tool: "Edit"},
	{name: "Write", calls: 40, tool: "Write", bytes: 100},
	{name: "a compound line with six files", calls: 30, command: "cat src/app/N.js src/app/a.js | sort > src/app/N.out && cp src/app/b.js src/app/N.bak && wc -l README.md"},
	{name: "`touch d/*.js` over 5,000 files", calls: 2, command: "touch d/*.js", files: 5000},
	{name: "the same over 50,000 files", calls: 1, command: "touch d/*.js", files: 50_000},
}

// sixGuards sets the mod essentials beside six small hand-written plugins.
func (b *bench) sixGuards() error {
	sets := [][]string{nil, {filepath.Join(b.dir, "essentials")}}
	if err := b.run(b.modctl, "build", "essentials", "-o", sets[1][0]); err != nil {
		return err
	}
	for i, guard := range handWritten {
		dir, err := b.scripted(fmt.Sprint("guard", i), "pattern.js", plainjson.Compact(map[string]string{"pattern": guard[0], "tools": guard[1]}))
		if err != nil {
			return err
		}
		sets[0] = append(sets[0], dir)
	}
	heading("Six guards, median", "hand-written", "essentials")
	if err := b.compareLaunches(sets); err != nil {
		return err
	}
	for _, w := range everydayCalls {
		if err := b.compareCalls(w, sets); err != nil {
			return err
		}
	}
	return nil
}

// compareLaunches prints a row with a cell for each set of plugins.
func (b *bench) compareLaunches(sets [][]string) error {
	oneCall := func(string) ([]session.Call, error) { return []session.Call{bash(unconcerned)}, nil }
	return compare("`claude -p` with one call, start to exit", 5*rounds, sets, func(plugins []string) (timings, error) {
		_, took, err := b.print(oneCall, plugins...)
		return timings{took}, err
	})
}
