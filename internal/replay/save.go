package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/modtest/script"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/interp/lang"
)

// SaveTest writes a test of the picked examples, or of all. An example with which the test would fail is left out, with a line to leftOut.
func (r *Report) SaveTest(ctx context.Context, request Request, file string, picked []int, scratchDir string, leftOut io.Writer) (saved int, _ error) {
	scratch, err := os.MkdirTemp(scratchDir, "modctl-replay-")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	passes := func(test savedTest) error {
		path := filepath.Join(scratch, "trial.txtar")
		if err := os.WriteFile(path, test.bytes(), 0o600); err != nil {
			return err
		} else if script.Simulator(scratchDir).Run(ctx, path).Failure != nil {
			return errors.New("alone in a test it turns out otherwise, as it rests on a key, a file, a result or what came before")
		}
		return nil
	}
	test, unknown := savedTest{head: testHead(request, scratch)}, slices.Clone(picked)
	for _, rule := range r.Rules {
		for _, example := range rule.Examples {
			if picked != nil && !slices.Contains(picked, example.Number) {
				continue
			}
			unknown = slices.DeleteFunc(unknown, func(n int) bool { return n == example.Number })
			longer, err := test.with(rule, example)
			if err == nil {
				err = passes(longer)
			}
			if err != nil {
				fmt.Fprintf(leftOut, "Example %d is left out: %v.\n", example.Number, err)
			} else {
				test, saved = longer, saved+1
			}
		}
	}
	if len(unknown) > 0 {
		return 0, fmt.Errorf("there is no example %d, so no test was saved", unknown[0])
	} else if saved == 0 {
		return 0, errors.New("there is no example to save, so no test was saved")
	}
	test.head = testHead(request, filepath.Dir(file))
	return saved, disk.Create(file, test.bytes())
}

// testHead names the mods from a test's folder, and sets their options but for the secret ones.
func testHead(request Request, dir string) []string {
	lines := []string{"mod"}
	for _, mod := range request.Mods {
		from, _ := filepath.Abs(dir)    // Without a working folder, no mod would have been found.
		to, _ := filepath.Abs(mod.Path) // Likewise.
		relative, _ := filepath.Rel(from, to)
		lines[0] += " " + script.Word(cmp.Or(mod.Origin.BuiltIn, filepath.ToSlash(relative), to))
		for _, option := range mod.Options() {
			value, isSet := request.Settings[option.Name]
			if !isSet || option.Secret {
				continue
			}
			line, values := "option "+mod.Manifest.Name+"."+option.Name, []string{lang.Format(value)}
			if option.Type == lang.ListOption {
				values = modfile.Listed(value)
			}
			for _, item := range values {
				line += " " + script.Word(item)
			}
			lines = append(lines, line)
		}
	}
	return lines
}
