package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/modctl/modctl/internal/text/plainjson"
)

// commands times modctl's own, from start to exit, on inputs of two sizes. The second is ten times the first.
func (b *bench) commands() error {
	heading("The whole command, median", "as given", "ten times as many")
	for _, c := range []struct {
		name    string
		size    int
		prepare func(dir string, size int) (args []string, _ error)
	}{
		{"`validate` of 500 hooks", 500, b.toValidate},
		{"20 tests of a 2,000-line mod", 20, b.toTest},
		{"`import` of 200 hookify rules", 200, b.hookifyRules},
		{"`import` of 200 permission rules", 200, b.permissionRules},
		{"`update` with 30 mods", 30, b.installed("update")},
		{"`doctor` with 30 mods", 30, b.installed("doctor")},
		{"`list` with 30 mods", 30, b.installed("list")},
	} {
		err := compare(c.name, 3, []int{c.size, 10 * c.size}, func(size int) (timings, error) {
			dir := fmt.Sprint("size", size)
			args, err := c.prepare(dir, size)
			if err != nil {
				return nil, err
			}
			return repeat(1, func() error {
				// Doctor finds no Claude Code in this home folder, and says so by its exit code.
				if out, err := b.runAt(filepath.Join(b.dir, dir), "", append([]string{b.modctl}, args...)...); err != nil && (args[0] != "doctor" || out == "") {
					return err
				}
				return os.RemoveAll(filepath.Join(b.dir, "imported"))
			})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// largeMod has five lines for each hook.
func largeMod(hooks int) string {
	var text strings.Builder
	text.WriteString("state:\n  calls: 0\nhooks:\n")
	for i := range hooks {
		fmt.Fprintf(&text, "  - runs: program%d deploy\n    when: state.calls >= 0\n    do:\n      - count: state.calls\n      - deny: Not ${{ e.command }}.\n", i)
	}
	return text.String()
}

func (b *bench) toValidate(dir string, size int) ([]string, error) {
	path, err := b.write(dir+"/large.yaml", largeMod(size))
	return []string{"validate", path}, err
}

func (b *bench) toTest(dir string, size int) ([]string, error) {
	path, err := b.write(dir+"/tested/mod.yaml", largeMod(400))
	for i := range size {
		_, writeErr := b.write(fmt.Sprintf("%s/tested/%d.txtar", dir, i), fmt.Sprintf("claude runs 'program%d deploy'\nthen it is denied\n", i))
		err = errors.Join(err, writeErr)
	}
	return []string{"test", filepath.Dir(path)}, err
}

func (b *bench) hookifyRules(dir string, size int) (args []string, err error) {
	for i := range size {
		rule := fmt.Sprintf("---\nname: rule-%d\nenabled: true\nevent: bash\npattern: program%[1]d\\s+deploy\naction: block\n---\nNot that.\n", i)
		_, writeErr := b.write(fmt.Sprintf("%s/rules/hookify.rule-%d.local.md", dir, i), rule)
		err = errors.Join(err, writeErr)
	}
	return []string{"import", dir + "/rules", "-o", "imported"}, err
}

func (b *bench) permissionRules(dir string, size int) ([]string, error) {
	var denied []string
	for i := range size {
		denied = append(denied, fmt.Sprintf([]string{"Bash(program%d deploy:*)", "Read(./secrets%d/**)"}[i%2], i))
	}
	path, err := b.write(dir+"/settings.json", plainjson.Compact(map[string]any{"permissions": map[string]any{"deny": denied}}))
	return []string{"import", path, "-o", "imported"}, err
}

// installed prepares a command that looks at so many copies of safe-git. They are installed only once.
func (b *bench) installed(command string) func(string, int) ([]string, error) {
	return func(dir string, size int) ([]string, error) {
		source, err := os.ReadFile("manifests/safe-git/mod.yaml")
		mods := filepath.Join(b.dir, dir, "mods")
		if _, statErr := os.Stat(mods); err != nil || statErr == nil {
			return []string{command}, err
		}
		for i := range size {
			_, writeErr := b.write(fmt.Sprintf("%s/mods/%d.yaml", dir, i), strings.Replace(string(source), "safe-git", fmt.Sprint("guard", i), 1))
			err = errors.Join(err, writeErr)
		}
		_, installErr := b.runAt(filepath.Join(b.dir, dir), "", b.modctl, "install", mods)
		return []string{command}, errors.Join(err, installErr)
	}
}
