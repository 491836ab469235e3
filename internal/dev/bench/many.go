package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/modtest/session"
)

// manyMods are the shipped ones that need no option, and no program beyond git.
var manyMods = strings.Fields(`agent-health budget-band cheap-explorers check-before-stop context-meter done-notice event-relay fault-watch files-touched
	format-on-edit git-context no-pasted-keys protect-files safe-git tests-before-stop tool-log use-pnpm`)

// manyPlugins sets many published mods beside as many plugins that do nothing.
func (b *bench) manyPlugins() error {
	program, err := claude.Install(b.ctx, "", func() { log.Println("Downloading Claude Code.") })
	meter, meterErr := b.scripted("meter", "meter.js", "")
	market := filepath.Join(b.dir, "market")
	args, sets := []string{"publish", "--to", market}, make([][]string, 2)
	for _, name := range manyMods {
		trivial, trivialErr := b.scripted(name, "trivial.js", "")
		err = cmp.Or(err, meterErr, trivialErr)
		args, sets[0], sets[1] = append(args, "manifests/"+name), append(sets[0], trivial), append(sets[1], filepath.Join(market, "plugins", name))
	}
	if err = cmp.Or(err, b.run(b.modctl, args...)); err != nil {
		return err
	}
	launches, calls := make([]timings, 2), make([]timings, 2)
	w := workload{calls: 40, command: unconcerned}
	oneCall := func(dir string) []session.Call { return w.toolCalls(dir)[1:2] }
	for round := range 3 * rounds {
		for i, set := range sets {
			_, took, err := b.print(program, oneCall, set...)
			if launches[i] = append(launches[i], took); err == nil && round < rounds {
				var t timings
				t, err = b.added(program, w, append([]string{meter}, set...))
				calls[i] = append(calls[i], t...)
			}
			if err != nil {
				return err
			}
		}
	}
	heading(fmt.Sprintf("%d plugins, median", len(manyMods)), "that do nothing", "published mods")
	row("`claude -p` with one call, start to exit", fmt.Sprintf("%.0f ms", launches[0].median()), fmt.Sprintf("%.0f ms (%.1f×)", launches[1].median(), launches[1].median()/launches[0].median()))
	row("added per call", fmt.Sprintf("%.1f ms", calls[0].median()), fmt.Sprintf("%.1f ms", calls[1].median()))
	row("on disk", "", fmt.Sprintf("%.1f MB", float64(sizeOf(market))/1e6))
	return nil
}

func (b *bench) added(program string, w workload, pluginDirs []string) (timings, error) {
	out, _, err := b.print(program, func(dir string) []session.Call { return w.toolCalls(dir)[1:] }, pluginDirs...)
	if err != nil {
		return nil, err
	}
	t, _, err := readAll(out)
	if err == nil && len(t) != warmUp+w.calls {
		return nil, fmt.Errorf("of %d calls, %d were measured", warmUp+w.calls, len(t))
	}
	return t[min(warmUp, len(t)):], err
}

func sizeOf(dir string) (bytes int64) {
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error { // It has just been written.
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			bytes += info.Size()
		}
		return nil
	})
	return bytes
}
