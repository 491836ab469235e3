package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/modtest/script"
	"github.com/modctl/modctl/internal/replay"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

// A testToSave is --save-test, with the examples that are picked for it.
type testToSave struct {
	path   string
	picked []int
}

func (t testToSave) check(cmd *cobra.Command) error {
	switch {
	case t.path == "" && t.picked != nil:
		return wrongCall(cmd, "--pick goes with --save-test")
	case t.path != "" && !modfile.IsTest(t.path):
		return wrongCall(cmd, "--save-test takes the name of a new file that ends in .txtar; --pick chooses the examples")
	case disk.Exists(t.path):
		return failure{fmt.Errorf("%s is there already; choose another name", t.path)}
	}
	return nil
}

// save keeps each example with which the test passes, and names the others.
func (t testToSave) save(cmd *cobra.Command, s *settings, request replay.Request, report *replay.Report) error {
	scratch, err := os.MkdirTemp(s.scratchDir, "modctl-replay-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	passes := func(test replay.Test) error {
		path := filepath.Join(scratch, "trial.txtar")
		if err := os.WriteFile(path, test.Bytes(), 0o600); err != nil {
			return err
		} else if (script.Runner{Side: script.Sim, Start: startSim, ScratchDir: s.scratchDir}).Run(cmd.Context(), path).Failure != nil {
			return errors.New("alone in a test it turns out otherwise, as it rests on a key, a file, a result or what came before")
		}
		return nil
	}
	test, saved, unknown := replay.Test{Head: testHead(request, scratch)}, 0, slices.Clone(t.picked)
	for _, rule := range report.Rules {
		for _, example := range rule.Examples {
			if t.picked != nil && !slices.Contains(t.picked, example.Number) {
				continue
			}
			unknown = slices.DeleteFunc(unknown, func(n int) bool { return n == example.Number })
			longer, err := test.With(rule, example)
			if err == nil {
				err = passes(longer)
			}
			if err != nil {
				cmd.PrintErrf("Example %d is left out: %v.\n", example.Number, err)
			} else {
				test, saved = longer, saved+1
			}
		}
	}
	if len(unknown) > 0 {
		return fmt.Errorf("there is no example %d, so no test was saved", unknown[0])
	} else if saved == 0 {
		return errors.New("there is no example to save, so no test was saved")
	}
	test.Head = testHead(request, filepath.Dir(t.path))
	if err := disk.Create(t.path, test.Bytes()); err != nil {
		return err
	}
	cmd.PrintErrf("\nSaved %s. Read it before you share it, and play it with: modctl test %s\n", prose.Count(saved, "example"), prose.ShellWord(t.path))
	return nil
}

// testHead names the mods from a test's folder, and sets their options but for the secret ones.
func testHead(request replay.Request, dir string) []string {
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
