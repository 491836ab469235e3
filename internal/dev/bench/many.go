package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

// manyMods are the shipped ones that need no option, and no program beyond git.
var manyMods = strings.Fields(`agent-health budget-band cheap-explorers check-before-stop context-meter done-notice event-relay fault-watch files-touched
	format-on-edit git-context no-pasted-keys protect-files safe-git tests-before-stop tool-log use-pnpm`)

// manyPlugins sets many published mods beside as many hand-written guards.
func (b *bench) manyPlugins() error {
	market := filepath.Join(b.dir, "market")
	sets := make([][]string, 2)
	for _, name := range manyMods {
		byHand, err := b.scripted(name, "pattern.js", `{"pattern": "[.]env", "tools": "."}`)
		if err != nil {
			return err
		}
		sets[0], sets[1] = append(sets[0], byHand), append(sets[1], filepath.Join(market, "plugins", name))
	}
	if err := b.run(b.modctl, append([]string{"publish", "--to", market}, manyMods...)...); err != nil {
		return err
	}
	heading(fmt.Sprintf("%d plugins, median", len(manyMods)), "hand-written", "published mods")
	if err := b.compareLaunches(sets); err != nil {
		return err
	}
	return b.compareCalls(everydayCalls[0], sets)
}
