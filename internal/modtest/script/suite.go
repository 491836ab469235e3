package script

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/mod/report"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/modtest/sim"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/manifests"
)

// Simulator gives a Runner for the side Sim.
func Simulator(scratchDir string) Runner {
	return Runner{Side: Sim, scratchDir: scratchDir, Start: func(_ context.Context, stage session.Stage, _ string) (session.Client, error) {
		return sim.Start(stage)
	}}
}

// RunAll plays scripts side by side, and prints their results in order. It reports whether none has failed.
func (r Runner) RunAll(ctx context.Context, p report.Printer, paths []string, verbose bool) (ok bool, _ error) {
	shipped, err := r.makeScratch()
	if err != nil {
		return false, err
	}
	defer func() { _ = os.RemoveAll(shipped) }()
	files, err := findTests(paths, shipped)
	if err != nil {
		return false, err
	}
	r.mods = new(sync.Map)
	results := make([]chan Result, len(files))
	queue := make(chan int, len(files))
	for i := range files {
		results[i] = make(chan Result, 1)
		queue <- i
	}
	close(queue)
	// A live session mostly waits, so there is room for two on a core.
	for range min(2*runtime.GOMAXPROCS(0), 8) {
		go func() {
			for i := range queue {
				if ctx.Err() == nil {
					results[i] <- r.Run(ctx, files[i])
				}
				close(results[i])
			}
		}()
	}

	var passed, failed, skipped, leftOut int
	for _, pending := range results {
		result := <-pending
		switch {
		case ctx.Err() != nil:
			continue
		case result.Failure != nil:
			failed++
		case result.Skipped != "":
			skipped++
		default:
			passed++
			leftOut += len(result.leftOut())
		}
		fmt.Fprint(p, strings.ReplaceAll(result.Format(p.Style, verbose), shipped+string(filepath.Separator), ""))
	}
	if ctx.Err() != nil {
		return false, errors.New("interrupted")
	}
	summary := fmt.Sprintf("%d passed, %d failed", passed, failed)
	if skipped > 0 {
		summary += fmt.Sprintf(", %d skipped", skipped)
	}
	if leftOut > 0 {
		summary += fmt.Sprintf("; %s left out", prose.Count(leftOut, "step"))
	}
	fmt.Fprintln(p, summary)
	return failed == 0, nil
}

func (r Runner) load(path string) (*modfile.Mod, error) {
	load := sync.OnceValues(func() (*modfile.Mod, error) {
		if mod := modfile.BuiltIn(path); mod != nil {
			return mod, nil
		}
		return modfile.Load(path)
	})
	if r.mods != nil {
		first, _ := r.mods.LoadOrStore(path, load)
		load = first.(func() (*modfile.Mod, error))
	}
	return load()
}

// findTests lists the tests at some paths. Where there is no such path, the name of a mod that comes with modctl will do, and that is copied into dir.
func findTests(paths []string, dir string) ([]string, error) {
	paths = slices.Clone(paths)
	for i, name := range paths {
		if disk.Exists(name) || !slices.Contains(modfile.BuiltInNames(), name) {
			continue
		}
		paths[i] = filepath.Join(dir, name)
		folder, _ := fs.Sub(manifests.Files, name) // The name is a valid path.
		if err := os.CopyFS(paths[i], folder); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
	}
	return modfile.Expand(paths, modfile.FindTests)
}
