package main

import (
	"fmt"
	"path/filepath"
)

func (b *bench) validation() error {
	heading("`modctl validate`, the whole command", "Median")
	measure := func(name, path string, times int) error {
		t, err := repeat(times, func() error { return b.run(b.modctl, "validate", path) })
		if err == nil {
			row(name, fmt.Sprintf("%.0f ms", t.median()))
		}
		return err
	}
	for _, name := range []string{"safe-git", "supervised", "context-meter"} {
		if err := measure(name, filepath.Join("manifests", name), 30); err != nil {
			return err
		}
	}
	for _, hooks := range []int{50, 500, 5000} {
		text := []byte("state:\n  calls: 0\nhooks:\n")
		for i := range hooks {
			text = fmt.Appendf(text, "  - runs: program%d deploy\n    when: state.calls > %[1]d\n    do:\n      - count: state.calls\n      - deny: Not ${{ e.command }}.\n", i)
		}
		path, err := b.write("large.yaml", string(text))
		if err == nil {
			err = measure(fmt.Sprintf("%d hooks, each with a pattern, a condition and two steps", hooks), path, 5)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
